// Where cloth has passed through cloth after all, the contacts would hold it there. They are switched off, and the
// vertices are moved a little in each step to shorten the intersection contour (Volino and Magnenat-Thalmann 2006).

import { Records } from '../../core/collections';
import { isInterior, nearestWeights, weighted } from '../../core/math/nearest';
import {
  cross,
  dot,
  length,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  scaled,
  unit,
  Vec3,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { Deformable, Triangle } from '../../state/deformables/deformable';
import { Leaf } from '../../state/deformables/surface-tree';
import { world } from '../../state/world';
import { shiftVertex } from '../paths';
import { yieldToUntangling } from './measure';

/** Steps after which a tangle that will not come undone is left alone, so that the cloth can rest. */
const MOST_UNTANGLING_STEPS = 240;

@unmanaged
class Corner {
  position: Vec3;
  leaf: Leaf;
}

/** The corners of two triangles, in one frame. */
const corners = scratch<Records<Corner>>(6 * 32);

function takeCorners(first: i32, body: Deformable, triangle: Triangle, offset: Vec3): void {
  for (let i = 0; i < 3; i++) {
    const vertex = i === 0 ? triangle.a : i === 1 ? triangle.b : triangle.c;
    corners[first + i].position = xyz(plus(body.vertices[vertex].position, offset));
    corners[first + i].leaf = body.surfaceTree.leaves[vertex];
  }
}

function normalAt(first: i32): Vec3 {
  const origin = corners[first].position;
  return cross(minus(corners[first + 1].position, origin), minus(corners[first + 2].position, origin));
}

/** Finds intersections between the triangles of two leaves. `offset` converts from the right frame to the left. */
export function findTangles(left: Deformable, i: i32, right: Deformable, j: i32, offset: Vec3): void {
  for (let s = left.firstTriangle[i]; s < left.firstTriangle[i + 1]; s++) {
    takeCorners(0, left, left.triangles[s], offset);
    const normal = normalAt(0);
    const level = dot(normal, corners[0].position);
    for (let t = right.firstTriangle[j]; t < right.firstTriangle[j + 1]; t++) {
      const triangle = right.triangles[t];
      const a = dot(normal, right.vertices[triangle.a].position);
      const b = dot(normal, right.vertices[triangle.b].position);
      const c = dot(normal, right.vertices[triangle.c].position);
      if (min(a, min(b, c)) >= level || max(a, max(b, c)) <= level) continue;
      takeCorners(3, right, triangle, zero());
      const other = normalAt(3);
      // A model's rest shape may intersect itself.
      const reach: f32 = left === right ? left.surfaceTree.cell / 2 : -1;
      for (let k = 0; k < 3; k++) {
        const pierces = pierce(0, k, 3, normal, other, reach);
        if (pierce(3, k, 0, other, normal, reach) || pierces)
          left.surfaceTree.tangles = right.surfaceTree.tangles = true;
      }
    }
  }
}

/** Returns whether a side of one triangle passes through the other, at points more than `reach` apart at rest. */
function pierce(own: i32, side: i32, other: i32, ownNormal: Vec3, normal: Vec3, reach: f32): bool {
  const from = corners[own + side];
  const to = corners[own + ((side + 1) % 3)];
  const a = corners[other];
  const b = corners[other + 1];
  const c = corners[other + 2];
  for (let i = other; i < other + 3; i++)
    if (corners[i].leaf === from.leaf || corners[i].leaf === to.leaf) return false;
  const edge = minus(to.position, from.position);
  const share = dot(normal, minus(a.position, from.position)) / dot(normal, edge);
  if (!(share > 0 && share < 1)) return false;
  const point = plusScaled(from.position, edge, share);
  const weights = nearestWeights(minus(a.position, point), minus(b.position, point), minus(c.position, point));
  const rest = plusScaled(from.leaf.rest, minus(to.leaf.rest, from.leaf.rest), share);
  if (!isInterior(weights) || length(minus(weighted(a.leaf.rest, b.leaf.rest, c.leaf.rest, weights), rest)) <= reach)
    return false;
  // The contour runs into the side's own triangle. Moving the side along this gradient shortens it most.
  let line = unit(cross(ownNormal, normal));
  if (dot(line, cross(ownNormal, edge)) < 0) line = scaled(line, -1);
  const gradient = plusScaled(line, normal, -dot(edge, line) / dot(edge, normal));
  addGradient(from, gradient, 1 - share);
  addGradient(to, gradient, share);
  addGradient(a, gradient, -xOf(weights));
  addGradient(b, gradient, -yOf(weights));
  addGradient(c, gradient, -zOf(weights));
  return true;
}

function addGradient(corner: Corner, gradient: Vec3, weight: f32): void {
  corner.leaf.wayOut = plusScaled(corner.leaf.wayOut, gradient, weight);
  corner.leaf.isTangled = true;
}

/** Call before searching for tangles again. Returns whether to search. */
export function forgetTangles(body: Deformable): bool {
  const surfaceTree = body.surfaceTree;
  for (let i = 0; i < body.vertexCount && surfaceTree.tangles; i++) {
    surfaceTree.leaves[i].isTangled = false;
    surfaceTree.leaves[i].wayOut = zero();
  }
  surfaceTree.tangledFor = surfaceTree.tangles
    ? surfaceTree.tangledFor + 1
    : surfaceTree.tangledFor < MOST_UNTANGLING_STEPS
      ? 0
      : MOST_UNTANGLING_STEPS;
  surfaceTree.tangles = false;
  return surfaceTree.tangledFor < MOST_UNTANGLING_STEPS && !body.elements && !body.isRope;
}

/** Call once the tangles have been found. */
export function beginUntangling(body: Deformable): void {
  const featurePairs = body.surfaceTree.featurePairs;
  for (let i = 0; i < featurePairs.count && body.surfaceTree.tangles; i++) yieldToUntangling(featurePairs[i]);

  let count = 0;
  for (let i = 0; i < body.vertexCount && body.surfaceTree.tangles; i++)
    count += <i32>body.surfaceTree.leaves[i].isTangled;
  // In a tight fold the material undoes a small move within the step, so the moves grow with time. Along a contour as long
  // as the cloth is wide, that would only shake it.
  const growth: f32 = <f64>count < 1.5 * sqrt(<f64>body.vertexCount) ? <f32>body.surfaceTree.tangledFor / 10 : 0;
  const stride = min(body.surfaceTree.skin * (1 + growth), body.surfaceTree.cell / 2);
  body.surfaceTree.untanglingSpeed = stride / <f32>world.timeStep;
}

/** A substep's share of the move. Made at once, it would stretch the threads, and they would give that back as speed. */
export function loosenTangles(body: Deformable, h: f32): void {
  for (let i = 0; i < body.vertexCount && body.surfaceTree.tangles; i++) {
    const leaf = body.surfaceTree.leaves[i];
    if (!leaf.isTangled || body.pinOf[i]) continue;
    const size = sqrt(lengthSquared(leaf.wayOut) + <f32>0.1);
    if (isFinite(size))
      shiftVertex(body, body.vertices[i], xyz(scaled(leaf.wayOut, (h * body.surfaceTree.untanglingSpeed) / size)));
  }
}
