import { allW, minus, minusTimes, plusTimes, Vec3, Wide, wOf } from '../../core/math/simd';

@unmanaged
export class Vertex {
  /** In the body's frame. The spare lane holds the inverse mass, in units of the body's mean vertex mass. */
  position: Vec3;
  /** The mean over the last substep, in the body's frame. The spare lane is 0. */
  velocity: Vec3;

  /** The position after a time `h`, given in every lane. The spare lane keeps the inverse mass. */
  predicted(h: v128): Vec3 {
    return plusTimes(this.position, this.velocity, h);
  }

  push(change: Vec3): void {
    this.velocity = f32x4.add(this.velocity, change);
  }

  get inverseInertia(): f32 {
    return wOf(this.position);
  }
}

/** The vector from one vertex to another after a time, with the sum of their inverse masses in the spare lane. */
export function spanOf(from: Vertex, to: Vertex, h: Wide): Vec3 {
  return plusTimes(plusTimes(to.position, from.position, f32x4(-1, -1, -1, 1)), minus(to.velocity, from.velocity), h);
}

/** Applies an impulse to `from`, and its opposite to `to`. */
export function drawTogether(from: Vertex, to: Vertex, impulse: Vec3): void {
  from.velocity = plusTimes(from.velocity, impulse, allW(from.position));
  to.velocity = minusTimes(to.velocity, impulse, allW(to.position));
}

export const CHUNK_SIZE = 32;

/** The bounds of a run of vertices over a substep, with room for their edges. */
@unmanaged
export class Chunk {
  low: Vec3;
  high: Vec3;
  /** The furthest that any of the vertices moves. */
  travel: f32;
  isNear: bool;
}
