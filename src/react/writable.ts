// The options that are also writable properties, each with what to write when its prop is taken away.
import { ALL_BITS } from '../rigid/collider.ts';
import type { Options } from './changes.ts';

/** For an option whose default depends on the others. Without its prop, the thing is made again. */
export const DERIVED: unique symbol = Symbol('derived');
/** For an option that the simulation changes. Without its prop, the thing goes on as it is. */
const KEPT: unique symbol = Symbol('kept');

const COLLIDER: Options = {
  friction: 0.5,
  restitution: 0,
  surface: null,
  group: 1,
  mask: ALL_BITS,
  userData: undefined,
};
const DEFORMABLE: Options = { ...COLLIDER, damping: DERIVED, selfCollision: DERIVED };

export const WRITABLE = {
  body: {
    ...COLLIDER,
    type: 'dynamic',
    velocity: KEPT,
    angularVelocity: KEPT,
    density: 1000,
    mass: KEPT,
    rollingFriction: 0,
    spinningFriction: 0,
    damping: 0,
    angularDamping: 0,
    lockPosition: false,
    lockRotation: false,
    gravityScale: 1,
    localCenterOfMass: null,
    inertia: null,
    surfaceVelocity: [0, 0, 0],
    oneWay: null,
    sensor: false,
  },
  character: {
    ...COLLIDER,
    friction: 1,
    velocity: KEPT,
    height: DERIVED,
    mass: 80,
    stepHeight: DERIVED,
    maxSlope: 0.8,
    airControl: 2,
  },
  rope: { ...DEFORMABLE, tearStrain: Infinity, breakForce: Infinity, radius: DERIVED },
  cloth: { ...DEFORMABLE, tearStrain: Infinity, pressure: DERIVED, lift: DERIVED, thickness: DERIVED },
  softBody: DEFORMABLE,
  liquid: { group: 1, mask: ALL_BITS, userData: undefined },
  liquidSource: { position: DERIVED, velocity: DERIVED, radius: DERIVED, userData: undefined },
  joint: {
    limits: null,
    swing: null,
    motor: null,
    linear: DERIVED,
    angular: DERIVED,
    suspension: DERIVED,
    steering: 0,
    ratio: 1,
    groundA: DERIVED,
    groundB: DERIVED,
    length: DERIVED,
    breakForce: Infinity,
    breakTorque: Infinity,
    collide: DERIVED,
    userData: undefined,
  },
} satisfies Record<string, Options>;

/** Writes the options that these keys name, or returns `undefined` and writes none if one of them is not writable. */
export function write<T extends { readonly removed: boolean }>(
  thing: T,
  writable: Options,
  options: Options,
  keys: readonly string[],
): T | undefined {
  const values = keys.map((key) => (options[key] === undefined ? writable[key] : options[key]));
  if (values.includes(DERIVED) || !keys.every((key) => Object.hasOwn(writable, key))) return undefined;
  // What has broken, or been removed by its handle, does not come back for a setting.
  if (thing.removed) return thing;
  for (const [i, key] of keys.entries()) if (values[i] !== KEPT) Object.assign(thing, { [key]: values[i] });
  return thing;
}
