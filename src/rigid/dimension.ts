import type { Vec2, Vec2Like } from '../math/vec2.ts';
import type { Vec3, Vec3Like } from '../math/vec3.ts';
import type { BaseBody } from './base-body.ts';
import type { Locks } from './locks.ts';

/** The types that differ between 3D and 2D. A class or an option that serves both takes one of these as a parameter. */
export interface Dimension {
  dimensions: 2 | 3;
  /** A vector as the engine gives it, and as it takes it. */
  vector: Vec3 | Vec2;
  vectorLike: Vec3Like | Vec2Like;
  /** The same for an angular velocity, an angular momentum or a torque. */
  spin: Vec3 | number;
  spinLike: Vec3Like | number;
  /** A rotation as the engine takes it: a quaternion, or an angle. */
  rotationLike: unknown;
  /** The option that gives one: `rotation` or `angle`. */
  rotationOption: object;
  /** A shape as the engine gives it, and as it takes it. */
  shape: { readonly type: string };
  shapeOptions: { readonly type: string };
  /** Inertia as the engine gives it, and as it takes it. */
  inertia: number[][] | number;
  inertiaLike: unknown;
  /** Locks on translation, and on rotation. */
  positionLocks: Locks;
  rotationLocks: Locks;
  body: BaseBody;
  jointType: string;
  contactRule: object;
}
