// A deformable that is made through a body cannot be moved out of it: its parts would leave by different sides, and be
// stretched without bound. So those vertices are marked as embedded. Their contacts keep them from going deeper but undo
// no overlap, which does no work, and they come free when the motion takes them out.
//
// The first step with a body undoes no overlap with it, and only finds out which kind that is.

import { length, minus, Vec3, withW, wOf } from '../../core/math/simd';
import { ConvexKind } from '../../geometry/shapes/shape';
import { Collider } from '../../state/collider';
import { Deformable, leafOf } from '../../state/deformables/deformable';
import { FeaturePair } from '../../state/deformables/feature-pair';
import { Vertex } from '../../state/deformables/vertex';
import { world } from '../../state/world';
import { context, convex } from './context';

/** Steps for which a vertex stays marked after its last overlap. */
const MEMORY = 30;
/** The mark of a vertex whose overlap has yet to be judged. */
const SUSPECT = -1;
/** An overlap is slight, and always undone, or shallow, up to these shares of the deformable's size. */
const SLIGHT: f64 = 0.003;
const SHALLOW: f64 = 0.02;
/** Overlaps are undone if the box round their unit normals is smaller than a corner's or, unless shallow, nearly a point. */
const CORNER_SPREAD: f32 = 1.8;
const FLAT_SPREAD: f32 = 0.1;
const GENTLE_PUSH: f32 = 0.06;
/** In weights of a vertex. */
const GENTLE_FORCE: f64 = 10;

/** Whether the current contact, which overlaps by `depth` at these vertices, is to leave its overlap as it is. */
export function isEmbedded(a: Vertex, b: Vertex, c: Vertex, normal: Vec3, depth: f32): bool {
  if (convex.kind === ConvexKind.Plane || depth < context.clearance / 64) return false;
  const body = context.cloth;
  const isOld = isMarked(a) || isMarked(b) || isMarked(c);
  const isNew = changetype<Collider>(context.other).serial > body.newestKnown;
  if (!isOld && !isNew) return false;
  const isInside = depth > context.clearance;
  const mark = isOld ? body.stepsTaken + MEMORY : SUSPECT;
  for (let i = 0; i < 3; i++) {
    const vertex = i === 0 ? a : i === 1 ? b : c;
    if (isInside || !isOld || isMarked(vertex)) leafOf(body, vertex).embeddedUntil = mark;
  }
  if (!isNew) return true;
  const found = withW(normal, isInside ? depth : 0);
  body.lowOverlap = body.hasNewOverlap ? f32x4.min(body.lowOverlap, found) : found;
  body.highOverlap = body.hasNewOverlap ? f32x4.max(body.highOverlap, found) : found;
  body.hasNewOverlap = true;
  return true;
}

/**
 * The share of the usual push that parts two overlapping features of ropes or cloths. Those that are tangled, or have
 * overlapped since one was made, get little, because they keep the speed; and none if it takes force, because they may be unable to part.
 */
export function pushShareOf(pair: FeaturePair): f32 {
  const first = pair.first.stepsTaken;
  const second = pair.second.stepsTaken;
  if (min(first, second) === 0 || (pair.leafA.embeddedUntil > first && pair.leafD.embeddedUntil > second)) {
    pair.leafA.embeddedUntil = first + MEMORY;
    pair.leafD.embeddedUntil = second + MEMORY;
  } else if (!(pair.leafA.isTangled && pair.leafD.isTangled)) return 1;
  return length(pair.force) < GENTLE_FORCE * (world.gravity.length() + pair.first.size) ? GENTLE_PUSH : 0;
}

function isMarked(vertex: Vertex): bool {
  return leafOf(context.cloth, vertex).embeddedUntil > context.cloth.stepsTaken;
}

/** Call at the end of a step. */
export function judgeOverlaps(body: Deformable): void {
  const depth = wOf(body.highOverlap);
  const spread = length(minus(body.highOverlap, body.lowOverlap));
  const isThrough = depth > SLIGHT * body.size && spread > (depth < SHALLOW * body.size ? CORNER_SPREAD : FLAT_SPREAD);
  for (let i = 0; i < body.vertexCount && body.hasNewOverlap; i++) {
    const leaf = body.surfaceTree.leaves[i];
    if (leaf.embeddedUntil === SUSPECT) leaf.embeddedUntil = isThrough ? body.stepsTaken + MEMORY : 0;
  }
  body.hasNewOverlap = false;
  body.newestKnown = world.serial;
  body.stepsTaken++;
}
