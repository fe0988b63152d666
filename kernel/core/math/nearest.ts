// Nearest points of segments and triangles.
import { anyAxis, cross, dot, lengthSquared, minus, plusScaled, scaled, transform, Vec3, zero } from './simd';

export function clamped(share: f32): f32 {
  return share > 0 ? min<f32>(share, 1) : 0;
}

/** The parameter, from 0 to 1, of the point of a segment that is nearest to the origin. */
function nearestShare(start: Vec3, edge: Vec3): f32 {
  return clamped(-dot(start, edge) / lengthSquared(edge));
}

export function nearestOnEdge(start: Vec3, edge: Vec3): Vec3 {
  return plusScaled(start, edge, nearestShare(start, edge));
}

/** The parameter of the point of a segment that is nearest to another segment, which starts at the origin. */
export function nearestShareToEdge(start: Vec3, edge: Vec3, other: Vec3): f32 {
  const normal = cross(edge, other);
  const share = clamped(dot(cross(other, start), normal) / lengthSquared(normal));
  const along = clamped(dot(plusScaled(start, edge, share), other) / lengthSquared(other));
  return nearestShare(plusScaled(start, other, -along), edge);
}

/** Barycentric weights of a triangle's point nearest to the origin. On an edge or vertex the others are exactly 0. */
export function nearestWeights(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  const ab = minus(b, a);
  const bc = minus(c, b);
  const ca = minus(a, c);
  const normal = cross(ab, bc);
  const ofA = dot(normal, cross(b, bc));
  const ofB = dot(normal, cross(c, ca));
  const ofC = dot(normal, cross(a, ab));
  if (ofA > 0 && ofB > 0 && ofC > 0) return scaled(f32x4(ofA, ofB, ofC, 0), 1 / (ofA + ofB + ofC));
  const s = nearestShare(a, ab);
  const t = nearestShare(b, bc);
  const u = nearestShare(c, ca);
  const toAB = ofC > 0 ? f32.MAX_VALUE : lengthSquared(plusScaled(a, ab, s));
  const toBC = ofA > 0 ? f32.MAX_VALUE : lengthSquared(plusScaled(b, bc, t));
  const toCA = ofB > 0 ? f32.MAX_VALUE : lengthSquared(plusScaled(c, ca, u));
  if (toAB <= toBC && toAB <= toCA) return f32x4(1 - s, s, 0, 0);
  return toBC <= toCA ? f32x4(0, 1 - t, t, 0) : f32x4(u, 0, 1 - u, 0);
}

export function isInterior(weights: Vec3): bool {
  return !anyAxis(v128.not(f32x4.gt(weights, zero())));
}

export function weighted(a: Vec3, b: Vec3, c: Vec3, weights: Vec3): Vec3 {
  return transform(a, b, c, weights);
}

export function midpoint(a: Vec3, b: Vec3): Vec3 {
  return plusScaled(a, minus(b, a), 0.5);
}
