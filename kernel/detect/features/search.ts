// Finds the feature pairs of a deformable with itself and its neighbours, by walking their trees together.

import { copyRecord, List, Pool, Records, Span } from '../../core/collections';
import {
  cross,
  dots,
  firsts,
  lengthSquared,
  minus,
  negated,
  perpendicular,
  plus,
  plusTimes,
  positive,
  scaled,
  seconds,
  splat,
  thirds,
  times,
  transform,
  Vec3,
  wOf,
  zero,
} from '../../core/math/simd';
import { inverses } from '../../core/math/wide';
import { inParallel } from '../../core/parallel';
import { space } from '../../core/plane';
import { boxesOverlap } from '../../geometry/bounds';
import { Node } from '../../geometry/tree';
import { Deformable } from '../../state/deformables/deformable';
import { isHealing } from '../../state/deformables/elements';
import { FeaturePair } from '../../state/deformables/feature-pair';
import { Leaf, Slabs, Spread, slabsOverlap } from '../../state/deformables/surface-tree';
import { admitPairs, dropFeaturePairs, keepPairs, tryFeaturePair } from './list';
import { pairWithSides } from './planar';
import { findTangles } from './tangles';

/** A connected piece whose unit normals span no more than this cannot touch itself (Volino and Magnenat-Thalmann 1994). */
const FLAT: f32 = 1.3;

@unmanaged
class Walk {
  /** The offset from the right deformable's frame to the left one's, and its bounds until the next refit. */
  offset: Vec3;
  low: Vec3;
  high: Vec3;
  drift: Vec3;
  left: Deformable;
  right: Deformable;
  /** The caller's table of dropped pairs, and its lists for each part of the left tree: the new pairs, and the two numbers of leaves that may cross. */
  sideTable: List<FeaturePair | null>;
  found: Records<Pool<FeaturePair>>;
  suspects: Records<List<u64>>;
  /** The part in hand, and the pairs that this thread has admitted. */
  part: i32;
  admitted: i32;
  /** Each vertex's path along the axes of the star that the search is at. */
  leftSlabs: Records<Slabs>;
  rightSlabs: Records<Slabs>;
  /** The left star whose slabs are those along its own axes, or −1. */
  projected: i32;
}

/** Each thread's own copy of what was asked. */
export const walk = scratch<Walk>();

/** A large tree is searched in parts. They do not depend on the threads, so neither does the order of the pairs. */
const LEVELS = 5;
/** In nodes. */
const LARGE_TREE = 2000;

/** Finds the feature pairs of the leaves that have been refitted. With `keepsOthers`, the other pairs are kept. */
export function findFeaturePairs(body: Deformable, keepsOthers: bool): void {
  const surfaceTree = body.surfaceTree;
  const request = scratch<Walk>();
  request.sideTable = dropFeaturePairs(body, keepsOthers);
  // Two lists for each part. A pool and a list have the same layout, and new memory is zero.
  const lists = scratch<Pool<List<u64>>>();
  lists.resize(2 << LEVELS);
  request.suspects = changetype<Records<List<u64>>>(lists.data);
  request.found = changetype<Records<Pool<FeaturePair>>>(lists[1 << LEVELS]);
  request.left = body;
  const levels = surfaceTree.bvh.nodes.count < LARGE_TREE ? 0 : LEVELS;
  for (let i = body.selfCollision && !isHealing(body) ? -1 : 0; i < surfaceTree.neighbors.count; i++) {
    const other = i < 0 ? body : surfaceTree.neighbors[i];
    request.right = other;
    request.offset = body.origin.narrowFrom(other.origin);
    request.drift = body.drift.narrowFrom(other.drift);
    const move = scaled(request.drift, surfaceTree.horizon - surfaceTree.age);
    request.low = plus(request.offset, f32x4.min(move, zero()));
    request.high = plus(request.offset, f32x4.max(move, zero()));
    inParallel(searchParts, 1 << levels, 2, request, 0, levels);
    for (let part = 0; part < 1 << levels; part++) {
      keepPairs(surfaceTree.featurePairs, request.found[part]);
      const suspects = request.suspects[part];
      for (let k = 0; k < suspects.count; k++)
        findTangles(body, <i32>(suspects[k] >> 32), other, <i32>suspects[k], request.offset);
    }
  }
}

/** A part is a subtree, `levels` down, and the bits of its number are the turns that lead there. Only it writes its leaves' axes. */
function searchParts(start: i32, end: i32, request: Walk, _h: f64, levels: i32): f64 {
  copyRecord(walk, request);
  const nodes = walk.left.surfaceTree.bvh.nodes;
  const slabs = scratch<Pool<Slabs>>();
  slabs.resize(walk.left.vertexCount + walk.right.vertexCount);
  walk.leftSlabs = changetype<Records<Slabs>>(slabs.data);
  walk.rightSlabs = changetype<Records<Slabs>>(slabs[walk.left.vertexCount]);
  for (let part = start; part < end; part++) {
    walk.part = part;
    walk.found[part].count = walk.suspects[part].count = 0;
    let node = 0;
    let level = levels;
    while (level > 0 && !nodes[node].item) node = (part >> --level) & 1 ? nodes[node + 1].skip : node + 1;
    // A leaf that comes early belongs to the first of the parts that lead to it.
    if (part % (1 << level) === 0) visitPairs(node);
    admitPairs();
  }
  return 0;
}

/** Pairs of nodes whose boxes overlap, two entries to each. */
const stack = scratch<List<i32>>();

/** Each turn tests two children against two. Which overlap is anyone's guess, so those are stacked with no branch. */
function visitPairs(root: i32): void {
  const lefts = changetype<Records<Node>>(walk.left.surfaceTree.bvh.nodes.data);
  const rights = changetype<Records<Node>>(walk.right.surfaceTree.bvh.nodes.data);
  const leftSpreads = walk.left.surfaceTree.spreads;
  const rightSpreads = walk.right.surfaceTree.spreads;
  const isSelf = walk.left === walk.right;
  // A turn goes down a level in one tree at least, and adds at most three pairs.
  stack.reserve(4 * (walk.left.surfaceTree.bvh.nodes.count + walk.right.surfaceTree.bvh.nodes.count) + 8);
  const entries = changetype<Span<i32>>(stack.data);
  entries[0] = root;
  entries[1] = 0;
  walk.projected = -1;
  for (let top = 2; top > 0; ) {
    top -= 2;
    const i = entries[top];
    const j = entries[top + 1];
    if (isSelf && isFlat(leftSpreads[i], leftSpreads[j])) continue;
    // A part's node waits while the right one is far larger.
    const splitsLeft =
      <i32>(lefts[i].item === 0) & (<i32>(root === 0) | <i32>(2 * (lefts[i].skip - i) > rights[j].skip - j));
    const splitsRight = <i32>(rights[j].item === 0);
    if (!(splitsLeft | splitsRight)) {
      if (!isSelf || i !== j) pairLeaves(<i32>lefts[i].item - 1, <i32>rights[j].item - 1);
      continue;
    }
    // A node that is not split stands for both of its own children.
    const a = i + splitsLeft;
    const b = select(lefts[a].skip, i, splitsLeft);
    const c = j + splitsRight;
    const d = select(rights[c].skip, j, splitsRight);
    const ac = apart(lefts[a], rights[c]);
    const ad = apart(lefts[a], rights[d]);
    const bc = apart(lefts[b], rights[c]);
    const bd = apart(lefts[b], rights[d]);
    const misses = i32x4.bitmask(
      v128.or(v128.or(firsts(ac, ad, bc, bd), seconds(ac, ad, bc, bd)), thirds(ac, ad, bc, bd)),
    );
    const refitted =
      (<i32>leftSpreads[a].isRefitted * 3) |
      (<i32>leftSpreads[b].isRefitted * 12) |
      (<i32>rightSpreads[c].isRefitted * 5) |
      (<i32>rightSpreads[d].isRefitted * 10);
    const hits = refitted & ~misses;
    // Within one tree each pair is met once, with the earlier leaf on the left.
    const afterC = select(rights[c].skip, i32.MAX_VALUE, isSelf);
    top = stackIf(hits & <i32>(a < afterC), entries, top, a, c);
    top = stackIf((hits >> 1) & splitsRight, entries, top, a, d);
    top = stackIf((hits >> 2) & splitsLeft & <i32>(b < afterC), entries, top, b, c);
    top = stackIf((hits >> 3) & splitsLeft & splitsRight, entries, top, b, d);
  }
}

/** The axes along which the boxes do not overlap. */
function apart(left: Node, right: Node): v128 {
  return v128.or(f32x4.gt(plus(left.low, walk.low), right.high), f32x4.gt(right.low, plus(left.high, walk.high)));
}

/** Keeps the pair if the lowest bit is set, and returns the new top. */
function stackIf(bits: i32, entries: Span<i32>, top: i32, i: i32, j: i32): i32 {
  entries[top] = i;
  entries[top + 1] = j;
  return top + 2 * (bits & 1);
}

/** @inline */
function isFlat(a: Spread, b: Spread): bool {
  const span = minus(f32x4.max(a.highNormal, b.highNormal), f32x4.min(a.lowNormal, b.lowNormal));
  return (
    lengthSquared(positive(span)) < FLAT * FLAT &&
    wOf(span) === 0 &&
    boxesOverlap(a.restLow, a.restHigh, b.restLow, b.restHigh)
  );
}

/**
 * Boxes along the world's axes fit a slanted, moving surface badly. So two stars are compared along the first one's own
 * axes, in a frame that moves with it.
 */
function pairLeaves(i: i32, j: i32): void {
  const left = walk.left;
  const right = walk.right;
  const frame = left.surfaceTree.leaves[i];
  const origin = left.vertices[i];
  const own = scratch<Slabs>();
  const lefts = walk.leftSlabs;
  const rights = walk.rightSlabs;
  if (!frame.hasAxes) fitAxes(left, i);
  if (walk.projected !== i) projectStar(left, i, frame, origin.position, origin.velocity, lefts, own);
  walk.projected = i;
  const other = projectStar(
    right,
    j,
    frame,
    plus(origin.position, walk.offset),
    plus(origin.velocity, walk.drift),
    rights,
    scratch<Slabs>(),
  );
  if (!other.meets(own.low, own.high)) return;
  if (left.surfaceTree.seeksTangles && right.surfaceTree.seeksTangles) {
    // Stars that cross overlap even without their room.
    const room = splat(
      frame.scale * left.surfaceTree.room + right.surfaceTree.leaves[j].scale * right.surfaceTree.room,
    );
    if (other.meets(plus(own.low, room), minus(own.high, room))) walk.suspects[walk.part].push(((<u64>i) << 32) | j);
  }
  if (space.isPlanar) {
    pairWithSides(left, i, lefts, right, j, rights[j]);
    pairWithSides(right, j, rights, left, i, lefts[i]);
    return;
  }

  if (rights[j].meets(own.low, own.high)) pairWithTriangles(left, i, lefts, right, j, rights[j]);
  if (lefts[i].meets(other.low, other.high)) pairWithTriangles(right, j, rights, left, i, lefts[i]);
  for (let e = left.firstEdge[i]; e < left.firstEdge[i + 1]; e++) {
    const b = left.edgeEnds[e];
    const low = f32x4.min(lefts[i].low, lefts[b].low);
    const high = f32x4.max(lefts[i].high, lefts[b].high);
    if (b === i || (left === right && b === j) || !other.meets(low, high)) continue;
    for (let f = right.firstEdge[j]; f < right.firstEdge[j + 1]; f++) {
      const d = right.edgeEnds[f];
      if (d === j || (left === right && (b === d || d === i))) continue;
      const start = rights[j];
      const end = rights[d];
      if (slabsOverlap(low, high, f32x4.min(start.low, end.low), f32x4.max(start.high, end.high)))
        tryFeaturePair(left, right, i, b, j, d, true);
    }
  }
}

/** Sets the slabs of each of a star's vertices round its path until the next refit, and returns their union in `all`. */
function projectStar(
  body: Deformable,
  owner: i32,
  frame: Leaf,
  origin: Vec3,
  drift: Vec3,
  slabs: Records<Slabs>,
  all: Slabs,
): Slabs {
  const tree = body.surfaceTree;
  const time = splat(tree.horizon - tree.age);
  let low = splat(f32.MAX_VALUE);
  let high = negated(low);
  for (let e = body.firstEdge[owner], last = body.firstEdge[owner + 1], index = owner; ; index = body.edgeEnds[e++]) {
    const vertex = body.vertices[index];

    const now = transform(frame.axesX, frame.axesY, frame.axesZ, minus(vertex.position, origin));
    const later = plusTimes(now, transform(frame.axesX, frame.axesY, frame.axesZ, minus(vertex.velocity, drift)), time);
    const room = splat(tree.leaves[index].scale * tree.room);
    const least = minus(f32x4.min(now, later), room);
    const most = plus(f32x4.max(now, later), room);
    slabs[index].low = least;
    slabs[index].high = most;
    low = f32x4.min(low, least);
    high = f32x4.max(high, most);
    if (e === last) break;
  }
  all.low = low;
  all.high = high;
  return all;
}

/** Tries a vertex against the triangles that `owner` owns. */
function pairWithTriangles(
  first: Deformable,
  owner: i32,
  slabs: Records<Slabs>,
  second: Deformable,
  vertex: i32,
  path: Slabs,
): void {
  for (let t = first.firstTriangle[owner]; t < first.firstTriangle[owner + 1]; t++) {
    const b = first.triangles[t].b;
    const c = first.triangles[t].c;
    if (b === owner || (first === second && (b === vertex || c === vertex))) continue;
    const low = f32x4.min(slabs[owner].low, f32x4.min(slabs[b].low, slabs[c].low));
    const high = f32x4.max(slabs[owner].high, f32x4.max(slabs[b].high, slabs[c].high));
    if (path.meets(low, high)) tryFeaturePair(first, second, owner, b, c, vertex, false);
  }
}

/** Any axes would be right. One of no length separates nothing. */
function fitAxes(body: Deformable, owner: i32): void {
  const own = body.surfaceTree.leaves[owner];
  const facing = own.axesX;
  own.hasAxes = true;
  const axes = scratch<Span<Vec3>>(4 * 16);
  const first = body.firstEdge[owner];
  const count = body.firstEdge[owner + 1] - first;
  // For a rope or a polygon's side, `facing` runs along it.
  const normal = lengthSquared(facing) > 0 ? facing : f32x4(0, 1, 0, 0);
  axes[3] = normal;
  for (let k = 0; k < 3; k++) {
    const edge =
      k < count
        ? minus(body.vertices[body.edgeEnds[first + k]].position, body.vertices[owner].position)
        : k
          ? axes[k - 1]
          : zero();
    const axis = cross(normal, edge);
    axes[k] = lengthSquared(axis) > 1e-4 * lengthSquared(edge) ? axis : perpendicular(normal);
  }
  const x = firsts(axes[0], axes[1], axes[2], axes[3]);
  const y = seconds(axes[0], axes[1], axes[2], axes[3]);
  const z = thirds(axes[0], axes[1], axes[2], axes[3]);
  const scale = inverses(f32x4.sqrt(dots(x, y, z, x, y, z)));
  own.axesX = times(x, scale);
  own.axesY = times(y, scale);
  own.axesZ = times(z, scale);
}
