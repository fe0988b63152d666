// What the TypeScript layer reads of a rope or cloth.
import { unit, Vec3 } from '../math/simd';
import { Vector } from '../math/vector';
import { Deformable } from './deformable';
import { sumAreas } from './normals';
import { heldAt, pinAt } from './pins';

/** The spare lane spills into the next place, which is written later or is the buffer's own spare. */
function emit(body: Deformable, index: i32, value: Vec3): void {
  v128.store(changetype<usize>(body.output) + <usize>index * 12, value);
}

/** A vertex's place in the world. A pin that has been moved is already at its target. */
export function locateVertex(body: Deformable, vertex: i32): Vector {
  const point = Vector.scratch();
  const pin = pinAt(body, vertex);
  return pin ? heldAt(pin, point) : body.positionOf(body.vertices[vertex], point);
}

/** Writes the caller's vertices in the caller's order and returns their address. Those that are not ours are junk. */
export function writePositions(body: Deformable): usize {
  for (let i = 0; i < body.outputCount; i++) emit(body, i, locateVertex(body, max(body.vertexOf[i], 0)).narrow());
  return changetype<usize>(body.output);
}

export function writeNormals(body: Deformable): usize {
  sumAreas(body);
  const areas = body.areas;
  for (let i = 0; i < body.vertexCount; i++) areas[i] = unit(areas[i]);
  for (let i = 0; i < body.outputCount; i++)
    emit(body, i, areas[body.vertexOf[i] < 0 ? body.vertexCount : body.vertexOf[i]]);
  return changetype<usize>(body.output);
}

export function locateCenter(body: Deformable): Vector {
  const center = Vector.scratch().clear();
  for (let i = 0; i < body.vertexCount; i++)
    center.addScaled(locateVertex(body, i).subtract(body.origin), body.masses[i]);
  let mass: f64 = 0;
  for (let i = 0; i < body.vertexCount; i++) mass += body.masses[i];
  return center.scale(1 / mass).add(body.origin);
}
