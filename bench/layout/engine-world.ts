// What an engine's adapter provides, so that a layout can be built in it.
import type { SoftCube } from '../../scenes/benchmark-solids.ts';
import type {
  BodyModel,
  JointModel,
  ParticleModel,
  Pose,
  RopeModel,
  SheetModel,
  SimpleShape,
  Triple,
} from './types.ts';

/** Reads x, y, z of each vertex or particle of one thing. */
export type Points = () => ArrayLike<number>;

/** m. How far a ray or a cast goes. */
export const QUERY_RANGE: number = 100;

/** The calls that a program makes between steps, each in the way that the engine's own guide shows. */
export interface Calls<Body> {
  remove(body: Body): void;
  /** Writes x, y, z and a quaternion for each. */
  readPoses(bodies: readonly Body[], target: Float32Array): void;
  /** The force acts through the next step. */
  push(bodies: readonly Body[], force: Triple): void;
  /** The distance to the first hit, if there is one. `direction` is a unit vector. */
  raycast(origin: Triple, direction: Triple): number | undefined;
  shapecast(shape: SimpleShape, position: Triple, direction: Triple): number | undefined;
  /** How many bodies the shape overlaps. */
  overlap(shape: SimpleShape, position: Triple): number;
}

/** An empty world with a layout's settings. `Body` is the engine's handle. What no scene asks of an engine is left out. */
export interface EngineWorld<Body = unknown> {
  /** The build and settings, printed beside the figures. */
  setUp: string;
  step(): void;
  free(): void;
  addBody(body: BodyModel): Body;
  pose(body: Body): Pose;
  isAsleep?(body: Body): boolean;
  addJoint?(joint: JointModel, a: Body, b: Body): void;
  addParticle?(particle: ParticleModel): Points;
  addCloth?(cloth: SheetModel): Points;
  addRope?(rope: RopeModel): Points;
  addSoftBody?(cube: SoftCube): Points;
  /** Called once, when everything has been added. */
  finish?(): void;
  /** How many times so far a reported contact has begun or ended. */
  countEvents?(): number;
  /** The whole world, from which the engine can make one that runs on alike. */
  toBytes?(): Uint8Array;
  calls?: Calls<Body>;
}

export function unsupported(what: string): never {
  throw new Error(`this engine's adapter has no ${what}`);
}

/** For the part of an adapter that a scene cannot do without. */
export function provided<Member>(member: Member | undefined, what: string): Member {
  return member ?? unsupported(what);
}

export function callsOf({ calls }: EngineWorld): Calls<unknown> {
  return provided(calls, 'calls');
}
