export {
  type BuoyancySettings,
  buoyancy,
  type DragSettings,
  drag,
  type FieldOptions,
  type ForceLaw,
  type GravitationSettings,
  gravitation,
} from '../forces/laws.ts';
export { type ErrorCode, HookeanError } from '../input/error.ts';
export { Vec2, type Vec2Like } from '../math/vec2.ts';
export type { BodyTypeName } from '../rigid/body-options.ts';
export type { ColliderOptions } from '../rigid/collider.ts';
export type { Limits, Motor } from '../rigid/joint-options.ts';
export type { SolidName } from '../solids/materials.ts';
export type { LoadOptions } from '../stored/load.ts';
export type { StoredWorld } from '../stored/save.ts';
export type { IntegratorName } from '../world/settings.ts';
export type { Snapshot } from '../world/snapshot.ts';
export type { Energy } from '../world/totals.ts';
export type { Body, BodyOptions } from './body.ts';
export type { Deformable, DeformableOptions } from './deformable.ts';
export { type Canvas, type Drawn, type DrawOptions, draw, type View } from './draw.ts';
export type { Emitter, EmitterOptions } from './emitter.ts';
export type { ContactEvent, TouchEvent, WorldEvents } from './events.ts';
export {
  type AttractorOptions,
  type AttractorSettings,
  attractor,
  type FieldFunction,
  type Force,
  type ForceOptions,
  field,
  type WindOptions,
  type WindSettings,
  wind,
} from './forces.ts';
export type { Thing } from './handle.ts';
export type { Joint, JointOptions, JointType } from './joint.ts';
export type { Rod, RodOptions, Spring, SpringOptions } from './links.ts';
export type { Grid, Mesh } from './network.ts';
export type { Particle, ParticleOptions } from './particle.ts';
export type {
  ClosestPointOptions,
  Hit,
  OverlapOptions,
  QueryOptions,
  RaycastOptions,
  RayHit,
  ShapecastOptions,
} from './queries.ts';
export type { Rope, RopeOptions } from './rope.ts';
export type { Points } from './shapes/outline.ts';
export type { Shape, ShapeOptions } from './shapes/shape.ts';
export type { SoftMaterial } from './soft/material.ts';
export type { SoftBody, SoftBodyOptions } from './soft/soft-body.ts';
export type { SpringMesh, SpringMeshOptions } from './spring-mesh.ts';
export type { Solid, Target } from './targets.ts';
export { type ContactRule, type ExplosionOptions, World, type WorldOptions } from './world.ts';
