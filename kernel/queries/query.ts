import { Deformable } from '../deformables/deformable';
import { Rotation } from '../math/rotation';
import { Vec3 } from '../math/simd';
import { Vector } from '../math/vector';
import { List } from '../memory/collections';
import { Particle } from '../particles/particle';
import { Body } from '../rigid/body';

/** A question about the world's bodies and balls, and its answer. */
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
  /** Of a rope or cloth, the caller's vertex that is nearest to the hit. */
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

  wantsDeformable(body: Deformable): bool {
    return (body.group & this.mask) !== 0 && body.ignoredBy !== this.stamp;
  }

  wantsBody(body: Body): bool {
    return (body.group & this.mask) !== 0 && body.ignoredBy !== this.stamp && (this.sensors || !body.sensor);
  }

  wantsParticle(particle: Particle): bool {
    return particle.isBall && (particle.group & this.mask) !== 0 && particle.ignoredBy !== this.stamp;
  }
}

export const query = changetype<Query>(memory.data(offsetof<Query>(), 16));

/** The record in which to ask the next question. */
export function beginQuery(): Query {
  query.stamp++;
  query.target = 0;
  return query;
}
