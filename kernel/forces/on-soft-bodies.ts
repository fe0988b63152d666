// Water and air on soft bodies.

import { Deformable } from '../deformables/deformable';
import { clamped } from '../math/nearest';
import { cross, dot, length, minus, plus, plusScaled, scaled, xyz, yOf } from '../math/simd';
import { Span } from '../memory/collections';
import { exposedSide } from '../planar/outline';
import { measureCell, sums, volumeRatio } from '../solids/cell';
import { fleshOf } from '../solids/flesh';
import { world } from '../world';
import { Force } from './force';
import { upwardSign } from './submersion';

/** Of a face that meets the air squarely. By Newton's law of impact, that makes a cube's drag 1.05 and a ball's 0.5. */
const FACE_PRESSURE: f32 = 1.05;

/** Archimedes' force, on the eighth of a cell at each of its corners, by how much of that is under the surface. */
export function floatFlesh(body: Deformable, liquid: Force, duration: f64): void {
  const flesh = fleshOf(body);
  const vertices = body.vertices;
  const points = flesh.trial;
  const displaced = changetype<Span<f32>>(flesh.strides);
  const sign = <f32>upwardSign();
  const level = <f32>(liquid.level - body.origin.y);
  for (let i = 0; i < body.vertexCount; i++) {
    points[i] = xyz(vertices[i].position);
    displaced[i] = 0;
  }
  for (let i = 0; i < flesh.cellCount; i++) {
    const cell = flesh.cells[i];
    const corners = cell.corners;
    measureCell(cell, points);
    const eighth = (cell.volume * max<f32>(volumeRatio(), 0)) / 8;
    const middle = yOf(points[corners[0]]) + yOf(sums[0]) / 8;
    // An upright box this tall has its volume spread over height as widely as the tilted eighth has.
    const height = length(f32x4(yOf(sums[1]), yOf(sums[2]), yOf(sums[4]), 0)) / 8 + f32.MIN_NORMAL_VALUE;
    let whole: f32 = 0;
    // The centre of an eighth is half way from its corner to the middle, so half of it goes to each.
    for (let k = 0; k < 8; k++) {
      const depth = (level - (yOf(points[corners[k]]) + middle) / 2) * sign;
      const half = (eighth * clamped(depth / height + 0.5)) / 2;
      displaced[corners[k]] += half;
      whole += half;
    }
    for (let k = 0; k < 8; k++) displaced[corners[k]] += whole / 8;
  }
  const gravity = world.gravity.narrow();
  const drift = body.drift.narrow();
  const density = (liquid.density * flesh.fullness) / body.unitMass;
  for (let i = 0; i < body.vertexCount; i++) {
    const exposure = duration * density * displaced[i] * vertices[i].inverseInertia;
    // Backward Euler, after gravity's kick, so that terminal speeds are exact.
    const share = <f32>(exposure / (1 + exposure * liquid.drag));
    vertices[i].push(scaled(plusScaled(gravity, plus(vertices[i].velocity, drift), <f32>liquid.drag), -share));
  }
}

/** The air presses on each triangle that faces it. A vertex can at most match the air's speed. */
export function blowOnFlesh(body: Deformable, duration: f64): void {
  const vertices = body.vertices;
  const swept = <f32>((body.airDensity * duration) / (12 * body.unitMass)) * FACE_PRESSURE;
  for (let t = 0; t < body.triangleCount; t++) {
    const corners = changetype<Span<i32>>(body.triangles[t]);
    const first = vertices[corners[0]].position;
    let span = xyz(cross(minus(vertices[corners[1]].position, first), minus(vertices[corners[2]].position, first)));
    if (world.isPlanar) span = exposedSide(body, corners);
    const area = length(span);
    for (let k = 0; k < 3; k++) {
      const vertex = vertices[corners[k]];
      const flow = minus(body.air[corners[k]], vertex.velocity);
      const flux = dot(flow, span);
      if (!(flux < 0 && area > 0)) continue;
      const exposure = swept * area * length(flow) * vertex.inverseInertia;
      vertex.push(scaled(span, ((exposure / (1 + exposure)) * flux) / area / area));
    }
  }
}
