// The 2D names for what is defined once for 3D and 2D.
import * as character from '../characters/character.ts';
import type * as characterOptions from '../characters/options.ts';
import * as deformable from '../deformables/deformable.ts';
import * as rope from '../deformables/rope.ts';
import * as emitter from '../emitters/emitter.ts';
import type * as explosion from '../forces/explosion.ts';
import * as force from '../forces/force.ts';
import * as laws from '../forces/laws.ts';
import * as liquid from '../liquids/liquid.ts';
import * as source from '../liquids/source.ts';
import * as links from '../particles/links.ts';
import * as particle from '../particles/particle.ts';
import type * as contacts from '../rigid/contacts.ts';
import * as joint from '../rigid/joint.ts';
import type * as jointOptions from '../rigid/joint-options.ts';
import type * as region from '../rigid/region.ts';
import type * as events from '../world/events.ts';
import type { Collidable } from '../world/kinds.ts';
import type * as queries from '../world/queries.ts';
import type * as settings from '../world/settings.ts';
import type * as touches from '../world/touches.ts';
import type { Planar } from './body.ts';
import type { SoftBody } from './soft/soft-body.ts';
import type { SpringMesh } from './spring-mesh.ts';
import { PLANAR } from './values.ts';

export interface PlanarKinds {
  cloth: never;
  softBody: SoftBody;
  springMesh: SpringMesh;
}

/** A class, for `instanceof`. Only a world makes its instances. */
// biome-ignore lint/complexity/noBannedTypes: it is what the right side of instanceof must be
interface Class<Instance> extends Function {
  readonly prototype: Instance;
}

export type Particle = particle.Particle<Planar>;
export const Particle: Class<Particle> = particle.Particle;
export type Spring = links.Spring<Planar>;
export const Spring: Class<Spring> = links.Spring;
export type Rod = links.Rod<Planar>;
export const Rod: Class<Rod> = links.Rod;
export type Force = force.Force<Planar>;
export const Force: Class<Force> = force.Force;
export type Emitter = emitter.Emitter<Planar>;
export const Emitter: Class<Emitter> = emitter.Emitter;
export type Liquid = liquid.Liquid<Planar>;
export const Liquid: Class<Liquid> = liquid.Liquid;
export type LiquidSource = source.LiquidSource<Planar>;
export const LiquidSource: Class<LiquidSource> = source.LiquidSource;
export type Joint = joint.Joint<Planar>;
export const Joint: Class<Joint> = joint.Joint;
export type Character = character.Character<Planar>;
export const Character: Class<Character> = character.Character;
export type Deformable = deformable.Deformable<Planar>;
export const Deformable: Class<Deformable> = deformable.Deformable;
export type Rope = rope.Rope<Planar>;
export const Rope: Class<Rope> = rope.Rope;

/** What can touch something, or be found by any query. */
export type Solid = Collidable<Planar, PlanarKinds>;
/** What a force can act on, or a query pass over. A spring mesh stands for its particles. */
export type Target = Solid | SpringMesh | Emitter | Liquid;

export type WorldOptions = settings.WorldOptions<Planar>;
export type ParticleOptions = particle.ParticleOptions<Planar>;
export type SpringOptions = links.SpringOptions<Planar>;
export type RodOptions = links.RodOptions<Planar>;
export type CharacterOptions = characterOptions.CharacterOptions<Planar>;
export type Ground = character.Ground<Planar>;
export type EmitterOptions = emitter.EmitterOptions<Planar>;
export type LiquidOptions = liquid.LiquidOptions<Planar>;
export type FillOptions = liquid.FillOptions<Planar>;
export type LiquidSourceOptions = source.LiquidSourceOptions<Planar>;
export type DeformableOptions = deformable.DeformableOptions<Planar>;
export type RopeOptions = rope.RopeOptions<Planar>;
export type ExplosionOptions = explosion.ExplosionOptions<Planar>;
export type Region = region.Region<Planar>;
export type RegionOptions = region.RegionOptions<Planar>;
export type AttractorOptions = laws.AttractorOptions<Planar>;
export type AttractorSettings = laws.AttractorSettings<Planar>;
export type WindOptions = laws.WindOptions<Planar>;
export type WindSettings = laws.WindSettings<Planar>;
export type FieldFunction = laws.FieldFunction<Planar>;
export type ForceOptions = force.ForceOptions<Planar, Target>;
export type JointOptions = jointOptions.JointOptions<Planar>;
export type BaseJointOptions = jointOptions.BaseJointOptions<Planar>;
export type AngularMotion = jointOptions.AngularMotion<Planar>;
export type Suspension = jointOptions.Suspension<Planar>;
export type JointType = Planar['jointType'];

export type WorldEvents = events.WorldEvents<Planar, PlanarKinds>;
export type TouchEvent = touches.TouchEvent<Planar, PlanarKinds>;
export type ImpactEvent = touches.ImpactEvent<Planar, PlanarKinds>;
export type Contact = contacts.Contact<Planar>;
export type ContactEvent = touches.ContactEvent<Planar, PlanarKinds>;
export type QueryOptions = queries.QueryOptions<Planar, PlanarKinds>;
export type RaycastOptions = queries.RaycastOptions<Planar, PlanarKinds>;
export type OverlapOptions = queries.OverlapOptions<Planar, PlanarKinds>;
export type ShapecastOptions = queries.ShapecastOptions<Planar, PlanarKinds>;
export type ClosestPointOptions = queries.ClosestPointOptions<Planar, PlanarKinds>;
export type { ListenerOptions } from '../kernel/event-types.ts';
export type { PartOptions } from '../shapes/compound.ts';
export type { ReadPosesOptions } from '../world/poses.ts';
export type RayHit = queries.RayHit<Planar, PlanarKinds>;
export type Hit<Struck = Solid> = queries.Hit<Struck, Planar>;

/** An acceleration of strength / r² towards a point. */
export function attractor(options: AttractorOptions = {}): laws.ForceLaw<AttractorSettings, 2> {
  return laws.attractorIn(PLANAR, options);
}

/** Air, with its density in kg/m²: lift and drag on bodies and soft bodies, and drag on ropes and on particles that have a radius. */
export function wind(options: WindOptions = {}): laws.ForceLaw<WindSettings, 2> {
  return laws.windIn(PLANAR, options);
}

/** Your own force. It is called for each particle, body and vertex several times a step, and must not change the world. */
export function field(callback: FieldFunction, options: laws.FieldOptions = {}): laws.ForceLaw<unknown, 2> {
  return laws.fieldIn(PLANAR, callback, options);
}
