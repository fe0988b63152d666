// A `v128` serves as one f32 vector (x, y, z and a spare lane), or as one scalar for each of four SIMD lanes.

export type Vec3 = v128;
export type Wide = v128;

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

export function zero(): v128 {
  return f32x4.splat(0);
}

export function plus(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function minus(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function times(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function over(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

/** a + b·c */
export function plusTimes(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(a, f32x4.mul(b, c));
}

/** a − b·c */
export function minusTimes(a: v128, b: v128, c: v128): v128 {
  return f32x4.sub(a, f32x4.mul(b, c));
}

export function scaled(a: v128, factor: f32): v128 {
  return f32x4.mul(a, f32x4.splat(factor));
}

export function plusScaled(a: v128, b: v128, factor: f32): v128 {
  return f32x4.add(a, scaled(b, factor));
}

export function xOf(a: v128): f32 {
  return f32x4.extract_lane(a, 0);
}

export function yOf(a: v128): f32 {
  return f32x4.extract_lane(a, 1);
}

export function zOf(a: v128): f32 {
  return f32x4.extract_lane(a, 2);
}

export function wOf(a: v128): f32 {
  return f32x4.extract_lane(a, 3);
}

export function withW(a: v128, w: f32): v128 {
  return f32x4.replace_lane(a, 3, w);
}

/** The vector with its spare lane cleared. */
export function xyz(a: v128): Vec3 {
  return v128.and(a, i32x4(-1, -1, -1, 0));
}

export function allX(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 0, 0, 0, 0);
}

export function allY(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 1, 1, 1);
}

export function allZ(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 2, 2, 2, 2);
}

export function allW(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 3, 3, 3, 3);
}

export function dot(a: Vec3, b: Vec3): f32 {
  const product = times(a, b);
  return xOf(product) + yOf(product) + zOf(product);
}

export function lengthSquared(a: Vec3): f32 {
  return dot(a, a);
}

export function length(a: Vec3): f32 {
  return sqrt(dot(a, a));
}

/** The unit vector; zero for zero. */
export function unit(a: Vec3): Vec3 {
  const size = length(a);
  return size > 0 ? over(a, splat(size)) : zero();
}

/** Some unit vector at right angles to this one. */
export function perpendicular(a: Vec3): Vec3 {
  return unit(cross(a, abs(xOf(a)) < abs(yOf(a)) ? f32x4(1, 0, 0, 0) : f32x4(0, 1, 0, 0)));
}

/** max(a, 0) in each lane. As an integer max it is one instruction on every platform. */
export function positive(a: v128): v128 {
  return i32x4.max_s(a, i32x4.splat(0));
}

/** max(a, b) in each lane, likewise. One of the two must not be negative. */
export function greater(a: v128, b: v128): v128 {
  return i32x4.max_s(a, b);
}

export function greatestLane(a: Wide): f32 {
  return max(max(xOf(a), yOf(a)), max(zOf(a), wOf(a)));
}

export function negated(a: v128): v128 {
  return f32x4.neg(a);
}

/** The component of a vector perpendicular to a unit direction. */
export function across(a: Vec3, direction: Vec3): Vec3 {
  return plusScaled(a, direction, -dot(a, direction));
}

export function withSignsOf(signs: v128, magnitudes: v128): v128 {
  return v128.or(magnitudes, v128.and(signs, i32x4.splat(i32.MIN_VALUE)));
}

export function yzx(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 2, 0, 3);
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return yzx(minus(times(a, yzx(b)), times(yzx(a), b)));
}

/** The matrix with these columns times a vector. */
export function transform(x: v128, y: v128, z: v128, vector: Vec3): v128 {
  return plusTimes(plusTimes(times(x, allX(vector)), y, allY(vector)), z, allZ(vector));
}

export function sumOfLanes(a: Wide): f32 {
  return xOf(a) + yOf(a) + zOf(a) + wOf(a);
}

/** Four dot products, of vectors given by component. */
export function dots(ax: Wide, ay: Wide, az: Wide, bx: Wide, by: Wide, bz: Wide): Wide {
  return plusTimes(plusTimes(times(ax, bx), ay, by), az, bz);
}

// Rows of the transpose of four vectors. The optimiser shares the inner shuffles between calls on the same four.

export function evens(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 2, 4, 6);
}

export function odds(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 1, 3, 5, 7);
}

export function firsts(a: v128, b: v128, c: v128, d: v128): v128 {
  return evens(evens(a, b), evens(c, d));
}

export function seconds(a: v128, b: v128, c: v128, d: v128): v128 {
  return evens(odds(a, b), odds(c, d));
}

export function thirds(a: v128, b: v128, c: v128, d: v128): v128 {
  return odds(evens(a, b), evens(c, d));
}

export function fourths(a: v128, b: v128, c: v128, d: v128): v128 {
  return odds(odds(a, b), odds(c, d));
}

/** Whether a comparison holds for x, y or z. On Arm, a `bitmask` takes several times as long. */
export function anyAxis(mask: v128): bool {
  return v128.any_true(xyz(mask));
}
