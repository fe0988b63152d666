import { invalid } from '../input/error.ts';
import { anything, nonNegative, positive, readOptions, unlessInfinite } from '../input/options.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context } from '../kernel/context.ts';
import { LinkRecord } from '../kernel/generated/bindings.ts';
import { perSpace, type Space } from '../kernel/space.ts';
import { Thing } from '../kernel/thing.ts';
import type { Spatial } from '../rigid/body.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { type End, join, readEnds } from './ends.ts';
import type { Particle } from './particle.ts';

interface LinkOptions<D extends Dimension> {
  /** The point of the world at which it holds `a`, if that is a body. Default: its centre of mass. */
  anchorA?: D['vectorLike'];
  /** The same for `b`. */
  anchorB?: D['vectorLike'];
  userData?: unknown;
}

export interface SpringOptions<D extends Dimension = Spatial> extends LinkOptions<D> {
  /** N/m. Default 100. */
  stiffness?: number;
  /** m. Default: the present distance. */
  restLength?: number;
  /** N·s/m, along the spring. Default 0. */
  damping?: number;
  /** The pull or push in N at which it breaks. Default: never. */
  breakForce?: number;
}

export interface RodOptions<D extends Dimension = Spatial> extends LinkOptions<D> {
  /** m. Default: the present distance. */
  length?: number;
}

const SPRING_RULES = {
  stiffness: nonNegative,
  restLength: nonNegative,
  damping: nonNegative,
  breakForce: unlessInfinite(positive),
};
const ROD_RULES = { length: positive };

const rulesIn = /* @__PURE__ */ perSpace(({ vector }: Space) => {
  const shared = { anchorA: vector, anchorB: vector, userData: anything };
  return { spring: { ...SPRING_RULES, ...shared }, rod: { ...ROD_RULES, ...shared } };
});

/** What joins two particles or bodies. It goes when either of them does. */
export abstract class Link<D extends Dimension = Spatial> extends Thing<LinkRecord> {
  readonly #ends: [End, End];

  /** @internal */
  constructor(ends: [End, End], fields: Partial<LinkRecord>, userData: unknown) {
    const { context } = ends[0].thing;
    const record = new LinkRecord(context.heap, join(ends));
    super(context, record, userData);
    this.#ends = ends;
    Object.assign(record, { breakForce: Infinity }, fields);
    for (const { thing } of ends) thing.dependents.add(this);
  }

  get a(): Particle<D> | D['body'] {
    return this.#ends[0].thing as Particle<D> | D['body'];
  }

  get b(): Particle<D> | D['body'] {
    return this.#ends[1].thing as Particle<D> | D['body'];
  }

  /** Where its end on `a` is now, in m. */
  get anchorA(): D['vector'] {
    this.read('anchorA');
    return this.showVector(this.#ends[0].point);
  }

  get anchorB(): D['vector'] {
    this.read('anchorB');
    return this.showVector(this.#ends[1].point);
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
  override exchange(archive: Archive): void {
    super.exchange(archive);
    for (const end of this.#ends) end.exchange(archive);
  }

  /** @internal */
  lose(): void {
    this.remove();
  }

  /** @internal */
  protected release(address: number): void {
    for (const { thing } of this.#ends) thing.dependents.delete(this);
    this.context.kernel.removeLink(address);
    for (const end of this.#ends) end.release();
  }
}

/** Hooke's law, with a damper beside it. */
export class Spring<D extends Dimension = Spatial> extends Link<D> {
  /** @internal */
  constructor(context: Context, a: unknown, b: unknown, options: unknown) {
    const { userData, anchorA, anchorB, ...given } = readOptions('addSpring', options, rulesIn(context.space).spring);
    const ends = readEnds(context, 'addSpring', a, b, anchorA, anchorB);
    const restLength = ends[0].point.distanceTo(ends[1].point);
    super(ends, { stiffness: 100, restLength, ...given }, userData);
  }

  get kind(): 'spring' {
    return 'spring';
  }

  /** The present distance between its ends, in m. */
  get length(): number {
    this.read('length');
    return this.ends[0].point.distanceTo(this.ends[1].point);
  }

  /** N/m. */
  get stiffness(): number {
    return this.read('stiffness').stiffness;
  }
  set stiffness(value: number) {
    this.write('stiffness', SPRING_RULES.stiffness, value).tension = 0;
    this.context.kernel.reviseLink(this.address, 1, 1);
  }

  /** m. */
  get restLength(): number {
    return this.read('restLength').restLength;
  }
  set restLength(value: number) {
    this.write('restLength', SPRING_RULES.restLength, value);
    this.context.kernel.reviseLink(this.address, 0, 1);
  }

  /** N·s/m. */
  get damping(): number {
    return this.read('damping').damping;
  }
  set damping(value: number) {
    this.write('damping', SPRING_RULES.damping, value);
    this.context.kernel.reviseLink(this.address, 1, 0);
  }

  /** N. `Infinity` never breaks. */
  get breakForce(): number {
    return this.read('breakForce').breakForce;
  }
  set breakForce(value: number) {
    this.write('breakForce', SPRING_RULES.breakForce, value);
    this.context.kernel.reviseLink(this.address, 0, 0);
  }
}

/** Keeps its ends at one distance. Two particles that it joins do not collide with each other. */
export class Rod<D extends Dimension = Spatial> extends Link<D> {
  /** @internal */
  constructor(context: Context, a: unknown, b: unknown, options: unknown) {
    const { userData, anchorA, anchorB, ...given } = readOptions('addRod', options, rulesIn(context.space).rod);
    const ends = readEnds(context, 'addRod', a, b, anchorA, anchorB);
    const length = given.length ?? ends[0].point.distanceTo(ends[1].point);
    if (length === 0) throw invalid('addRod: length', 0, 'it must be more than 0; a and b are at the same point');
    super(ends, { stiffness: Infinity, restLength: length }, userData);
  }

  get kind(): 'rod' {
    return 'rod';
  }

  /** m. */
  get length(): number {
    return this.read('length').restLength;
  }
  set length(value: number) {
    this.edit('length').restLength = ROD_RULES.length('rod.length', value);
    this.context.kernel.reviseLink(this.address, 0, 1);
  }
}
