import { invalid, refusal } from '../input/error.ts';
import {
  anything,
  type Checked,
  finite,
  flag,
  limited,
  nonNegative,
  oneOf,
  optionsReader,
  orNull,
  positive,
  type Rule,
} from '../input/options.ts';
import { BodyType } from '../kernel/generated/bindings.ts';
import { perSpace, rotationRule, type Space, written } from '../kernel/space.ts';
import { noLongerThan, vector } from '../kernel/vector.ts';
import type { Vec3 } from '../math/vec3.ts';
import { type Geometry, hullOf, requireSolid } from '../shapes/geometry.ts';
import { COLLIDER_RULES, type ColliderOptions, spinningFrictionRule } from './collider.ts';
import type { Dimension } from './dimension.ts';
import type { Form } from './form.ts';
import { readMoment, readTensor } from './inertia.ts';
import { lockRule } from './locks.ts';

export type BodyTypeName = 'dynamic' | 'static' | 'kinematic';

/** The options of a body that 3D and 2D share. */
export interface BaseBodyOptions<D extends Dimension> extends ColliderOptions {
  /** A static body never moves. A kinematic one keeps the velocity that it is given. Default 'dynamic'. */
  type?: BodyTypeName;
  /** Sizes are in m. Give another body's `shape` to share what was prepared for it. */
  shape: D['shapeOptions'];
  /** Of the shape's own origin, in m. Default: the world's origin. */
  position?: D['vectorLike'];
  /** Of the centre of mass, in m/s. Default: at rest. */
  velocity?: D['vectorLike'];
  /** rad/s, about the world's axes. Default: none. */
  angularVelocity?: D['spinLike'];
  /** kg. Default: from `density`. */
  mass?: number;
  /** kg/m³, or kg/m² in 2D. Default 1000. */
  density?: number;
  /** The torque against rolling, as a share of normal force × radius; two things take the larger. Default 0. */
  rollingFriction?: number;
  /** The decay rate of velocity, in 1/s. Default 0. */
  damping?: number;
  /** The decay rate of spin, in 1/s. Default 0. */
  angularDamping?: number;
  /** Keeps a dynamic body from moving along the world's axes: all of them, or those that a list names. Default false. */
  lockPosition?: D['positionLocks'];
  /** The same for turning about them. Default false. */
  lockRotation?: D['rotationLocks'];
  /** The multiple of the world's gravity that acts on it. Default 1. */
  gravityScale?: number;
  /** In the body's own frame, in m. Default: that of the shape, whose inertia the body keeps unless it is given one. */
  localCenterOfMass?: D['vectorLike'] | null;
  /** kg·m², about the centre of mass. In 3D, the moments about the body's own axes or three rows of three. Default: from the shape and the mass. */
  inertia?: D['inertiaLike'] | null;
  /** The velocity at which its surface slides, as a conveyor's does: in its own frame, in m/s. Default: none. */
  surfaceVelocity?: D['vectorLike'];
  /** A direction in its own frame. It is then solid only to what comes from that side. Default `null`: solid all round. */
  oneWay?: D['vectorLike'] | null;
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
const MOST_MOMENT = 1e45;
const MOST_SPEED = 1e15;
const MOST_OFFSET = 1e9;
const MOST_GRAVITY_SCALE = 1e9;

/** The rule for a velocity or a spin that the engine has worked out for a body. */
export const speed: Rule<Vec3> = /* @__PURE__ */ noLongerThan(MOST_SPEED, vector);

/** @internal For all but the shape. */
export const bodyRules = /* @__PURE__ */ perSpace((space: Space) => ({
  type: oneOf(Object.keys(BODY_TYPES) as BodyTypeName[]),
  position: space.coordinates,
  ...rotationRule(space),
  velocity: noLongerThan(MOST_SPEED, space.vector),
  angularVelocity: noLongerThan(MOST_SPEED, space.spin),
  mass: positive,
  density: positive,
  ...COLLIDER_RULES,
  rollingFriction: nonNegative,
  ...spinningFrictionRule(space),
  damping: nonNegative,
  angularDamping: nonNegative,
  lockPosition: lockRule(space.dimensions),
  lockRotation: lockRule(space.dimensions === 3 ? 3 : 1),
  gravityScale: (name: string, value: unknown): number => limited(name, finite(name, value), MOST_GRAVITY_SCALE),
  localCenterOfMass: orNull(noLongerThan(MOST_OFFSET, space.vector)),
  inertia: orNull(space.dimensions === 3 ? readTensor : readMoment),
  surfaceVelocity: noLongerThan(MOST_SPEED, space.vector),
  oneWay: orNull(space.direction),
  sensor: flag,
  userData: anything,
}));

/** @internal A body's options, checked. */
export type BodyPlan = Checked<ReturnType<typeof bodyRules>> & { shape: Geometry };

/** @internal `shape` is the rule for the shapes of the space. */
export function bodyOptionsReader(space: Space, shape: Rule<Geometry>): (options: unknown) => BodyPlan {
  const { type, ...others } = bodyRules(space);
  return optionsReader('addBody', { type, shape, ...others }, ['shape']);
}

export function massFrom(name: string, geometry: Geometry, mass?: number, density?: number): number {
  if (mass !== undefined && density !== undefined) {
    throw refusal(`${name}mass and density are both given, but one follows from the other`);
  }
  return mass ?? (density ?? 1000) * (geometry.solid?.volume ?? 0);
}

/** Throws unless a body of this shape and mass can be dynamic. `prefix` is as in `addBody: `. */
export function requireDynamic(prefix: string, { geometry, inertia }: Form, mass: number): void {
  const { moments, volume } = requireSolid(`${prefix}shape`, geometry);
  limited(`${prefix}mass`, mass, MOST_MASS, LEAST_MASS);
  limited(`${prefix}inertia`, inertia?.moments[0] ?? (moments[0] * mass) / volume, Infinity, LEAST_MOMENT);
  if (inertia) limited(`${prefix}inertia`, inertia.moments[2], MOST_MOMENT);
  hullOf(geometry);
}

/** @internal */
export function requireMovable(space: Space, name: string, type: BodyTypeName, motion: Vec3 | undefined): void {
  if (type !== 'static' || !motion || motion.lengthSquared() === 0) return;
  // In 2D only a spin has a z.
  const given = (space.dimensions === 2 && motion.z) || written(space, motion);
  throw invalid(name, given, "a static body cannot move; give it type: 'kinematic'");
}
