// The forces that `world.addForce` takes. Each function checks its options and returns a description that can go into
// any number of worlds.
import { callable, finite, nonNegative, type Rules, readOptions, text } from '../input/options.ts';
import { ForceKind } from '../kernel/generated/bindings.ts';
import { SPATIAL, type Space } from '../kernel/space.ts';
import type { ThingKind } from '../kernel/thing.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Spatial } from '../rigid/body.ts';
import type { Dimension } from '../rigid/dimension.ts';

export interface Description {
  name: string;
  kind: number;
  suits: readonly ThingKind[];
  /** For its options, and their values. */
  rules: Rules;
  values: object;
  /** That of its vectors, if it has any. */
  space?: Space;
  callback?: FieldFunction<Dimension>;
  fieldName?: string;
}

/**
 * A force that is not in a world yet. `Settings` are the properties that it has once it is. One that has vectors fits only
 * the worlds of its own number of dimensions.
 */
// biome-ignore lint/suspicious/noExplicitAny: a law with no vectors fits any world
export class ForceLaw<Settings = unknown, Dimensions = any> {
  /** Only carries the types. */
  declare protected readonly types?: [Settings, Dimensions];
  /** @internal */
  readonly description: Description;

  private constructor(description: Description) {
    this.description = description;
    Object.freeze(this);
  }

  /** @internal */
  static of<Settings, Dimensions>(description: Description): ForceLaw<Settings, Dimensions> {
    return new ForceLaw(description);
  }
}

/** A spring mesh stands for its particles. */
const POINTS: readonly ThingKind[] = ['particle', 'springMesh', 'body', 'character', 'emitter'];
const SOLID_THINGS: readonly ThingKind[] = [...POINTS, 'rope', 'cloth', 'softBody'];
const EVERYTHING: readonly ThingKind[] = [...SOLID_THINGS, 'liquid'];

export interface DragSettings {
  /** N·s/m. Default 0. */
  linear: number;
  /** N·s²/m². Default 0. */
  quadratic: number;
}

/** F = −linear·v − quadratic·|v|·v on each particle and body, and on each rope, cloth or soft body as a whole. */
export function drag(options: Partial<DragSettings> = {}): ForceLaw<DragSettings> {
  const rules = { linear: nonNegative, quadratic: nonNegative };
  const values = readOptions('drag', options, rules);
  return ForceLaw.of({ name: 'drag', kind: ForceKind.Drag, suits: EVERYTHING, rules, values });
}

export interface GravitationSettings {
  /** N·m²/kg². Default 6.6743·10⁻¹¹. */
  G: number;
  /** m. The distance r counts as √(r² + softening²). Default 0. */
  softening: number;
  /**
   * Barnes and Hut's opening angle: a cluster may pull as one point if its radius is under this times its distance. 0.7
   * makes thousands of masses fast, and is about 0.5% off in a galaxy. Default 0, which sums every pair exactly.
   */
  theta: number;
}

/** Newton's attraction between every pair of particles and bodies, as between points at their centres of mass. */
export function gravitation(options: Partial<GravitationSettings> = {}): ForceLaw<GravitationSettings> {
  const rules = { G: finite, softening: nonNegative, theta: nonNegative };
  const values = { G: 6.6743e-11, ...readOptions('gravitation', options, rules) };
  return ForceLaw.of({ name: 'gravitation', kind: ForceKind.Gravitation, suits: POINTS, rules, values });
}

export interface AttractorSettings<D extends Dimension = Spatial> {
  /** m. Default: the origin. */
  get position(): D['vector'];
  set position(value: D['vectorLike']);
  /** m³/s², as G·M; negative repels. Default 1. */
  strength: number;
  /** m. The distance r counts as √(r² + softening²). Default 0. */
  softening: number;
}

export type AttractorOptions<D extends Dimension = Spatial> = Partial<
  Omit<AttractorSettings<D>, 'position'> & { position: D['vectorLike'] }
>;

/** An acceleration of strength / r² towards a point. */
export function attractor(options: AttractorOptions = {}): ForceLaw<AttractorSettings, 3> {
  return attractorIn(SPATIAL, options);
}

/** @internal */
export function attractorIn<Settings, Dimensions>(space: Space, options: unknown): ForceLaw<Settings, Dimensions> {
  const rules = { position: space.vector, strength: finite, softening: nonNegative };
  const values = { strength: 1, ...readOptions('attractor', options, rules) };
  return ForceLaw.of({ name: 'attractor', kind: ForceKind.Attractor, suits: EVERYTHING, rules, values, space });
}

export interface WindSettings<D extends Dimension = Spatial> {
  /** m/s. Default: still air. */
  get velocity(): D['vector'];
  set velocity(value: D['vectorLike']);
  /** kg/m³, or kg/m² in 2D. Default 1.225, air at sea level. */
  density: number;
  /** The speed of gusts as a share of the wind's; 0.2 is a gusty day. Default 0. */
  turbulence: number;
}

export type WindOptions<D extends Dimension = Spatial> = Partial<
  Omit<WindSettings<D>, 'velocity'> & { velocity: D['vectorLike'] }
>;

/** Air: lift and drag on cloth, bodies and soft bodies, drag across a rope, and a sphere's drag on particles that have a radius. */
export function wind(options: WindOptions = {}): ForceLaw<WindSettings, 3> {
  return windIn(SPATIAL, options);
}

/** @internal */
export function windIn<Settings, Dimensions>(space: Space, options: unknown): ForceLaw<Settings, Dimensions> {
  const rules = { velocity: space.vector, density: nonNegative, turbulence: nonNegative };
  const values = { velocity: Vec3.ZERO, density: 1.225, ...readOptions('wind', options, rules) };
  return ForceLaw.of({ name: 'wind', kind: ForceKind.Wind, suits: SOLID_THINGS, rules, values, space });
}

export interface BuoyancySettings {
  /** The y of the surface, in m. Default 0. */
  level: number;
  /** kg/m³, or kg/m² in 2D. Default 1000, water. */
  density: number;
  /** 1/s. The liquid resists with F = −drag · (displaced mass) · v. Default 2. */
  drag: number;
}

/** A liquid below a level, which lifts bodies, soft bodies and particles that have a radius by the weight that they displace. */
export function buoyancy(options: Partial<BuoyancySettings> = {}): ForceLaw<BuoyancySettings> {
  const rules = { level: finite, density: nonNegative, drag: nonNegative };
  const values = { density: 1000, drag: 2, ...readOptions('buoyancy', options, rules) };
  return ForceLaw.of({ name: 'buoyancy', kind: ForceKind.Buoyancy, suits: [...POINTS, 'softBody'], rules, values });
}

/** Gives the force in N on a particle, a body or a vertex, from its position (m), velocity (m/s), the time (s) and its mass (kg). */
export type FieldFunction<D extends Dimension = Spatial> = (
  position: D['vector'],
  velocity: D['vector'],
  time: number,
  mass: number,
) => D['vectorLike'];

export interface FieldOptions {
  /** What a saved world calls it. `World.fromJSON` finds the function again under this name. Default: none. */
  name?: string;
}

/** Your own force. It is called for each particle, body and vertex several times a step, and must not change the world. */
export function field(callback: FieldFunction, options: FieldOptions = {}): ForceLaw<unknown, 3> {
  return fieldIn(SPATIAL, callback, options);
}

/** @internal */
export function fieldIn<Dimensions>(space: Space, callback: unknown, options: unknown): ForceLaw<unknown, Dimensions> {
  return ForceLaw.of({
    name: 'field',
    kind: ForceKind.Field,
    suits: EVERYTHING,
    rules: {},
    values: {},
    space,
    callback: callable<FieldFunction<Dimension>>('field: callback', callback),
    fieldName: readOptions('field', options, { name: text }).name,
  });
}
