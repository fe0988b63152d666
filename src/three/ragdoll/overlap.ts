import { Matrix4, Vector3 } from 'three';

/** Hulls that this many steps cannot tell apart are all but touching. */
const MOST_STEPS = 32;

const toA = /* @__PURE__ */ new Matrix4();
const toB = /* @__PURE__ */ new Matrix4();
const gap = /* @__PURE__ */ new Vector3();
const way = /* @__PURE__ */ new Vector3();
const corner = /* @__PURE__ */ new Vector3();

interface Hull {
  readonly points: readonly Vector3[];
  readonly reach: number;
}

/** The point that lies farthest in a direction. */
export function supportOf(points: readonly Vector3[], direction: Vector3): Vector3 {
  let best = 0;
  let most = -Infinity;
  for (let i = 0; i < points.length; i++) {
    const height = points[i].dot(direction);
    if (height <= most) continue;
    most = height;
    best = i;
  }
  return points[best];
}

/** Whether two hulls in these poses touch, by Gilbert's descent towards the origin within their Minkowski difference. */
export function touch(a: Hull, poseA: Matrix4, b: Hull, poseB: Matrix4): boolean {
  if (gap.setFromMatrixPosition(poseA).distanceTo(way.setFromMatrixPosition(poseB)) > a.reach + b.reach) return false;
  toB.copy(toA.copy(poseA).invert().multiply(poseB)).invert();
  gap.copy(b.points[0]).applyMatrix4(toA).sub(a.points[0]);
  for (let step = 0; step < MOST_STEPS; step++) {
    const nearest = supportOf(b.points, way.copy(gap).negate().transformDirection(toB));
    corner.copy(nearest).applyMatrix4(toA).sub(supportOf(a.points, gap));
    if (corner.dot(gap) > 0) return false;
    gap.addScaledVector(corner.sub(gap), -gap.dot(corner) / corner.lengthSq() || 0);
  }
  return true;
}
