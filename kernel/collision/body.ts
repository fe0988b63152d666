import { firsts, minus, plus, plusScaled, seconds, splat, thirds, transform, Vec3, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { delist, enlist } from '../memory/collections';
import { world } from '../world';

/** A static body. A sphere, a capsule and a box are all a box-shaped core grown by a radius. */
@shared
@unmanaged
export class Body {
  /** The body's own axes, as unit vectors in the world. */
  @embed axisX: Vector;
  @embed axisY: Vector;
  @embed axisZ: Vector;
  @embed position: Vector;
  @embed halfExtents: Vector;
  radius: f64;
  friction: f64;
  restitution: f64;
  /** Everything below the body's own y = 0, whatever the core. */
  isPlane: bool;
  index: i32;
  serial: u32;

  // The above in f32, for queries: the rotation's columns and rows, the core's half extents and the bounds.
  columnX: Vec3;
  columnY: Vec3;
  columnZ: Vec3;
  rowX: Vec3;
  rowY: Vec3;
  rowZ: Vec3;
  core: Vec3;
  low: Vec3;
  high: Vec3;

  toLocal(vector: Vec3): Vec3 {
    return transform(this.rowX, this.rowY, this.rowZ, vector);
  }

  toWorld(vector: Vec3): Vec3 {
    return transform(this.columnX, this.columnY, this.columnZ, vector);
  }
}

export function addBody(): Body {
  const body = enlist(world.bodies);
  body.serial = ++world.serial;
  world.bodiesChanged = true;
  return body;
}

export function removeBody(body: Body): void {
  delist(world.bodies, body);
  world.bodiesChanged = true;
}

/** Bounds reach no further than this, so that their sums stay finite. */
const HORIZON: f32 = 1e37;

/** The lower bound of a box about a point, moved out by whatever rounding to f32 can have cost. */
export function lowBound(center: Vec3, reach: Vec3): Vec3 {
  const bound = minus(center, plusScaled(reach, plus(f32x4.abs(center), reach), 2 * f32.EPSILON));
  return f32x4.pmin(splat(HORIZON), f32x4.pmax(splat(-HORIZON), bound));
}

export function highBound(center: Vec3, reach: Vec3): Vec3 {
  return f32x4.neg(lowBound(f32x4.neg(center), reach));
}

/** Brings the f32 copies and the tree up to date. */
export function refreshBodies(): void {
  const tree = world.bodyTree;
  tree.clear();
  for (let i = 0; i < world.bodies.count; i++) {
    const body = world.bodies[i];
    const x = body.axisX.narrow();
    const y = body.axisY.narrow();
    const z = body.axisZ.narrow();
    body.columnX = x;
    body.columnY = y;
    body.columnZ = z;
    body.rowX = firsts(x, y, z, zero());
    body.rowY = seconds(x, y, z, zero());
    body.rowZ = thirds(x, y, z, zero());
    body.core = body.halfExtents.narrow();
    const turned = transform(f32x4.abs(x), f32x4.abs(y), f32x4.abs(z), body.core);
    const reach = body.isPlane ? splat(HORIZON) : plus(turned, splat(<f32>body.radius));
    body.low = lowBound(body.position.narrow(), reach);
    body.high = highBound(body.position.narrow(), reach);
    tree.add(body.low, body.high, changetype<usize>(body));
  }
  tree.build();
}
