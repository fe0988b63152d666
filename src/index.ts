export type { Cloth, ClothOptions } from './deformables/cloth.ts';
export type { Deformable, DeformableOptions } from './deformables/deformable.ts';
export { FABRICS, type Fabric, type FabricName } from './deformables/fabrics.ts';
export type { Rope, RopeOptions } from './deformables/rope.ts';
export type { Grid } from './deformables/surface.ts';
export type { Emitter, EmitterOptions, EmitterSettings } from './emitters/emitter.ts';
export type { ExplosionOptions } from './forces/explosion.ts';
export type { Force, ForceOptions, ForceTarget } from './forces/force.ts';
export {
  type AttractorOptions,
  type AttractorSettings,
  attractor,
  type BuoyancySettings,
  buoyancy,
  type DragSettings,
  drag,
  type FieldFunction,
  type FieldOptions,
  type ForceLaw,
  field,
  type GravitationSettings,
  gravitation,
  type WindOptions,
  type WindSettings,
  wind,
} from './forces/laws.ts';
export { type ErrorCode, HookeanError } from './input/error.ts';
export type { Thing } from './kernel/thing.ts';
export { type EulerOrder, Quat, type QuatLike } from './math/quat.ts';
export { Vec2, type Vec2Like } from './math/vec2.ts';
export { Vec3, type Vec3Like } from './math/vec3.ts';
export type { MeshInput } from './mesh/clean.ts';
export type { Rod, RodOptions, Spring, SpringOptions } from './particles/links.ts';
export type { Particle, ParticleOptions } from './particles/particle.ts';
export type { Body } from './rigid/body.ts';
export type { BodyOptions, BodyTypeName } from './rigid/body-options.ts';
export type { ColliderOptions, ContactRule } from './rigid/collider.ts';
export type { Joint } from './rigid/joint.ts';
export type { JointOptions, JointType, Limits, Motor } from './rigid/joint-options.ts';
export type { Shape, ShapeOptions } from './shapes/shape.ts';
export type { SoftBox } from './solids/box.ts';
export { SOLIDS, type Solid, type SolidName } from './solids/materials.ts';
export type { SoftBody, SoftBodyOptions } from './solids/soft-body.ts';
export type { LoadOptions } from './stored/load.ts';
export type { StoredWorld } from './stored/save.ts';
export type { WorldEvents } from './world/events.ts';
export type {
  ClosestPointOptions,
  Hit,
  OverlapOptions,
  QueryOptions,
  RaycastOptions,
  RayHit,
  ShapecastOptions,
} from './world/queries.ts';
export type { IntegratorName, WorldOptions } from './world/settings.ts';
export type { Snapshot } from './world/snapshot.ts';
export type { Energy } from './world/totals.ts';
export type { ContactEvent, TouchEvent } from './world/touches.ts';
export { World } from './world/world.ts';
