import { allocate, release } from '../../core/heap';
import { passesFilter } from '../../core/host';
import { Rotation } from '../../core/math/rotation';
import { plus, splat, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { ray } from '../../geometry/exact/ray';
import { Search } from '../../geometry/search';
import { Shape } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { Collider } from '../../state/collider';
import { shown } from './trees';

/** A question about the world, and its answer. */
@shared
@unmanaged
export class Query {
  /** Of the point, or of the shape's centre. */
  @embed position: Vector;
  @embed rotation: Rotation;
  /** A unit vector. */
  @embed direction: Vector;
  /** How far to look, and then how far off the nearest hit is. */
  distance: f64;
  /** The gap that a cast keeps. */
  margin: f64;
  mask: u32;
  sensors: bool;
  hasFilter: bool;
  /** The address of what was hit, or 0. */
  target: i32;
  @embed point: Vector;
  @embed normal: Vector;
  /** The index of its convex part or triangle. `numberHit` makes it −1 where the caller has no number for that. */
  piece: i32;
  /** Of a deformable, the caller's vertex that is nearest to the hit. */
  vertex: i32;
  /** Where the addresses of all that a shape overlaps lie, until the next call to the kernel. */
  overlaps: i32;

  /** Marks the things to pass over. */
  stamp: i32;

  /** Room for the shape to search with, and the caller's number for the one that lies there. */
  probe: i32;
  probeBytes: i32;
  probeSerial: i32;

  /** Records a hit this far along the ray. */
  hitAlong(target: usize, index: i32, distance: f64, normal: Vector): void {
    this.target = <i32>target;
    this.piece = index;
    this.distance = distance;
    this.normal.copy(normal).normalize();
    this.point.setBlend(this.position, 1, this.direction, distance);
  }

  /** Sets `ray` to its position and direction, as they are in a frame. */
  aim(position: Vector, rotation: Rotation): void {
    rotation.undo(ray.origin.setDifference(this.position, position), ray.origin);
    rotation.undo(this.direction, ray.direction);
    ray.rounding = 4 * f64.EPSILON * (this.position.length() + position.length());
  }

  wants(thing: Collider): bool {
    if ((thing.group & this.mask) === 0 || thing.ignoredBy === this.stamp) return false;
    return !this.hasFilter || passesFilter(changetype<usize>(thing));
  }

  wantsBody(body: Body): bool {
    return (this.sensors || !body.sensor) && this.wants(body);
  }
}

export const query = persistent<Query>();

/** The record in which every question is asked. */
export function queryAddress(): Query {
  return query;
}

/** Makes room for a shape to search with, in place of the last one. */
export function reserveProbe(bytes: f64): void {
  if (bytes <= <f64>query.probeBytes) return;
  const block = allocate(<u64>bytes);
  release(<usize>query.probe);
  query.probe = <i32>block;
  query.probeBytes = <i32>bytes;
}

export function beginQuery(): void {
  query.stamp++;
  query.target = 0;
  shown.noteQuery();
}

/** Begins a search for the pieces of a shape that a box may meet, in the shape's own frame. It ends the last such search. */
export function searchPieces(shape: Shape, origin: Vector, direction: Vector, half: Vec3): Search {
  return Search.scratch().follow(shape.tree, origin, direction, plus(half, splat(4 * f32.EPSILON * shape.reach)));
}
