// The forces that `world.addForce` takes. Each function checks its options and returns a description that can go into
// any number of worlds.
import { callable, finite, nonNegative, type Rules, readOptions, text } from '../input/options.ts';
import { ForceKind } from '../kernel/generated/bindings.ts';
import { vector } from '../kernel/vector.ts';
import { Vec3, type Vec3Like } from '../math/vec3.ts';

export type TargetKind = 'particle' | 'body' | 'rope' | 'cloth' | 'soft body' | 'emitter';

/** A force that is not in a world yet. `Settings` are the properties that it has once it is. */
export class ForceLaw<Settings = unknown> {
  /** Only carries the type. */
  declare readonly settings?: Settings;

  /** @internal */
  constructor(
    /** @internal */ readonly name: string,
    /** @internal */ readonly kind: number,
    /** @internal */ readonly suits: readonly TargetKind[],
    /** @internal */ readonly rules: Rules,
    /** @internal */ readonly values: object,
    /** @internal */ readonly callback?: FieldFunction,
    /** @internal */ readonly fieldName?: string,
  ) {
    Object.freeze(this);
  }
}

const EVERYTHING: readonly TargetKind[] = ['particle', 'body', 'rope', 'cloth', 'soft body', 'emitter'];

export interface DragSettings {
  /** N·s/m. Default 0. */
  linear: number;
  /** N·s²/m². Default 0. */
  quadratic: number;
}

/** F = −linear·v − quadratic·|v|·v on each particle and body, and on each rope, cloth or soft body as a whole. */
export function drag(options: Partial<DragSettings> = {}): ForceLaw<DragSettings> {
  const rules = { linear: nonNegative, quadratic: nonNegative };
  return new ForceLaw('drag', ForceKind.Drag, EVERYTHING, rules, readOptions('drag', options, rules));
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
  return new ForceLaw('gravitation', ForceKind.Gravitation, ['particle', 'body', 'emitter'], rules, values);
}

export interface AttractorSettings {
  /** m. Default: the origin. */
  get position(): Vec3;
  set position(value: Vec3Like);
  /** m³/s², as G·M; negative repels. Default 1. */
  strength: number;
  /** m. The distance r counts as √(r² + softening²). Default 0. */
  softening: number;
}

export type AttractorOptions = Partial<Omit<AttractorSettings, 'position'> & { position: Vec3Like }>;

/** An acceleration of strength / r² towards a point. */
export function attractor(options: AttractorOptions = {}): ForceLaw<AttractorSettings> {
  const rules = { position: vector, strength: finite, softening: nonNegative };
  const values = { strength: 1, ...readOptions('attractor', options, rules) };
  return new ForceLaw('attractor', ForceKind.Attractor, EVERYTHING, rules, values);
}

export interface WindSettings {
  /** m/s. Default: still air. */
  get velocity(): Vec3;
  set velocity(value: Vec3Like);
  /** kg/m³. Default 1.225, air at sea level. */
  density: number;
  /** The speed of gusts as a share of the wind's; 0.2 is a gusty day. Default 0. */
  turbulence: number;
}

export type WindOptions = Partial<Omit<WindSettings, 'velocity'> & { velocity: Vec3Like }>;

/** Air: lift and drag on cloth, bodies and soft bodies, drag across a rope, and a sphere's drag on particles that have a radius. */
export function wind(options: WindOptions = {}): ForceLaw<WindSettings> {
  const rules = { velocity: vector, density: nonNegative, turbulence: nonNegative };
  const values = { velocity: Vec3.ZERO, density: 1.225, ...readOptions('wind', options, rules) };
  return new ForceLaw('wind', ForceKind.Wind, EVERYTHING, rules, values);
}

export interface BuoyancySettings {
  /** The y of the surface, in m. Default 0. */
  level: number;
  /** kg/m³. Default 1000, water. */
  density: number;
  /** 1/s. The liquid resists with F = −drag · (displaced mass) · v. Default 2. */
  drag: number;
}

/** A liquid below a level, which lifts bodies, soft bodies and particles that have a radius by the weight that they displace. */
export function buoyancy(options: Partial<BuoyancySettings> = {}): ForceLaw<BuoyancySettings> {
  const rules = { level: finite, density: nonNegative, drag: nonNegative };
  const values = { density: 1000, drag: 2, ...readOptions('buoyancy', options, rules) };
  return new ForceLaw('buoyancy', ForceKind.Buoyancy, ['particle', 'body', 'soft body', 'emitter'], rules, values);
}

/** Gives the force in N on a particle, a body or a vertex, from its position (m), velocity (m/s), the time (s) and its mass (kg). */
export type FieldFunction = (position: Vec3, velocity: Vec3, time: number, mass: number) => Vec3Like;

export interface FieldOptions {
  /** What a saved world calls it. `World.fromJSON` finds the function again under this name. Default: none. */
  name?: string;
}

/** Your own force. It is called for each particle, body and vertex several times a step, and must not change the world. */
export function field(callback: FieldFunction, options: FieldOptions = {}): ForceLaw<unknown> {
  return new ForceLaw(
    'field',
    ForceKind.Field,
    EVERYTHING,
    {},
    {},
    callable<FieldFunction>('field: callback', callback),
    readOptions('field', options, { name: text }).name,
  );
}
