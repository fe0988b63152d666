import { Vector } from '../../core/math/vector';
import { ray } from '../../geometry/exact/ray';
import { query } from './query';

/**
 * Where the ray first enters a solid that is made of convex pieces. One that starts inside must come out first, so it
 * does not hit the faces that the pieces turn to each other.
 */
@unmanaged
class Entry {
  /** Where it comes out, or 0. */
  clear: f64;
  /** Of the first entry after that so far, or else the query's limit. */
  distance: f64;
  @embed normal: Vector;
  /** −1 for none. */
  piece: i32;

  /** Entries up to the distance `passed` are left out, unless that is 0. */
  begin(passed: f64): void {
    this.clear = passed;
    this.forget();
  }

  /** Takes in a piece that the ray's line has pierced. Returns whether all the pieces have to be tried again. */
  take(piece: i32): bool {
    if (ray.leave <= this.clear) return false;
    const distance = max(ray.distance, 0);
    // A ray that starts on the surface is outside, and hits unless it is on its way out.
    const isOutside =
      this.clear > 0 ? ray.enter > this.clear : ray.distance + ray.leeway >= 0 && ray.distance > -ray.leave;
    if (!isOutside) {
      this.clear = ray.leave;
      this.forget();
    } else if (distance <= this.distance) {
      this.distance = distance;
      this.normal.copy(ray.normal);
      this.piece = piece;
    }
    return !isOutside;
  }

  private forget(): void {
    this.distance = query.distance;
    this.piece = -1;
  }
}

export const entry = scratch<Entry>();
