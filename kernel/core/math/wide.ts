// Four vectors or matrices in memory, one to a SIMD lane. Operations change them in place and return them.

import {
  allX,
  allY,
  allZ,
  dots,
  firsts,
  minus,
  minusTimes,
  over,
  plus,
  plusTimes,
  scaled,
  seconds,
  splat,
  thirds,
  times,
  Vec3,
  Wide,
  xOf,
  yOf,
  zero,
  zOf,
} from './simd';

@unmanaged
export class WideVector {
  x: Wide;
  y: Wide;
  z: Wide;

  @inline
  static scratch(): WideVector {
    return scratch<WideVector>();
  }

  set(x: Wide, y: Wide, z: Wide): WideVector {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  clear(): WideVector {
    return this.set(zero(), zero(), zero());
  }

  copy(a: WideVector): WideVector {
    return this.set(a.x, a.y, a.z);
  }

  /** Becomes the same vector four times. */
  fill(a: Vec3): WideVector {
    return this.set(allX(a), allY(a), allZ(a));
  }

  gather(a: Vec3, b: Vec3, c: Vec3, d: Vec3): WideVector {
    return this.set(firsts(a, b, c, d), seconds(a, b, c, d), thirds(a, b, c, d));
  }

  /** The vector in one lane, with w = 0. */
  lane(index: i32): Vec3 {
    const at = changetype<usize>(this) + <usize>index * 4;
    return f32x4(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32), 0);
  }

  setLane(index: i32, a: Vec3): void {
    const at = changetype<usize>(this) + <usize>index * 4;
    store<f32>(at, xOf(a));
    store<f32>(at, yOf(a), 16);
    store<f32>(at, zOf(a), 32);
  }

  setScaled(a: WideVector, factor: Wide): WideVector {
    return this.set(times(a.x, factor), times(a.y, factor), times(a.z, factor));
  }

  setDifference(a: WideVector, b: WideVector): WideVector {
    return this.set(minus(a.x, b.x), minus(a.y, b.y), minus(a.z, b.z));
  }

  setCross(a: WideVector, b: WideVector): WideVector {
    return this.set(crossed(a.y, a.z, b.y, b.z), crossed(a.z, a.x, b.z, b.x), crossed(a.x, a.y, b.x, b.y));
  }

  add(a: WideVector): WideVector {
    return this.set(plus(this.x, a.x), plus(this.y, a.y), plus(this.z, a.z));
  }

  addScaled(a: WideVector, factor: Wide): WideVector {
    return this.set(plusTimes(this.x, a.x, factor), plusTimes(this.y, a.y, factor), plusTimes(this.z, a.z, factor));
  }

  dot(a: WideVector): Wide {
    return dots(this.x, this.y, this.z, a.x, a.y, a.z);
  }

  dotWith(x: Wide, y: Wide, z: Wide): Wide {
    return dots(this.x, this.y, this.z, x, y, z);
  }
}

/** One component of a × b, from the components of a and b along the other two axes. */
export function crossed(aFirst: Wide, aSecond: Wide, bFirst: Wide, bSecond: Wide): Wide {
  return minusTimes(times(aFirst, bSecond), aSecond, bFirst);
}

@unmanaged
export class WideSymmetric {
  xx: Wide;
  xy: Wide;
  xz: Wide;
  yy: Wide;
  yz: Wide;
  zz: Wide;

  /** Whether it is a multiple of the identity in every lane. */
  get isIsotropic(): bool {
    const unequal = v128.or(f32x4.ne(this.xx, this.yy), f32x4.ne(this.xx, this.zz));
    return !v128.any_true(v128.or(v128.or(this.xy, this.xz), v128.or(this.yz, unequal)));
  }

  /** Becomes R·this·Rᵀ. */
  rotate(by: WideRotation): void {
    const x = this.times(by.x, WideVector.scratch());
    const y = this.times(by.y, WideVector.scratch());
    this.zz = this.times(by.z, WideVector.scratch()).dot(by.z);
    this.xx = x.dot(by.x);
    this.xy = x.dot(by.y);
    this.xz = x.dot(by.z);
    this.yy = y.dot(by.y);
    this.yz = y.dot(by.z);
  }

  times(v: WideVector, out: WideVector): WideVector {
    const x = v.x;
    const y = v.y;
    const z = v.z;
    const xy = this.xy;
    const xz = this.xz;
    const yz = this.yz;
    return out.set(dots(this.xx, xy, xz, x, y, z), dots(xy, this.yy, yz, x, y, z), dots(xz, yz, this.zz, x, y, z));
  }
}

/** A rotation matrix, by rows. */
@unmanaged
export class WideRotation {
  @embed x: WideVector;
  @embed y: WideVector;
  @embed z: WideVector;

  /** By Cayley's formula, from twice the Gibbs vector. For a small turn that is the rotation vector. */
  setTurn(turn: WideVector): void {
    const x = turn.x;
    const y = turn.y;
    const z = turn.z;
    const quarter = scaled(dots(x, y, z, x, y, z), 0.25);
    const scale = over(splat(1), plus(splat(1), quarter));
    const cosine = times(minus(splat(1), quarter), scale);
    const u = times(x, scale);
    const v = times(y, scale);
    const w = times(z, scale);
    const xy = times(scaled(x, 0.5), v);
    const xz = times(scaled(x, 0.5), w);
    const yz = times(scaled(y, 0.5), w);
    this.x.set(plusTimes(cosine, scaled(x, 0.5), u), minus(xy, w), plus(xz, v));
    this.y.set(plus(xy, w), plusTimes(cosine, scaled(y, 0.5), v), minus(yz, u));
    this.z.set(minus(xz, v), plus(yz, u), plusTimes(cosine, scaled(z, 0.5), w));
  }

  /** Turns a vector in place. `undo` is the inverse. */
  apply(vector: WideVector): void {
    const x = vector.x;
    const y = vector.y;
    const z = vector.z;
    vector.set(this.x.dotWith(x, y, z), this.y.dotWith(x, y, z), this.z.dotWith(x, y, z));
  }

  undo(vector: WideVector): void {
    const x = vector.x;
    const y = vector.y;
    const z = vector.z;
    vector.set(
      dots(this.x.x, this.y.x, this.z.x, x, y, z),
      dots(this.x.y, this.y.y, this.z.y, x, y, z),
      dots(this.x.z, this.y.z, this.z.z, x, y, z),
    );
  }
}

/** 1 / a, and 0 where a is not above 0. */
export function inverses(a: Wide): Wide {
  return v128.and(f32x4.div(f32x4.splat(1), a), f32x4.gt(a, zero()));
}

export function laneOf(wide: usize, index: i32): f32 {
  return load<f32>(wide + <usize>index * 4);
}
