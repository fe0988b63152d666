import { Vector } from './vector';

/** The square of a half angle up to which the series below are exact to rounding. */
const SMALL: f64 = 0.01;
/** The same bound for the first two terms of each series. */
const TINY: f64 = 5e-8;

/** An f64 unit quaternion in memory. Operations change it in place and return it. */
@unmanaged
export class Rotation {
  x: f64;
  y: f64;
  z: f64;
  w: f64;

  @inline
  static scratch(): Rotation {
    return scratch<Rotation>();
  }

  set(x: f64, y: f64, z: f64, w: f64): Rotation {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  copy(q: Rotation): Rotation {
    const from = changetype<usize>(q);
    v128.store(changetype<usize>(this), v128.load(from));
    v128.store(changetype<usize>(this), v128.load(from, 16), 16);
    return this;
  }

  setInverse(q: Rotation): Rotation {
    return this.set(-q.x, -q.y, -q.z, q.w);
  }

  /** Becomes `b` followed by `a`. */
  setProduct(a: Rotation, b: Rotation): Rotation {
    return this.set(
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    );
  }

  apply(v: Vector, out: Vector): Vector {
    return this.rotate(v, this.w, out);
  }

  undo(v: Vector, out: Vector): Vector {
    return this.rotate(v, -this.w, out);
  }

  private rotate(v: Vector, w: f64, out: Vector): Vector {
    const x = 2 * (this.y * v.z - this.z * v.y);
    const y = 2 * (this.z * v.x - this.x * v.z);
    const z = 2 * (this.x * v.y - this.y * v.x);
    return out.set(
      v.x + w * x + this.y * z - this.z * y,
      v.y + w * y + this.z * x - this.x * z,
      v.z + w * z + this.x * y - this.y * x,
    );
  }

  /** Integrates a constant world-space angular velocity over a time, exactly. */
  turn(spin: Vector, time: f64): Rotation {
    let half = time / 2;
    let square = spin.lengthSquared() * half * half;
    if (square < TINY) return this.turnBy(spin, half * (1 - square * (1.0 / 6)), 1 - square / 2);
    const isLarge = square > SMALL;
    let doublings = 0;
    for (; square > SMALL && doublings < 200; doublings++) square /= 4;
    let cosine = 1 - square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720 - square * (1.0 / 40320))));
    half *= 1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040 - square * (1.0 / 362880))));
    for (; doublings > 0; doublings--) {
      half *= cosine;
      cosine = 2 * cosine * cosine - 1;
    }
    // Each angle doubling also doubles the rounding error, so renormalise.
    const size = isLarge ? sqrt(cosine * cosine + spin.lengthSquared() * half * half) : 1;
    return this.turnBy(spin, half / size, cosine / size);
  }

  /** Premultiplies by the quaternion (spin · factor, w). @inline */
  private turnBy(spin: Vector, factor: f64, w: f64): Rotation {
    const x = spin.x * factor;
    const y = spin.y * factor;
    const z = spin.z * factor;
    // One Newton step renormalises. It uses the old length, so it need not wait for the product.
    const rescale = 1.5 - (this.x * this.x + this.y * this.y + (this.z * this.z + this.w * this.w)) / 2;
    return this.set(
      (w * this.x + x * this.w + (y * this.z - z * this.y)) * rescale,
      (w * this.y + y * this.w + (z * this.x - x * this.z)) * rescale,
      (w * this.z + z * this.w + (x * this.y - y * this.x)) * rescale,
      (w * this.w - x * this.x - (y * this.y + z * this.z)) * rescale,
    );
  }

  /** The rotation vector: axis times angle, by the shorter way round. */
  toTurn(out: Vector): Vector {
    const sine = out.set(this.x, this.y, this.z).normalize();
    return out.scale(copysign(2 * Math.atan2(sine, abs(this.w)), this.w));
  }
}
