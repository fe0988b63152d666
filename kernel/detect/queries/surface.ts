// What queries keep of a rope, a cloth or a soft body: a box round it and, once one has entered that box, a tree.

import { Span } from '../../core/collections';
import { allocate, create, release } from '../../core/heap';
import { midpoint } from '../../core/math/nearest';
import { length, minus, plus, plusScaled, splat, sumOfLanes, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { highBound, lowBound } from '../../geometry/bounds';
import { IndexedTriangles } from '../../geometry/indexed-triangles';
import { Tree } from '../../geometry/tree';
import { Deformable, PARTED } from '../../state/deformables/deformable';
import { locateVertex } from '../../state/deformables/output';
import { heldAt } from '../../state/deformables/pins';
import { Surface } from '../../state/deformables/query-surface';
import { shownOf } from '../../state/deformables/skin';
import { world } from '../../state/world';

export function addSurface(body: Deformable): void {
  body.shownSurface = create<Surface>();
  body.shownSurface.boundIn = -2;
  world.placesChanged = true;
}

/** Brings the box up to date. */
export function boundSurface(body: Deformable): Surface {
  const surface = body.shownSurface;
  const hasSlept = surface.wasAsleep && body.isAsleep && surface.boundIn === world.stepCount - 1;
  const mayBeEdited = body.isDisturbed || !body.hasStarted || (body.hasHadHolder && body.pins.count > 0);
  if (mayBeEdited || !(hasSlept || surface.boundIn === world.stepCount)) measure(body, surface);
  surface.boundIn = world.stepCount;
  surface.wasAsleep = body.isAsleep;
  return surface;
}

function measure(owner: Deformable, surface: Surface): void {
  // A skin follows its cells, which are far fewer, unless a point of it is held.
  const body = owner.pins.count > 0 ? shownOf(owner) : owner;
  const vertices = body.vertices;
  let low = vertices[0].position;
  let high = low;
  for (let i = 1, count = body.vertexCount; i < count; i++) {
    low = f32x4.pmin(low, vertices[i].position);
    high = f32x4.pmax(high, vertices[i].position);
  }
  for (let i = 0; i < owner.pins.count; i++) {
    const target = heldAt(owner.pins[i], Vector.scratch()).narrowFrom(owner.origin);
    low = f32x4.pmin(low, target);
    high = f32x4.pmax(high, target);
  }
  const middle = midpoint(low, high);
  const origin = owner.origin.narrow();
  const room = <f32>owner.clearance + 1e-4 * (length(low) + length(high));
  const half = plusScaled(splat(room), minus(high, middle), body === owner ? overhangOf(owner, surface) : 1);
  surface.low = lowBound(plus(origin, middle), half);
  surface.high = highBound(plus(origin, middle), half);
  surface.isFitted = false;
}

function overhangOf(body: Deformable, surface: Surface): f32 {
  const elements = body.elements;
  if (surface.overhang > 0) return surface.overhang;
  surface.overhang = 1;
  if (elements === null || elements.skin === null) return 1;
  for (let i = 0; i < changetype<Deformable>(elements.skin).vertexCount; i++) {
    const point = elements.points[i];
    const sum = sumOfLanes(plus(f32x4.abs(point.lowerWeights), f32x4.abs(point.upperWeights)));
    surface.overhang = max(surface.overhang, sum);
  }
  return surface.overhang;
}

/** Brings the points and the tree up to date, once the box is. What has torn is left out. */
export function fitSurface(owner: Deformable): Surface {
  const surface = owner.shownSurface;
  if (surface.isFitted) return surface;
  const body = shownOf(owner);
  if (!surface.tree) prepareBatch(body, surface);
  const tree = changetype<Tree>(surface.tree);
  const points = surface.points;
  for (let i = 0; i < body.vertexCount; i++) points[i] = locateVertex(body, i).narrowFrom(body.origin);
  const radius = splat(body.isRope ? <f32>body.clearance : 0);
  const triangles = scratch<IndexedTriangles>();
  triangles.vertices = points;
  triangles.corners = surface.corners;
  tree.leaves.count = 0;
  for (let i = 0, count = pieceCount(body); i < count; i++) {
    if (body.isRope ? body.edgeStates[i] & PARTED : body.triangles[i].a === body.triangles[i].b) continue;
    const place = tree.leaves.count;
    for (let k = 0; k < 3; k++)
      surface.corners[3 * place + k] = body.isRope ? i + min(k, 1) : changetype<Span<i32>>(body.triangles[i])[k];
    surface.numbers[place] = i;
    tree.add(minus(triangles.lowOf(place), radius), plus(triangles.highOf(place), radius), place + 1);
  }
  tree.refit();
  surface.isFitted = true;
  return surface;
}

function pieceCount(body: Deformable): i32 {
  return body.isRope ? body.vertexCount - 1 : body.triangleCount;
}

function prepareBatch(body: Deformable, surface: Surface): void {
  const pieces = <usize>pieceCount(body);
  // Memory may have run out between these and the tree.
  if (!changetype<usize>(surface.points))
    surface.points = changetype<Span<Vec3>>(allocate(<u64>body.vertexCount * 20 + <u64>pieces * 16));
  surface.outputs = changetype<Span<i32>>(changetype<usize>(surface.points) + <usize>body.vertexCount * 16);
  surface.numbers = changetype<Span<i32>>(changetype<usize>(surface.outputs) + <usize>body.vertexCount * 4);
  surface.corners = changetype<Span<i32>>(changetype<usize>(surface.numbers) + pieces * 4);
  for (let i = body.outputCount - 1; i >= 0; i--) if (body.vertexOf[i] >= 0) surface.outputs[body.vertexOf[i]] = i;
  surface.tree = Tree.create();
}

export function removeSurface(body: Deformable): void {
  const surface = body.shownSurface;
  world.placesChanged = true;
  // Memory may have run out before it had one.
  if (!changetype<usize>(surface)) return;
  const tree = surface.tree;
  if (tree) tree.dispose();
  release(surface.points);
  release(surface);
}
