// What the TypeScript layer reads of a rope, a cloth or a soft body.

import { unit } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { inParallel, VERTEX_GRAIN } from '../../core/parallel';
import { Deformable } from './deformable';
import { sumAreas } from './normals';
import { heldAt, pinAt } from './pins';
import { shownOf } from './skin';

/** Fills the output buffer in the caller's order, and returns its address. */
function writeOutput(owner: Deformable, isNormals: bool): usize {
  const body = shownOf(owner);
  if (isNormals) sumAreas(body);
  inParallel(findVectors, body.vertexCount, VERTEX_GRAIN, body, 0, <i32>isNormals);
  const output = changetype<usize>(body.output);
  const areas = body.areas;
  const vertexOf = body.vertexOf;
  // The spare lane spills into the next slot, which is written later or is the buffer's padding.
  for (let i = 0, count = body.outputCount; i < count; i++)
    v128.store(output + <usize>i * 12, areas[max(vertexOf[i], 0)]);
  return output;
}

function findVectors(start: i32, end: i32, body: Deformable, _h: f64, isNormals: i32): f64 {
  for (let i = start; i < end; i++) body.areas[i] = isNormals ? unit(body.areas[i]) : locateVertex(body, i).narrow();
  return 0;
}

/** A vertex's world position. A pin that has been moved is already at its target. */
export function locateVertex(body: Deformable, vertex: i32): Vector {
  const point = Vector.scratch();
  const pin = pinAt(body, vertex);
  return pin ? heldAt(pin, point) : body.positionOf(body.vertices[vertex], point);
}

/** Entries for the caller's vertices that are not simulated are junk, here and in the normals. */
export function writePositions(owner: Deformable): usize {
  return writeOutput(owner, false);
}

export function writeNormals(owner: Deformable): usize {
  return writeOutput(owner, true);
}

export function locateCenter(body: Deformable): Vector {
  const center = Vector.scratch().clear();
  let mass: f64 = 0;
  for (let i = 0; i < body.vertexCount; i++) {
    center.addScaled(locateVertex(body, i).subtract(body.origin), body.masses[i]);
    mass += body.masses[i];
  }
  return center.scale(1 / mass).add(body.origin);
}
