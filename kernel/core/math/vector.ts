import { Vec3, zOf } from './simd';

/** An f64 vector in memory. Operations change it in place and return it. Most take x and y together, as one SIMD value. */
@unmanaged
export class Vector {
  x: f64;
  y: f64;
  z: f64;

  /** Static storage for a temporary; each call site gets its own. */
  @inline
  static scratch(): Vector {
    return scratch<Vector>();
  }

  get xy(): v128 {
    return v128.load(changetype<usize>(this));
  }

  private store(xy: v128, z: f64): Vector {
    v128.store(changetype<usize>(this), xy);
    this.z = z;
    return this;
  }

  set(x: f64, y: f64, z: f64): Vector {
    return this.store(f64x2.replace_lane(f64x2.splat(x), 1, y), z);
  }

  clear(): Vector {
    return this.store(f64x2.splat(0), 0);
  }

  copy(a: Vector): Vector {
    return this.store(a.xy, a.z);
  }

  setScaled(a: Vector, factor: f64): Vector {
    return this.store(bothScaled(a.xy, factor), a.z * factor);
  }

  setDifference(a: Vector, b: Vector): Vector {
    return this.store(f64x2.sub(a.xy, b.xy), a.z - b.z);
  }

  /** Becomes a·p + b·q. */
  setBlend(a: Vector, p: f64, b: Vector, q: f64): Vector {
    return this.store(f64x2.add(bothScaled(a.xy, p), bothScaled(b.xy, q)), a.z * p + b.z * q);
  }

  add(a: Vector): Vector {
    return this.store(f64x2.add(this.xy, a.xy), this.z + a.z);
  }

  subtract(a: Vector): Vector {
    return this.setDifference(this, a);
  }

  addScaled(a: Vector, factor: f64): Vector {
    return this.store(f64x2.add(this.xy, bothScaled(a.xy, factor)), this.z + a.z * factor);
  }

  /** Adds (a × b)·factor. */
  addCross(a: Vector, b: Vector, factor: f64): Vector {
    return this.set(
      this.x + (a.y * b.z - a.z * b.y) * factor,
      this.y + (a.z * b.x - a.x * b.z) * factor,
      this.z + (a.x * b.y - a.y * b.x) * factor,
    );
  }

  setCross(a: Vector, b: Vector): Vector {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  scale(factor: f64): Vector {
    return this.setScaled(this, factor);
  }

  dot(a: Vector): f64 {
    return sumOfProducts(this.xy, a.xy) + this.z * a.z;
  }

  /** The dot product with an f32 vector. */
  dotNarrow(a: Vec3): f64 {
    return sumOfProducts(this.xy, f64x2.promote_low_f32x4(a)) + this.z * zOf(a);
  }

  lengthSquared(): f64 {
    const xy = this.xy;
    const z = this.z;
    return sumOfProducts(xy, xy) + z * z;
  }

  length(): f64 {
    return sqrt(this.lengthSquared());
  }

  distanceTo(a: Vector): f64 {
    const xy = f64x2.sub(a.xy, this.xy);
    const z = a.z - this.z;
    return sqrt(sumOfProducts(xy, xy) + z * z);
  }

  /** Normalises in place, unless zero, and returns the previous length. */
  normalize(): f64 {
    const length = this.length();
    this.scale(length > 0 ? 1 / length : 0);
    return length;
  }

  /** Rounded to f32. */
  narrow(): Vec3 {
    return rounded(this.xy, this.z);
  }

  /** this − a, subtracted in f64 and then rounded to f32. */
  narrowFrom(a: Vector): Vec3 {
    return rounded(f64x2.sub(this.xy, a.xy), this.z - a.z);
  }

  widen(a: Vec3): Vector {
    return this.store(f64x2.promote_low_f32x4(a), zOf(a));
  }
}

function bothScaled(pair: v128, factor: f64): v128 {
  return f64x2.mul(pair, f64x2.splat(factor));
}

function sumOfProducts(a: v128, b: v128): f64 {
  const products = f64x2.mul(a, b);
  return f64x2.extract_lane(products, 0) + f64x2.extract_lane(products, 1);
}

function rounded(xy: v128, z: f64): Vec3 {
  return f32x4.replace_lane(f32x4.demote_f64x2_zero(xy), 2, <f32>z);
}
