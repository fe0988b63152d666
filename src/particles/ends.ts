// The ends of springs and rods: particles, or points of bodies.

import { invalid, refusal } from '../input/error.ts';
import type { Rule } from '../input/options.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context } from '../kernel/context.ts';
import { ParticleRecord } from '../kernel/generated/bindings.ts';
import { written } from '../kernel/space.ts';
import { member } from '../kernel/thing.ts';
import type { Vec3 } from '../math/vec3.ts';
import { BaseBody } from '../rigid/base-body.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { Particle } from './particle.ts';

/** What a spring or a rod can end on, or a vertex be attached to. */
export type Holder = Particle<Dimension> | BaseBody;

/** @internal */
export function endOf(context: Context): Rule<Holder> {
  return member(
    context,
    'a particle or a body',
    (value): value is Holder => value instanceof Particle || value instanceof BaseBody,
  );
}

export class End {
  readonly thing: Holder;
  /** On a body, from its centre of mass along its own axes, as it was made. */
  readonly #arm: Vec3 | undefined;
  #anchor: number = 0;

  constructor(name: string, thing: Holder, point: Vec3 | undefined) {
    if (point && thing instanceof Particle)
      throw invalid(name, written(thing.context.space, point), 'that end is a particle, which has only its centre');
    this.thing = thing;
    this.#arm = thing instanceof BaseBody ? thing.ownArmTo(point ?? thing.kernelPosition) : undefined;
  }

  /** The kernel's is the one that follows a change of the body's centre of mass. */
  get arm(): Vec3 | undefined {
    return this.#anchor ? new ParticleRecord(this.thing.context.heap, this.#anchor).ownArm : this.#arm;
  }

  /** Only for an end on a body, after `acquire`. */
  set arm(arm: Vec3) {
    new ParticleRecord(this.thing.context.heap, this.#anchor).ownArm = arm;
  }

  get point(): Vec3 {
    const { arm } = this;
    return arm ? (this.thing as BaseBody).pointAt(arm) : this.thing.kernelPosition;
  }

  /** The address of the particle that the kernel joins. On a body that is an anchor, which `release` frees. */
  acquire(): number {
    const { context, address } = this.thing;
    if (this.#arm) this.#anchor = context.kernel.addAnchor(address, ...this.#arm.toArray());
    return this.#anchor || address;
  }

  exchange(archive: Archive): void {
    this.#anchor = archive.value(this.#anchor);
  }

  release(): void {
    if (this.#anchor) this.thing.context.kernel.removeAnchor(this.#anchor);
  }
}

/** The address of a new link between two ends. */
export function join([a, b]: [End, End]): number {
  try {
    return a.thing.context.kernel.addLink(a.acquire(), b.acquire());
  } catch (error) {
    a.release();
    b.release();
    throw error;
  }
}

export function readEnds(
  context: Context,
  call: string,
  a: unknown,
  b: unknown,
  anchorA?: Vec3,
  anchorB?: Vec3,
): [End, End] {
  const rule = endOf(context);
  const first = new End(`${call}: anchorA`, rule(`${call}: a`, a), anchorA);
  const second = new End(`${call}: anchorB`, rule(`${call}: b`, b), anchorB);
  if (a === b) {
    throw refusal(`${call}: a and b are the same ${first.thing.kind}, but must differ`);
  }
  return [first, second];
}
