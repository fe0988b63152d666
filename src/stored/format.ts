// All that differs between the stored forms of a 3D and a 2D world.

import { attractor, buoyancy, drag, type ForceLaw, field, gravitation, wind } from '../forces/laws.ts';
import type { Rule } from '../input/options.ts';
import { SPATIAL, type Space } from '../kernel/space.ts';
import type { ThingKind } from '../kernel/thing.ts';
import { type Quat, readQuat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { BaseBody } from '../rigid/base-body.ts';
import { readShape } from '../shapes/shape.ts';
import { CHARACTER } from './character.ts';
import { CLOTH, ROPE, SOFT_BODY } from './deformables.ts';
import { EMITTER } from './emitter.ts';
import type { Loose } from './entry.ts';
import { FORCE } from './force.ts';
import { JOINT } from './joint.ts';
import type { Kind } from './kind.ts';
import { LIQUID, LIQUID_SOURCE } from './liquid.ts';
import { PARTICLE, ROD, SPRING } from './particles.ts';
import { BODY } from './rigid.ts';
import { VEHICLE } from './vehicle.ts';

/** @internal How one of the kernel's values is stored, and the rule that gives it back. */
export type Form<T> = [show: (value: T) => unknown, rule: Rule<T>];

/** @internal */
export interface Format {
  space: Space;
  kinds: Partial<Record<ThingKind, Kind>>;
  laws: Record<string, (...options: Loose[]) => ForceLaw>;
  /** The keys that the other space has, and this one does not. */
  lacks: string[];
  /** `position`, and `rotation` or `angle`, for a centre of mass and a rotation as the body's record has them. */
  poseOf(body: BaseBody, centerOfMass: Vec3, rotation: Quat): object;
  /** For a joint's axes on one of its bodies, or in the world. With `hasAxle`, their x is what the bodies turn about. */
  frame(hasAxle: boolean, body: BaseBody | null): Form<Quat>;
  readShape: Rule<{ shape: object; parts: unknown[] }>;
}

/** @internal */
export const SPATIAL_FORMAT: Format = {
  space: SPATIAL,
  kinds: {
    particle: PARTICLE,
    spring: SPRING,
    rod: ROD,
    force: FORCE,
    body: BODY,
    character: CHARACTER,
    joint: JOINT,
    vehicle: VEHICLE,
    rope: ROPE,
    cloth: CLOTH,
    softBody: SOFT_BODY,
    emitter: EMITTER,
    liquid: LIQUID,
    liquidSource: LIQUID_SOURCE,
  },
  laws: { drag, gravitation, attractor, wind, buoyancy, field },
  lacks: [],
  poseOf: ({ ownCenter: center }, centerOfMass, rotation) => ({
    position: centerOfMass.subtract(rotation.rotate(center)),
    rotation,
  }),
  frame: () => [(axes) => axes, readQuat],
  readShape,
};
