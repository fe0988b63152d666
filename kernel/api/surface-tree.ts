import { List, Pool, Records, strideOf } from '../core/collections';
import { allocate, create, release } from '../core/heap';
import { length, minus, plus, splat } from '../core/math/simd';
import { wakeSurroundings } from '../detect/deformables';
import { Tree } from '../geometry/tree';
import { Body } from '../state/body';
import { Deformable } from '../state/deformables/deformable';
import { FeaturePair } from '../state/deformables/feature-pair';
import { Leaf, Spread, SurfaceTree } from '../state/deformables/surface-tree';

/** Beside an edge under this share of the mean, the skin and margin shrink, or each detail would pair with all its neighbours. */
const FINE_EDGE: f32 = 0.3;

/** Called once its vertices, edges and triangles are set. */
export function addSurfaceTree(body: Deformable): void {
  const surfaceTree = create<SurfaceTree>();
  surfaceTree.featurePairs = create<Pool<FeaturePair>>();
  surfaceTree.neighbors = create<List<Deformable>>();
  surfaceTree.bodies = create<List<Body>>();
  surfaceTree.bvh = Tree.create();
  body.surfaceTree = surfaceTree;
  const leaves = changetype<Records<Leaf>>(allocate(<u64>body.vertexCount * strideOf<Leaf>()));
  surfaceTree.leaves = leaves;
  const segment = <f32>(body.size / body.edgeCount);
  for (let i = 0; i < body.vertexCount; i++) {
    leaves[i].rest = body.isRope ? f32x4(<f32>i * segment, 0, 0, 0) : body.vertices[i].position;
    leaves[i].piece = i;
    leaves[i].scale = f32.MAX_VALUE;
  }
  let total: f64 = 0;
  for (let i = 0; i < body.vertexCount; i++) {
    let low = leaves[i].rest;
    let high = low;
    for (let e = body.firstEdge[i]; e < body.firstEdge[i + 1]; e++) {
      const end = leaves[body.edgeEnds[e]];
      const first = pieceOf(leaves, i);
      const second = pieceOf(leaves, body.edgeEnds[e]);
      leaves[max(first, second)].piece = min(first, second);
      leaves[i].isOnSurface = end.isOnSurface = true;
      const edge = length(minus(end.rest, leaves[i].rest));
      total += edge;
      end.scale = min(end.scale, edge);
      leaves[i].scale = min(leaves[i].scale, edge);
      low = f32x4.min(low, end.rest);
      high = f32x4.max(high, end.rest);
    }
    if (leaves[i].isOnSurface) surfaceTree.bvh.add(low, high, i + 1);
  }
  surfaceTree.cell = <f32>(total / body.edgeCount);
  for (let i = 0; i < body.vertexCount; i++) {
    leaves[i].piece = pieceOf(leaves, i);
    leaves[i].scale = min<f32>(leaves[i].scale / (FINE_EDGE * surfaceTree.cell), 1);
  }
  for (let t = 0; t < body.triangleCount; t++)
    leaves[body.triangles[t].b].face = leaves[body.triangles[t].c].face = t + 1;
  surfaceTree.bvh.build();
  surfaceTree.bvh.seal();
  const nodes = surfaceTree.bvh.nodes;
  surfaceTree.spreads = changetype<Records<Spread>>(allocate(<u64>nodes.count * strideOf<Spread>()));
  for (let i = 0; i < nodes.count; i++) {
    const room = splat(length(minus(nodes[i].high, nodes[i].low)) / 8);
    surfaceTree.spreads[i].restLow = minus(nodes[i].low, room);
    surfaceTree.spreads[i].restHigh = plus(nodes[i].high, room);
  }
}

function pieceOf(leaves: Records<Leaf>, vertex: i32): i32 {
  let at = vertex;
  while (leaves[at].piece !== at) {
    leaves[at].piece = leaves[leaves[at].piece].piece;
    at = leaves[at].piece;
  }
  return at;
}

export function removeSurfaceTree(body: Deformable): void {
  const surfaceTree = body.surfaceTree;
  // Memory may have run out before it had one.
  if (!changetype<usize>(surfaceTree)) return;
  wakeSurroundings(body);
  surfaceTree.bvh.dispose();
  surfaceTree.featurePairs.dispose();
  surfaceTree.neighbors.dispose();
  surfaceTree.bodies.dispose();
  release(surfaceTree.leaves);
  release(surfaceTree.spreads);
  release(surfaceTree);
}
