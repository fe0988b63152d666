import { HookeanError, invalid } from '../input/error.ts';
import { anything, nonNegative, positive, readOptions } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { LinkRecord } from '../kernel/generated/bindings.ts';
import { Thing } from '../kernel/thing.ts';
import { type Particle, particleOf } from './particle.ts';

export interface SpringOptions {
  /** N/m. Default 100. */
  stiffness?: number;
  /** m. Default: the present distance. */
  restLength?: number;
  /** N·s/m, along the spring. Default 0. */
  damping?: number;
  /** The pull or push in N at which it breaks. Default: never. */
  breakForce?: number;
  userData?: unknown;
}

export interface RodOptions {
  /** m. Default: the present distance. */
  length?: number;
  userData?: unknown;
}

function breakingForce(name: string, value: unknown): number {
  return value === Infinity ? value : positive(name, value);
}

const SPRING_RULES = {
  stiffness: nonNegative,
  restLength: nonNegative,
  damping: nonNegative,
  breakForce: breakingForce,
  userData: anything,
};
const ROD_RULES = { length: positive, userData: anything };

function readEnds(context: Context, call: string, a: unknown, b: unknown): [Particle, Particle] {
  const rule = particleOf(context);
  const ends: [Particle, Particle] = [rule(`${call}: a`, a), rule(`${call}: b`, b)];
  if (a === b) throw new HookeanError('invalid-argument', `${call}: a and b are the same particle, but must differ`);
  return ends;
}

/** What joins two particles. It goes when either of them does. */
export abstract class Link extends Thing<LinkRecord> {
  readonly a: Particle;
  readonly b: Particle;

  /** @internal */
  constructor(noun: string, [a, b]: [Particle, Particle], fields: Partial<LinkRecord>, userData: unknown) {
    const { context } = a;
    const record = new LinkRecord(context.heap, context.kernel.addLink(a.address, b.address));
    super(context, noun, record, userData);
    this.a = a;
    this.b = b;
    Object.assign(record, { breakForce: Infinity }, fields);
    a.dependents.add(this);
    b.dependents.add(this);
    context.world.linksDisturbed = true;
  }

  /** N at the end of the last step; negative in compression. */
  get tension(): number {
    return this.read('tension').tension;
  }

  /** @internal */
  lose(): void {
    this.remove();
  }

  /** @internal */
  protected release(address: number): void {
    this.a.dependents.delete(this);
    this.b.dependents.delete(this);
    this.context.kernel.removeLink(address);
  }
}

/** Hooke's law, with a damper beside it. */
export class Spring extends Link {
  /** @internal */
  constructor(context: Context, a: unknown, b: unknown, options: unknown) {
    const ends = readEnds(context, 'addSpring', a, b);
    const { userData, ...given } = readOptions('addSpring', options, SPRING_RULES);
    const restLength = ends[0].position.distanceTo(ends[1].position);
    super('spring', ends, { stiffness: 100, restLength, ...given }, userData);
  }

  /** The present distance between its ends, in m. */
  get length(): number {
    this.read('length');
    return this.a.position.distanceTo(this.b.position);
  }

  /** N/m. */
  get stiffness(): number {
    return this.read('stiffness').stiffness;
  }
  set stiffness(value: number) {
    this.write('stiffness', SPRING_RULES.stiffness, value).tension = 0;
    this.context.world.linksChanged = this.context.world.linksDisturbed = true;
  }

  /** m. */
  get restLength(): number {
    return this.read('restLength').restLength;
  }
  set restLength(value: number) {
    this.write('restLength', SPRING_RULES.restLength, value);
    this.context.world.linksDisturbed = true;
  }

  /** N·s/m. */
  get damping(): number {
    return this.read('damping').damping;
  }
  set damping(value: number) {
    this.write('damping', SPRING_RULES.damping, value);
    this.context.world.linksChanged = true;
  }

  /** N. `Infinity` never breaks. */
  get breakForce(): number {
    return this.read('breakForce').breakForce;
  }
  set breakForce(value: number) {
    this.write('breakForce', SPRING_RULES.breakForce, value);
  }
}

/** Keeps two particles at one distance. They do not collide with each other. */
export class Rod extends Link {
  /** @internal */
  constructor(context: Context, a: unknown, b: unknown, options: unknown) {
    const ends = readEnds(context, 'addRod', a, b);
    const { userData, length = ends[0].position.distanceTo(ends[1].position) } = readOptions(
      'addRod',
      options,
      ROD_RULES,
    );
    if (length === 0) throw invalid('addRod: length', 0, 'it must be more than 0; a and b are at the same point');
    super('rod', ends, { stiffness: Infinity, restLength: length }, userData);
    context.world.pairsChanged = true;
  }

  /** m. */
  get length(): number {
    return this.read('length').restLength;
  }
  set length(value: number) {
    this.edit('length').restLength = ROD_RULES.length('rod.length', value);
    this.context.world.linksDisturbed = true;
  }

  /** @internal */
  protected override release(address: number): void {
    super.release(address);
    this.context.world.pairsChanged = true;
  }
}
