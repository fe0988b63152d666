// The caller's mesh, carried by the cells. Each of its points is a weighted sum of one cell's corners.
import { Deformable } from '../deformables/deformable';
import { locateVertex } from '../deformables/output';
import { moveVertex } from '../deformables/pins';
import { plus, plusScaled, Vec3, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { Span } from '../memory/collections';
import { Cell } from './cell';
import { fleshOf } from './flesh';

@unmanaged
export class SkinPoint {
  lowerWeights: v128;
  upperWeights: v128;
  /** While it is held, it keeps this offset from the vertex that is held for it. */
  offset: Vec3;
  cell: Cell;
  /** 1 + that vertex, or 0. */
  holder: i32;

  get weights(): Span<f32> {
    return changetype<Span<f32>>(this);
  }
}

function placeOf(body: Deformable, vertex: i32): Vec3 {
  return locateVertex(body, vertex).narrowFrom(body.origin);
}

/** Where a vertex counts as being. One that is held for a point draws the skin around it along with that point. */
function showVertex(body: Deformable, vertex: i32): void {
  const flesh = fleshOf(body);
  let place = placeOf(body, vertex);
  const point = flesh.points[flesh.heldFor[vertex] - 1];
  if (body.pinOf[vertex] && flesh.heldFor[vertex] && point.holder) {
    let miss = plus(place, point.offset);
    for (let i = 0; i < 8; i++) miss = plusScaled(miss, placeOf(body, point.cell.corners[i]), -point.weights[i]);
    place = plus(place, miss);
  }
  flesh.trial[vertex] = place;
}

/** In the body's frame, once the corners of its cell have been shown. */
function carried(body: Deformable, point: SkinPoint): Vec3 {
  const trial = fleshOf(body).trial;
  if (point.holder && body.pinOf[point.holder - 1]) return plus(placeOf(body, point.holder - 1), point.offset);
  let place = zero();
  for (let i = 0; i < 8; i++) place = plusScaled(place, trial[point.cell.corners[i]], point.weights[i]);
  return place;
}

/** The surface that the caller sees, brought up to date: a soft body's skin, or else the body itself. */
export function shownOf(body: Deformable): Deformable {
  const flesh = body.flesh;
  if (!flesh) return body;
  const skin = flesh.skin;
  if (!skin) return body;
  for (let i = 0; i < body.vertexCount; i++) showVertex(body, i);
  for (let i = 0; i < skin.vertexCount; i++) skin.vertices[i].position = carried(body, flesh.points[i]);
  skin.origin.copy(body.origin);
  return skin;
}

/** In the world. */
export function locatePoint(body: Deformable, index: i32): Vector {
  const point = fleshOf(body).points[index];
  for (let i = 0; i < 8; i++) showVertex(body, point.cell.corners[i]);
  return Vector.scratch().widen(carried(body, point)).add(body.origin);
}

/** Has a point keep to a place in the world, and follow a vertex from there. A vertex of −1 lets it go. */
export function holdPoint(body: Deformable, index: i32, vertex: i32, x: f64, y: f64, z: f64): void {
  const flesh = fleshOf(body);
  flesh.points[index].holder = vertex + 1;
  if (vertex < 0) return;
  flesh.heldFor[vertex] = index + 1;
  flesh.points[index].offset = Vector.scratch().set(x, y, z).narrowFrom(locateVertex(body, vertex));
}

/** Moves a point that is not held, by the least change to those corners of its cell that are not held either. */
export function shiftPoint(body: Deformable, index: i32, x: f64, y: f64, z: f64): void {
  const point = fleshOf(body).points[index];
  const corners = point.cell.corners;
  // Beside held corners, the rest would have to move without bound.
  let squares: f32 = 0;
  for (let i = 0; i < 8; i++) if (!body.pinOf[corners[i]]) squares += point.weights[i] * point.weights[i];
  const shift = Vector.scratch().set(x, y, z);
  for (let i = 0; i < 8; i++) {
    if (body.pinOf[corners[i]]) continue;
    const to = locateVertex(body, corners[i]).addScaled(shift, point.weights[i] / max<f32>(squares, 0.1));
    moveVertex(body, corners[i], to.x, to.y, to.z);
  }
}
