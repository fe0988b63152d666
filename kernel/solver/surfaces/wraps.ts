import { length, minus, splat, times, unit, Vec3, wOf, xOf, yOf, zOf } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { supportPlaneAt } from '../../geometry/collision/support-plane';
import { ConvexKind, Hull } from '../../geometry/shapes/shape';
import { context, convex, driftAt } from './context';
import { addRopeContact } from './rope-contact';

// Straight edges would go over a pulley or a corner like the links of a chain, and catch at each vertex. So an edge that
// meets one is not pushed out: its length is that of the shortest way round, two tangents and an arc.

/** The sine of the least angle between the normals at an edge's ends that is worth an arc. */
const LEAST_TURN: f64 = 0.02;

/** The cylinder that a rope's centre line bends round, and the last path that was found over it. */
@unmanaged
class Wrap {
  @embed center: Vector;
  @embed axis: Vector;
  radius: f64;
  /** The normals where the path meets and leaves it, the angle between them, and the length of the first tangent. */
  @embed first: Vector;
  @embed last: Vector;
  angle: f64;
  lead: f64;
  trail: f64;

  /** Sets `out` to the path from a to b, unrolled along its first tangent, and returns its length. */
  unroll(a: Vec3, b: Vec3, out: Vector): f64 {
    this.lead = this.tangent(a, 1, this.first);
    this.trail = this.tangent(b, -1, this.last);
    this.angle = Math.atan2(out.setCross(this.first, this.last).dot(this.axis), this.first.dot(this.last));
    out.widen(minus(b, a));
    if (this.angle > 0) {
      out.setScaled(this.axis, out.dot(this.axis));
      out.addCross(this.axis, this.first, this.lead + this.radius * this.angle + this.trail);
    }
    return out.length();
  }

  /** Finds the normal where a tangent from the point touches, on one side, and returns the tangent's length. */
  private tangent(point: Vec3, side: f64, normal: Vector): f64 {
    const arm = Vector.scratch().widen(point).subtract(this.center);
    arm.addScaled(this.axis, -arm.dot(this.axis));
    const reach = sqrt(max(0, arm.lengthSquared() - this.radius * this.radius));
    normal
      .setScaled(arm, this.radius)
      .addCross(this.axis, arm, side * reach)
      .normalize();
    return reach;
  }
}

const wrap = scratch<Wrap>();

/**
 * Finds the axis from the support planes at an edge's ends, which both lie `depth` above it. Returns false unless that
 * is so, and the piece is too thick for the edge's chord to come out on its far side.
 */
function findAxis(from: i32): bool {
  const rope = context.cloth;
  const a = rope.vertices[from].position;
  const b = rope.vertices[from + 1].position;
  const before = rope.supportPlanes[from];
  const after = rope.supportPlanes[from + 1];
  const kind = convex.kind;
  const core = convex.core;
  const hasCorners =
    kind === ConvexKind.Box || (kind === ConvexKind.Polygon && changetype<Hull>(convex.hull).faceCount === 4);
  if (!hasCorners && kind > ConvexKind.Cylinder) return false;
  const depth = convex.radius + (kind === ConvexKind.Cylinder ? xOf(core) : 0);
  wrap.radius = depth + rope.clearance;
  const thickness = wrap.radius + (hasCorners ? min(xOf(core), min(yOf(core), zOf(core))) : 0);
  if (thickness < 0.55 * max(length(minus(b, a)), xOf(rope.edgeBatches[from].rest))) return false;

  const first = wrap.first.widen(before);
  const last = wrap.last.widen(after);
  const sine = wrap.axis.setCross(first, last).normalize();
  if (sine < LEAST_TURN || min(wOf(before), wOf(after)) <= 0) return false;
  const center = wrap.center.widen(a).addScaled(first, -wOf(before) - depth);
  const height = last.dotNarrow(b) - last.dot(center) - wOf(after) - depth;
  center.addCross(wrap.axis, first, height / sine);
  if (kind === ConvexKind.Cylinder) return abs(wrap.axis.dotNarrow(convex.y)) > 0.9999;
  return !hasCorners || wOf(supportPlaneAt(convex, center.narrow())) + depth < 0.1 * rope.clearance;
}

/** Returns whether a rope's edge can bend round the current piece. If so, it needs no contact with it. */
export function wrapEdge(from: i32): bool {
  const rope = context.cloth;
  const isLimp = xOf(rope.edgeBatches[from].bend) + xOf(rope.edgeBatches[from + 1].bend) === 0;
  if (!isLimp || !findAxis(from) || !context.stops(wrap.first.narrow(), 0)) return false;
  if (!context.gathers) return true;

  const a = rope.vertices[from];
  const b = rope.vertices[from + 1];
  const path = Vector.scratch();
  const now = wrap.unroll(a.position, b.position, path);
  const h = splat(context.h);
  wrap.center.subtract(path.widen(times(driftAt(wrap.center.narrow()), h)));
  wrap.unroll(a.predicted(h), b.predicted(h), path);
  const node = rope.nodes[from];
  if (!(wrap.angle > 0) || node.wrapAngle > 0) return true;

  node.wrapAngle = wrap.angle;
  node.wrapLength = now;
  node.wrapPath.copy(path);
  node.wrapTurn.set(0, 0, 0, 1).turn(wrap.axis, -wrap.angle);
  const contact = addRopeContact(from, 0.5, wrap.first.narrow(), 0);
  // A vertex right on the surface has a tangent of no length, but then it has a contact of its own.
  contact.lead = max(wrap.lead, 0.1 * wrap.radius);
  contact.trail = max(wrap.trail, 0.1 * wrap.radius);
  contact.press = max(0, xOf(rope.edgeBatches[from].pull) * wrap.angle);
  contact.isActive = contact.press > 0;
  contact.outward = unit(wrap.first.add(wrap.last).narrow());
  return true;
}
