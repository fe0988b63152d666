import { Span } from '../core/collections';
import { plus, scaled, Vec3 } from '../core/math/simd';

/** A number for each side of a cell. Sides 0 to 2 face −x, −y and −z, and sides 4 to 6 the other way. */
@unmanaged
export class FaceValues {
  low: Vec3;
  high: Vec3;

  get sides(): Span<f32> {
    return changetype<Span<f32>>(this);
  }

  @inline
  get mean(): Vec3 {
    return scaled(plus(this.low, this.high), 0.5);
  }

  addToBoth(vector: Vec3): void {
    this.low = plus(this.low, vector);
    this.high = plus(this.high, vector);
  }
}
