// The kernel's text comes first in a bundle. In the middle it would split gzip's window and its codes, which costs 1 kB.
import './kernel/generated/binary.ts';

export { Character, type Ground } from './characters/character.ts';
export type { CharacterOptions } from './characters/options.ts';
export { Cloth, type ClothOptions } from './deformables/cloth.ts';
export type { EdgePoint } from './deformables/cut.ts';
export { Deformable, type DeformableOptions } from './deformables/deformable.ts';
export { FABRICS, type Fabric, type FabricName } from './deformables/fabrics.ts';
export { Rope, type RopeOptions } from './deformables/rope.ts';
export type { Grid } from './deformables/surface.ts';
export { Emitter, type EmitterOptions, type EmitterSettings } from './emitters/emitter.ts';
export type { ExplosionOptions } from './forces/explosion.ts';
export { Force, type ForceOptions, type ForceTarget } from './forces/force.ts';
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
  ForceLaw,
  field,
  type GravitationSettings,
  gravitation,
  type WindOptions,
  type WindSettings,
  wind,
} from './forces/laws.ts';
export { type ErrorCode, HookeanError } from './input/error.ts';
export type { ListenerOptions } from './kernel/event-types.ts';
export { Thing, type ThingKind } from './kernel/thing.ts';
export { type FillOptions, Liquid, type LiquidOptions, type Side } from './liquids/liquid.ts';
export { FLUIDS, type Fluid, type FluidName } from './liquids/materials.ts';
export { LiquidSource, type LiquidSourceOptions } from './liquids/source.ts';
export type { LiquidMesh } from './liquids/surface.ts';
export { type EulerOrder, Quat, type QuatLike } from './math/quat.ts';
export { Vec2, type Vec2Like } from './math/vec2.ts';
export { Vec3, type Vec3Like } from './math/vec3.ts';
export type { MeshInput } from './mesh/clean.ts';
export { Rod, type RodOptions, Spring, type SpringOptions } from './particles/links.ts';
export { Particle, type ParticleOptions } from './particles/particle.ts';
export { Body, type BodyOptions, type Spatial } from './rigid/body.ts';
export type { BodyTypeName } from './rigid/body-options.ts';
export type { ColliderOptions, ContactRule } from './rigid/collider.ts';
export type { Contact } from './rigid/contacts.ts';
export { Joint } from './rigid/joint.ts';
export type { AxisMotion, Gains, Limits, Motor } from './rigid/joint-axis.ts';
export type { AngularMotion, BaseJointOptions, JointOptions, JointType, Suspension } from './rigid/joint-options.ts';
export type { Region, RegionOptions } from './rigid/region.ts';
export type { PartOptions } from './shapes/compound.ts';
export type { Shape, ShapeOptions } from './shapes/shape.ts';
export type { SoftBox } from './solids/box.ts';
export { SOLIDS, type Solid, type SolidName } from './solids/materials.ts';
export { SoftBody, type SoftBodyOptions } from './solids/soft-body.ts';
export type { LoadOptions } from './stored/load.ts';
export type { StoredWorld } from './stored/save.ts';
export type { VehicleOptions, WheelOptions, WheelSuspension } from './vehicles/options.ts';
export { Vehicle } from './vehicles/vehicle.ts';
export { Wheel, type WheelGround } from './vehicles/wheel.ts';
export type { WorldEvents } from './world/events.ts';
export type { Collidable, SpatialKinds } from './world/kinds.ts';
export type { ReadPosesOptions } from './world/poses.ts';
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
export { Snapshot } from './world/snapshot.ts';
export type { Stats } from './world/stats.ts';
export type { Energy } from './world/totals.ts';
export type { ContactEvent, ImpactEvent, TouchEvent } from './world/touches.ts';
export { World } from './world/world.ts';
