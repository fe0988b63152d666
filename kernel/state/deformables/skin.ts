// The caller's mesh, embedded in the cells. Each of its points is a weighted sum of one cell's corners.

import { plus, plusScaled, Vec3, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { inParallel, VERTEX_GRAIN } from '../../core/parallel';
import { SkinPoint } from './cell';
import { Deformable } from './deformable';
import { elementsOf } from './elements';
import { locateVertex } from './output';

function localPosition(body: Deformable, vertex: i32): Vec3 {
  return locateVertex(body, vertex).narrowFrom(body.origin);
}

/** Sets a vertex's position for skinning. A vertex pinned for a skin point drags the nearby skin with that point. */
function prepareVertex(body: Deformable, vertex: i32): void {
  const elements = elementsOf(body);
  let place = localPosition(body, vertex);
  const point = elements.points[elements.heldFor[vertex] - 1];
  if (body.pinOf[vertex] && elements.heldFor[vertex] && point.holder) {
    let error = plus(place, point.offset);
    for (let i = 0; i < 8; i++)
      error = plusScaled(error, localPosition(body, point.cell.corners[i]), -point.weights[i]);
    place = plus(place, error);
  }
  elements.trial[vertex] = place;
}

/** A skin point's position in the body's frame. `prepareVertex` must have run on its cell's corners. */
function skinnedPosition(body: Deformable, point: SkinPoint): Vec3 {
  const trial = elementsOf(body).trial;
  if (point.holder && body.pinOf[point.holder - 1]) return plus(localPosition(body, point.holder - 1), point.offset);
  let place = zero();
  for (let i = 0; i < 8; i++) place = plusScaled(place, trial[point.cell.corners[i]], point.weights[i]);
  return place;
}

function placeSkin(start: i32, end: i32, body: Deformable, _h: f64, _flags: i32): f64 {
  const elements = elementsOf(body);
  const vertices = changetype<Deformable>(elements.skin).vertices;
  for (let i = start; i < end; i++) vertices[i].position = skinnedPosition(body, elements.points[i]);
  return 0;
}

/** The surface that the caller sees, brought up to date: a soft body's skin, or else the body itself. */
export function shownOf(body: Deformable): Deformable {
  const elements = body.elements;
  if (!elements) return body;
  const skin = elements.skin;
  if (!skin) return body;
  for (let i = 0; i < body.vertexCount; i++) prepareVertex(body, i);
  inParallel(placeSkin, skin.vertexCount, VERTEX_GRAIN, body);
  skin.origin.copy(body.origin);
  return skin;
}

/** A skin point's world position. */
export function locatePoint(body: Deformable, index: i32): Vector {
  const point = elementsOf(body).points[index];
  for (let i = 0; i < 8; i++) prepareVertex(body, point.cell.corners[i]);
  return Vector.scratch().widen(skinnedPosition(body, point)).add(body.origin);
}
