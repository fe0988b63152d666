// Keeps particles on their side of a chain, which has no thickness to tell them that by.
import { Tangent } from '../collision/surface';
import { dot, lengthSquared, minus, scaled, unit, Vec3, withW } from '../math/simd';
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
