import { invalid, refusal } from '../input/error.ts';
import { anything, flag, limited, nonNegative, oneOf, positive, type Rule } from '../input/options.ts';
import { BodyType } from '../kernel/generated/bindings.ts';
import { vector, vectorUpTo } from '../kernel/vector.ts';
import { type QuatLike, readQuat } from '../math/quat.ts';
import type { Vec3, Vec3Like } from '../math/vec3.ts';
import { type Geometry, hullOf, requireSolid } from '../shapes/geometry.ts';
import { readShape, type ShapeOptions } from '../shapes/shape.ts';
import { COLLIDER_RULES, type ColliderOptions } from './collider.ts';

export type BodyTypeName = 'dynamic' | 'static' | 'kinematic';

export interface BodyOptions extends ColliderOptions {
  /** A static body never moves. A kinematic one keeps the velocity that it is given. Default 'dynamic'. */
  type?: BodyTypeName;
  /** Sizes are in m. Give another body's `shape` to share what was prepared for it. */
  shape: ShapeOptions;
  /** Of the shape's own origin, in m. Default: the world's origin. */
  position?: Vec3Like;
  /** Default: none. */
  rotation?: QuatLike;
  /** Of the centre of mass, in m/s. Default: at rest. */
  velocity?: Vec3Like;
  /** rad/s about the world's axes. Default: none. */
  angularVelocity?: Vec3Like;
  /** kg. Default: from `density`. */
  mass?: number;
  /** kg/m³. Default 1000. */
  density?: number;
  /** The torque against rolling, as a share of normal force × radius; two things take the larger. Default 0. */
  rollingFriction?: number;
  /** The same against spin about the contact's normal. Default 0. */
  spinningFriction?: number;
  /** The decay rate of velocity, in 1/s. Default 0. */
  damping?: number;
  /** The decay rate of spin, in 1/s. Default 0. */
  angularDamping?: number;
  /** Whether it only reports contacts. Default false. */
  sensor?: boolean;
  userData?: unknown;
}

export const BODY_TYPES: Record<BodyTypeName, number> = {
  dynamic: BodyType.Dynamic,
  static: BodyType.Static,
  kinematic: BodyType.Kinematic,
};

// Contacts are solved in f32, where these, their inverses and a speed's square must be finite.
const LEAST_MASS = 1e-15;
const MOST_MASS = 1e33;
const LEAST_MOMENT = 1e-33;
const MOST_SPEED = 1e15;

/** The rule for a body's velocity or spin. */
export const speed: Rule<Vec3> = /* @__PURE__ */ vectorUpTo(MOST_SPEED);

export const BODY_RULES = {
  type: oneOf(Object.keys(BODY_TYPES) as BodyTypeName[]),
  shape: readShape,
  position: vector,
  rotation: readQuat,
  velocity: speed,
  angularVelocity: speed,
  mass: positive,
  density: positive,
  ...COLLIDER_RULES,
  rollingFriction: nonNegative,
  spinningFriction: nonNegative,
  damping: nonNegative,
  angularDamping: nonNegative,
  sensor: flag,
  userData: anything,
};

export function massFrom(name: string, geometry: Geometry, mass?: number, density?: number): number {
  if (mass !== undefined && density !== undefined) {
    throw refusal(`${name}mass and density are both given, but one follows from the other`);
  }
  return mass ?? (density ?? 1000) * (geometry.solid?.volume ?? 0);
}

/** Throws unless a body of this shape and mass can be dynamic. `prefix` is as in `addBody: `. */
export function requireDynamic(prefix: string, geometry: Geometry, mass: number): void {
  const { moments, volume } = requireSolid(`${prefix}shape`, geometry);
  limited(`${prefix}mass`, mass, MOST_MASS, LEAST_MASS);
  limited(`${prefix}inertia`, (moments[0] * mass) / volume, Infinity, LEAST_MOMENT);
  hullOf(geometry);
}

export function requireMovable(name: string, type: BodyTypeName, velocity: Vec3 | undefined): void {
  if (type === 'static' && velocity && velocity.lengthSquared() > 0) {
    throw invalid(name, velocity.toArray(), "a static body cannot move; give it type: 'kinematic'");
  }
}
