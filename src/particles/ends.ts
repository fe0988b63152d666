// The ends of springs and rods: particles, or points of bodies.

import { invalid, refusal } from '../input/error.ts';
import type { Rule } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { ParticleRecord } from '../kernel/generated/bindings.ts';
import { member } from '../kernel/thing.ts';
import type { Vec3 } from '../math/vec3.ts';
import { Body } from '../rigid/body.ts';
import { Particle } from './particle.ts';

export function endOf(context: Context): Rule<Particle | Body> {
  return member(context, 'a particle or a body', (value) => value instanceof Particle || value instanceof Body);
}

export class End {
  readonly thing: Particle | Body;
  /** On a body, from its centre of mass along its own axes. */
  #arm: Vec3 | undefined;
  #anchor: number = 0;

  constructor(name: string, thing: Particle | Body, point: Vec3 | undefined) {
    if (point && thing instanceof Particle)
      throw invalid(name, point.toArray(), 'that end is a particle, which has only its centre');
    this.thing = thing;
    this.#arm = thing instanceof Body ? thing.ownArmTo(point ?? thing.centerOfMass) : undefined;
  }

  get arm(): Vec3 | undefined {
    return this.#arm;
  }

  /** Only for an end on a body, after `acquire`. */
  set arm(arm: Vec3) {
    this.#arm = new ParticleRecord(this.thing.context.heap, this.#anchor).ownArm = arm;
  }

  get point(): Vec3 {
    return this.#arm ? (this.thing as Body).pointAt(this.#arm) : this.thing.position;
  }

  /** The address of the particle that the kernel joins. On a body that is an anchor, which `release` frees. */
  acquire(): number {
    const { context, address } = this.thing;
    if (this.#arm) this.#anchor = context.kernel.addAnchor(address, ...this.#arm.toArray());
    return this.#anchor || address;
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
    throw refusal(`${call}: a and b are the same ${a instanceof Body ? 'body' : 'particle'}, but must differ`);
  }
  return [first, second];
}
