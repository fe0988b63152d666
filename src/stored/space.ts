// All that differs between the stored forms of a 3D and a 2D world.

import { attractor, buoyancy, drag, type ForceLaw, field, gravitation, wind } from '../forces/laws.ts';
import type { Rule } from '../input/options.ts';
import type { Thing } from '../kernel/thing.ts';
import { vector } from '../kernel/vector.ts';
import { type Quat, readQuat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Body } from '../rigid/body.ts';
import type { Joint } from '../rigid/joint.ts';
import { readShape } from '../shapes/shape.ts';
import { CLOTH, ROPE, SOFT_BODY } from './deformables.ts';
import { EMITTER } from './emitter.ts';
import type { Entry, Loose } from './entry.ts';
import { FORCE } from './force.ts';
import type { Kind, Loading, Saving } from './kind.ts';
import { PARTICLE, ROD, SPRING } from './particles.ts';
import { BODY, JOINT } from './rigid.ts';

/** @internal How one of the kernel's values is stored, and the rule that gives it back. */
export type Form<T> = [show: (value: T) => unknown, rule: Rule<T>];

/** @internal */
export interface Space {
  dimensions: number;
  /** By the `kind` that they are stored under. */
  kinds: Record<string, Kind>;
  laws: Record<string, (...options: Loose[]) => ForceLaw>;
  /** The keys that the other space has, and this one does not. */
  lacks: string[];
  /** What the user holds for a thing, and the reverse, which also serves for the world. */
  handleOf(thing: Thing): Loose;
  innerOf(handle: Loose): Loose;
  vector: Rule<Vec3>;
  spin: Form<Vec3>;
  /** The key for how a body is turned. */
  turn: string;
  /** That and `position`, for a centre of mass and a rotation as the body's record has them. */
  poseOf(body: Body, centerOfMass: Vec3, rotation: Quat): object;
  /** For the way from a body's centre of mass to one of its points. */
  arm(body: Body): Form<Vec3>;
  /** For a joint's axes on one of its bodies, or in the world. */
  frame(joint: Joint, body: Body | null): Form<Quat>;
  readShape: Rule<{ shape: object; parts: unknown[] }>;
  /** For what else its worlds hold. */
  saveRest?(world: Loose, saving: Saving): object;
  loadRest?(file: Entry, loading: Loading): void;
}

/** @internal */
export function same<T>(value: T): T {
  return value;
}

/** @internal */
export const SPACE: Space = {
  dimensions: 3,
  kinds: {
    particle: PARTICLE,
    spring: SPRING,
    rod: ROD,
    force: FORCE,
    body: BODY,
    joint: JOINT,
    rope: ROPE,
    cloth: CLOTH,
    softBody: SOFT_BODY,
    emitter: EMITTER,
  },
  laws: { drag, gravitation, attractor, wind, buoyancy, field },
  lacks: [],
  handleOf: same,
  innerOf: same,
  vector,
  spin: [same, vector],
  turn: 'rotation',
  poseOf: ({ ownCenter: center }, centerOfMass, rotation) => ({
    position: centerOfMass.subtract(rotation.rotate(center)),
    rotation,
  }),
  // A point of the shape's own frame does not depend on where a release finds the centre of mass.
  arm: ({ ownCenter: center }) => [(arm) => arm.add(center), (name, value) => vector(name, value).subtract(center)],
  frame: () => [same, readQuat],
  readShape,
};
