import { invalid } from '../input/error.ts';
import { anything, nonNegative, positive, readOptions, unlessInfinite } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { LinkRecord } from '../kernel/generated/bindings.ts';
import { Thing } from '../kernel/thing.ts';
import { vector } from '../kernel/vector.ts';
import type { Vec3, Vec3Like } from '../math/vec3.ts';
import type { Body } from '../rigid/body.ts';
import { type End, join, readEnds } from './ends.ts';
import type { Particle } from './particle.ts';

interface LinkOptions {
  /** The point of the world at which it holds `a`, if that is a body. Default: its centre of mass. */
  anchorA?: Vec3Like;
  /** The same for `b`. */
  anchorB?: Vec3Like;
  userData?: unknown;
}

export interface SpringOptions extends LinkOptions {
  /** N/m. Default 100. */
  stiffness?: number;
  /** m. Default: the present distance. */
  restLength?: number;
  /** N·s/m, along the spring. Default 0. */
  damping?: number;
  /** The pull or push in N at which it breaks. Default: never. */
  breakForce?: number;
}

export interface RodOptions extends LinkOptions {
  /** m. Default: the present distance. */
  length?: number;
}

const LINK_RULES = { anchorA: vector, anchorB: vector, userData: anything };
const SPRING_RULES = {
  stiffness: nonNegative,
  restLength: nonNegative,
  damping: nonNegative,
  breakForce: unlessInfinite(positive),
  ...LINK_RULES,
};
const ROD_RULES = { length: positive, ...LINK_RULES };

/** What joins two particles or bodies. It goes when either of them does. */
export abstract class Link extends Thing<LinkRecord> {
  readonly a: Particle | Body;
  readonly b: Particle | Body;
  readonly #ends: [End, End];

  /** @internal */
  constructor(noun: string, ends: [End, End], fields: Partial<LinkRecord>, userData: unknown) {
    const { context } = ends[0].thing;
    const record = new LinkRecord(context.heap, join(ends));
    super(context, noun, record, userData);
    this.#ends = ends;
    this.a = ends[0].thing;
    this.b = ends[1].thing;
    Object.assign(record, { breakForce: Infinity }, fields);
    this.a.dependents.add(this);
    this.b.dependents.add(this);
    context.world.linksDisturbed = true;
  }

  /** Where its end on `a` is now, in m. */
  get anchorA(): Vec3 {
    this.read('anchorA');
    return this.#ends[0].point;
  }

  get anchorB(): Vec3 {
    this.read('anchorB');
    return this.#ends[1].point;
  }

  /** N at the end of the last step; negative in compression. */
  get tension(): number {
    return this.read('tension').tension;
  }

  /** @internal */
  get ends(): [End, End] {
    return this.#ends;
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
    for (const end of this.#ends) end.release();
  }
}

/** Hooke's law, with a damper beside it. */
export class Spring extends Link {
  /** @internal */
  constructor(context: Context, a: unknown, b: unknown, options: unknown) {
    const { userData, anchorA, anchorB, ...given } = readOptions('addSpring', options, SPRING_RULES);
    const ends = readEnds(context, 'addSpring', a, b, anchorA, anchorB);
    const restLength = ends[0].point.distanceTo(ends[1].point);
    super('spring', ends, { stiffness: 100, restLength, ...given }, userData);
  }

  /** The present distance between its ends, in m. */
  get length(): number {
    this.read('length');
    return this.anchorA.distanceTo(this.anchorB);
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

/** Keeps its ends at one distance. Two particles that it joins do not collide with each other. */
export class Rod extends Link {
  /** @internal */
  constructor(context: Context, a: unknown, b: unknown, options: unknown) {
    const { userData, anchorA, anchorB, ...given } = readOptions('addRod', options, ROD_RULES);
    const ends = readEnds(context, 'addRod', a, b, anchorA, anchorB);
    const length = given.length ?? ends[0].point.distanceTo(ends[1].point);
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
