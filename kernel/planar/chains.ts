// Keeps points on their side of a chain, which has no thickness to tell them that by.
import { Tangent } from '../collision/surface';
import { Hold } from '../deformables/contact/holds';
import { dot, lengthSquared, minus, scaled, unit, Vec3, withW, wOf } from '../math/simd';
import { Records } from '../memory/collections';
import { Placement } from '../shapes/placement';
import { Mesh } from '../shapes/shape';
import { Solid } from '../shapes/solid';
import { rightOf } from './plane';

/**
 * The tangent to use in place of the one found, for a point that lies beside a link's neighbour. In a hollow joint that is
 * the link's own face, or the point would be behind it before it was over it. A face that could only be reached through
 * the neighbour is no use; the normal then runs along the neighbour, which marks it as a seam's.
 */
export function acrossJoint(chain: Placement, index: i32, link: Solid, point: Vec3, found: Tangent): Tangent {
  const mesh = changetype<Mesh>(chain.shape.mesh);
  const side = minus(link.b, link.a);
  const isAfter = dot(minus(point, link.b), side) > 0;
  if (!isAfter && dot(minus(point, link.a), side) >= 0) return found;
  const corner = isAfter ? link.b : link.a;
  const end = <i32>isAfter;
  const arm = minus(chain.locate(mesh.vertices[mesh.neighbors[2 * mesh.corners[3 * index + end] + end]]), corner);
  const line = minus(point, corner);
  if (!(dot(line, arm) > 0)) return found;
  const face = scaled(link.y, copysign<f32>(1, dot(rightOf(arm), line)) * (isAfter ? <f32>1 : -1));
  if (dot(face, arm) > 0 && dot(line, arm) <= lengthSquared(arm)) return withW(face, dot(face, line));
  return dot(face, found) < 0 ? unit(arm) : found;
}

/**
 * Whether a vertex has come to lie just behind a chain that held it from the other side. One that slides into a hollow
 * joint does, by its speed times the joint's angle. `nearest` is the tangent of a link, and `reach` how far holds are kept.
 */
export function isPressedThrough(nearest: Tangent, former: Records<Hold>, count: i32, reach: f32): bool {
  let isOpposed = false;
  for (let i = 0; i < count; i++) {
    const hold = former[i];
    const agreement: f32 = hold.a === hold.b ? dot(hold.plane, nearest) : 0;
    if (agreement > 0.5) return false;
    if (agreement < -0.5 && wOf(nearest) < reach / 2 - min<f32>(hold.height, 0)) isOpposed = true;
  }
  return isOpposed;
}

/** The tangent of the side of a link that faces away from a point. The point's height is negative. */
export function farSideOf(link: Solid, nearest: Tangent, point: Vec3): Tangent {
  const normal = scaled(link.y, -copysign<f32>(1, dot(link.y, nearest)));
  return withW(normal, dot(normal, minus(point, link.a)));
}
