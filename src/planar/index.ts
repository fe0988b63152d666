export type { EmitterSettings } from '../emitters/emitter.ts';
export {
  type BuoyancySettings,
  buoyancy,
  type DragSettings,
  drag,
  type FieldOptions,
  ForceLaw,
  type GravitationSettings,
  gravitation,
} from '../forces/laws.ts';
export { type ErrorCode, HookeanError } from '../input/error.ts';
export { Thing, type ThingKind } from '../kernel/thing.ts';
export type { Side } from '../liquids/liquid.ts';
export { FLUIDS, type Fluid, type FluidName } from '../liquids/materials.ts';
export type { LiquidMesh } from '../liquids/surface.ts';
export { Vec2, type Vec2Like } from '../math/vec2.ts';
export type { BodyTypeName } from '../rigid/body-options.ts';
export type { ColliderOptions } from '../rigid/collider.ts';
export type { AxisMotion, Gains, Limits, Motor } from '../rigid/joint-axis.ts';
export type { SolidName } from '../solids/materials.ts';
export type { LoadOptions } from '../stored/load.ts';
export type { StoredWorld } from '../stored/save.ts';
export type { IntegratorName } from '../world/settings.ts';
export { Snapshot } from '../world/snapshot.ts';
export type { Stats } from '../world/stats.ts';
export type { Energy } from '../world/totals.ts';
export { Body, type BodyOptions, type ContactRule, type Planar } from './body.ts';
export { type Canvas, type Drawn, type DrawOptions, draw, type View } from './draw.ts';
export type { Grid, Mesh } from './network.ts';
export type { Points } from './shapes/outline.ts';
export type { Shape, ShapeOptions } from './shapes/shape.ts';
export * from './shared.ts';
export { SOLIDS, type SoftMaterial } from './soft/material.ts';
export { SoftBody, type SoftBodyOptions } from './soft/soft-body.ts';
export { SpringMesh, type SpringMeshOptions } from './spring-mesh.ts';
export { World } from './world.ts';
