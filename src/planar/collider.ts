import type { Collider as Inner } from '../rigid/collider.ts';
import { AS_IS, forward, Thing } from './handle.ts';

/** A particle, a body, a rope or a soft body, as far as what it hits is concerned. */
export abstract class Collider<T extends Inner = Inner> extends Thing<T> {
  /** Coulomb's coefficient; two things combine by the geometric mean. */
  declare friction: number;
  /** From 0 to 1; two things take the larger. */
  declare restitution: number;
  /** A name for `world.setContact`. */
  declare surface: string | null;
  /** Bits. Two things collide if each has a bit of its `group` in the other's `mask`. */
  declare group: number;
  declare mask: number;
  /** The decay rate of velocity, in 1/s. */
  declare damping: number;
}

export const COLLIDER_OPTIONS = ['friction', 'restitution', 'surface', 'group', 'mask', 'damping'] as const;

forward(Collider.prototype, 'collider', AS_IS, COLLIDER_OPTIONS);
