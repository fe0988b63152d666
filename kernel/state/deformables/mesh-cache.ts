import { Pool, Records } from '../../core/collections';
import { Rotation } from '../../core/math/rotation';
import { Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Body } from '../body';

/** A vertex's entry in a mesh cache. */
@unmanaged
export class Site {
  /** Where the vertex was in the last substep. */
  last: Vec3;
  /** Where the vertex was before this substep's contacts moved it, in the deformable's own frame. */
  start: Vec3;
  /** How far the vertex has moved since `last`, and will move in this substep. */
  moved: f32;
  travel: f32;
  /** How much further the vertex and the ends of its edges may move before its planes expire. */
  leeway: f32;
  /** The number of cached planes that the vertex owns. */
  count: i32;
}

/**
 * The contact planes cached between a deformable and a mesh. Positions are in the deformable's frame, as that stood
 * relative to the body when the cache was last reset.
 */
@unmanaged
export class MeshCache {
  @embed base: Vector;
  @embed rotation: Rotation;
  serial: u32;
  /** The mesh's body, valid only during the contact pass `round`. */
  body: Body;
  round: u32;
  /** The contact pass that the sites' `start` positions belong to. */
  startRound: u32;
  usedIn: i32;
  sites: Records<Site>;
  planes: Pool<CachedPlane>;
  formerPlanes: Pool<CachedPlane>;
}

/** A contact plane for a weighted mean of three vertices. For a single vertex, all three indices are the same. */
@unmanaged
export class CachedPlane {
  weights: Vec3;
  /** The normal, and the distance from the origin. */
  plane: v128;
  a: i32;
  b: i32;
  c: i32;
  /** The point's height above the plane when that was found. */
  height: f32;
  triangle: i32;
}
