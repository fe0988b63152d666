// Drag, gravitation and buoyancy have no vectors among their options, so they are the 3D ones. The kernel knows the rest.
import type { Force as Inner } from '../forces/force.ts';
import * as spatial from '../forces/laws.ts';
import { ForceLaw } from '../forces/laws.ts';
import { refusal } from '../input/error.ts';
import { callable, readOptions } from '../input/options.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import type { World } from '../world/world.ts';
import { AS_IS, forward, type Planar, passed, Thing, VECTOR } from './handle.ts';
import { readTargets, type Target } from './targets.ts';
import { flatten, inPlane } from './values.ts';

/** The laws with vectors that were made here. */
const planarLaws = new WeakSet<ForceLaw>();
const VECTOR_SETTINGS: readonly string[] = ['position', 'velocity'];

function planar<Settings>(law: ForceLaw): ForceLaw<Settings> {
  planarLaws.add(law);
  return law as ForceLaw<Settings>;
}

export interface AttractorSettings extends Omit<spatial.AttractorSettings, 'position'> {
  /** m. Default: the origin. */
  get position(): Vec2;
  set position(value: Vec2Like);
}

export type AttractorOptions = Planar<spatial.AttractorOptions, { position?: Vec2Like }>;

/** An acceleration of strength / r² towards a point. */
export function attractor(options: AttractorOptions = {}): ForceLaw<AttractorSettings> {
  const rules = { position: inPlane, ...passed('strength', 'softening') };
  return planar(spatial.attractor(readOptions('attractor', options, rules)));
}

export interface WindSettings extends Omit<spatial.WindSettings, 'velocity'> {
  /** m/s. Default: still air. */
  get velocity(): Vec2;
  set velocity(value: Vec2Like);
}

export type WindOptions = Planar<spatial.WindOptions, { velocity?: Vec2Like }>;

/** Air, with its density in kg/m²: lift and drag on bodies and soft bodies, and drag on ropes and on particles that have a radius. */
export function wind(options: WindOptions = {}): ForceLaw<WindSettings> {
  return planar(spatial.wind(readOptions('wind', options, { velocity: inPlane, ...passed('density', 'turbulence') })));
}

/** Gives the force in N on a particle, a body or a vertex, from its position (m), velocity (m/s), the time (s) and its mass (kg). */
export type FieldFunction = (position: Vec2, velocity: Vec2, time: number, mass: number) => Vec2Like;

/** Your own force. It is called for each particle, body and vertex several times a step, and must not change the world. */
export function field(callback: FieldFunction, options: spatial.FieldOptions = {}): ForceLaw<unknown> {
  const checked = callable<FieldFunction>('field: callback', callback);
  return planar(
    spatial.field(
      (position, velocity, time, mass) =>
        inPlane('field: the force returned', checked(flatten(position), flatten(velocity), time, mass)),
      options,
    ),
  );
}

export interface ForceOptions {
  /** What it acts on. Default: everything that it suits, things added later too. */
  on?: Iterable<Target>;
  userData?: unknown;
}

function requirePlanar(law: unknown): void {
  if (!(law instanceof ForceLaw) || planarLaws.has(law)) return;
  if (law.callback || VECTOR_SETTINGS.some((name) => name in law.rules)) {
    throw refusal(`addForce: force is a 3D ${law.name}; import ${law.name} from 'hookean/2d'`);
  }
}

/** A force in a world. The options that it was made with are its writable properties. */
export class Force extends Thing<Inner> {
  /** @internal */
  constructor(world: World, law: ForceLaw, options: unknown) {
    requirePlanar(law);
    super(world.addForce(law, readOptions('addForce', options, { on: readTargets, ...passed('userData') })));
    for (const name of Object.keys(law.rules)) {
      forward(this, law.name, VECTOR_SETTINGS.includes(name) ? VECTOR : AS_IS, [name]);
    }
  }
}
