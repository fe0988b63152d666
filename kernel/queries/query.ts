import { Finish } from '../collision/materials';
import { Tree } from '../collision/tree';
import { Rotation } from '../math/rotation';
import { splat, Vec3 } from '../math/simd';
import { Vector } from '../math/vector';
import { List } from '../memory/collections';
import { Particle } from '../particles/particle';
import { Body } from '../rigid/body';
import { rigid } from '../rigid/system';
import { Search } from './search';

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
  mask: u32;
  sensors: bool;
  /** The address of what was hit, or 0. */
  target: i32;
  @embed point: Vector;
  @embed normal: Vector;
  /** Of a deformable, the caller's vertex that is nearest to the hit. */
  vertex: i32;

  /** Marks the things to pass over. */
  stamp: i32;
  found: List<usize>;

  /** Records a hit this far along the ray. */
  hitAlong(target: usize, distance: f64, normal: Vec3): void {
    this.target = <i32>target;
    this.distance = distance;
    this.normal.widen(normal).normalize();
    this.point.setBlend(this.position, 1, this.direction, distance);
  }

  wants(thing: Finish): bool {
    return (thing.group & this.mask) !== 0 && thing.ignoredBy !== this.stamp;
  }

  wantsBody(body: Body): bool {
    return this.wants(body) && (this.sensors || !body.sensor);
  }

  wantsParticle(particle: Particle): bool {
    return particle.isBall && this.wants(particle);
  }
}

export const query = changetype<Query>(memory.data(offsetof<Query>(), 16));

/** The record in which to ask the next question. */
export function beginQuery(): Query {
  query.stamp++;
  query.target = 0;
  return query;
}

/** Begins a search for the bodies that something of this radius may meet: on side 0 the static ones, on side 1 the rest. */
export function searchBodies(side: i32, radius: f32): Search {
  const tree = (side ? rigid.movingTree : rigid.staticTree).tidied();
  return rigid.bodySearch.begin(tree, query.position.narrow(), query.direction.narrow(), splat(radius));
}

/** The same for the pieces of a shape, whose tree is in its own frame. */
export function searchPieces(tree: Tree, position: Vector, rotation: Rotation, radius: f32): Search {
  const work = Vector.scratch();
  const origin = rotation.undo(work.setDifference(query.position, position), work).narrow();
  return rigid.pieceSearch.begin(tree, origin, rotation.undo(query.direction, work).narrow(), splat(radius));
}
