// Contacts between soft bodies act only near their surfaces. So two that are made inside each other are moved apart
// whole, between steps and with no gain of speed, and do not collide until they are clear.

import { List } from '../../core/collections';
import { noise } from '../../core/math/hash';
import { across, cross, dot, length, minus, negated, plus, plusScaled, scaled, unit, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { confined, space } from '../../core/plane';
import { boxesOverlap } from '../../geometry/bounds';
import { measureCell, sums } from '../../state/deformables/cell';
import { Deformable, speedAlong } from '../../state/deformables/deformable';
import { elementsOf, resetTrial } from '../../state/deformables/elements';
import { sumAreas } from '../../state/deformables/normals';
import { locateCenter } from '../../state/deformables/output';
import { depenetrationSpeed, world } from '../../state/world';
import { turnFromBodies } from '../paths';
import { stir } from '../wake';

/** A vertex counts as inside another body if a point this many cells beneath it does. Contacts undo less than that. */
const BENEATH: f32 = 0.08;
/** One that has room for less than this share of a step's move stays where it is, and may sleep there. */
const LEAST_STRIDE: f32 = 0.1;

/** Call at the start of a step. Returns whether the two are soft bodies that overlap, and then moves them. */
export function partSolids(a: Deformable, b: Deformable): bool {
  if (!a.elements || !b.elements || !(mayOverlap(a) || mayOverlap(b))) return false;
  if (!(canMove(a) || canMove(b)) || !(reachesInto(a, b) || reachesInto(b, a))) return false;
  const from = Vector.scratch().copy(locateCenter(a));
  let away = locateCenter(b).narrowFrom(from);
  stopClosing(a, b, Vector.scratch().widen(unit(away)));
  // One that is low inside a much heavier one, or under one that cannot move, has to leave sideways.
  const down = unit(world.gravity.narrow());
  const upper = dot(away, down) > 0 ? a : b;
  const isBuried = upper.mass > 2 * min(a.mass, b.mass) && abs(dot(away, down)) < upper.size / 2;
  if (isBuried || !canMove(upper)) away = across(away, down);
  if (length(away) < 0.01 * min(a.size, b.size)) {
    const any = f32x4(<f32>noise(b.serial, 0), <f32>noise(b.serial, 1), <f32>noise(b.serial, 2), 0);
    away = across(confined(any), down);
  }
  withdraw(b, unit(away), down);
  withdraw(a, negated(unit(away)), down);
  return true;
}

/** Nothing else keeps them from going further in, so they meet as in an inelastic collision. */
function stopClosing(a: Deformable, b: Deformable, away: Vector): void {
  const shareA = a.pins.count === 0 ? 1 / a.mass : 0;
  const shareB = b.pins.count === 0 ? 1 / b.mass : 0;
  const impulse = (speedAlong(a, away) - speedAlong(b, away)) / (shareA + shareB);
  if (!(impulse > 0)) return;
  if (a.isAsleep || b.isAsleep) stir(a.isAsleep ? a : b);
  a.drift.addScaled(away, -impulse * shareA);
  b.drift.addScaled(away, impulse * shareB);
}

function mayOverlap(body: Deformable): bool {
  return body.isStepping && body.stepsTaken <= elementsOf(body).partsUntil;
}

function canMove(body: Deformable): bool {
  return body.isStepping && body.pins.count === 0;
}

const points = scratch<List<Vec3>>();

/** Whether a vertex of one body lies in a cell of the other. Each cell is taken as a parallelepiped. */
function reachesInto(body: Deformable, other: Deformable): bool {
  const origin = body.origin.narrow();
  const offset = body.origin.narrowFrom(other.origin);
  sumAreas(body);
  points.count = 0;
  for (let i = 0; i < body.vertexCount; i++) {
    const point = plusScaled(body.vertices[i].position, unit(body.areas[i]), -BENEATH * body.surfaceTree.cell);
    const place = plus(point, origin);
    if (boxesOverlap(place, place, other.surfaceTree.low, other.surfaceTree.high)) points.push(plus(point, offset));
  }
  const elements = elementsOf(other);
  resetTrial(other);
  for (let c = 0; c < elements.cellCount && points.count > 0; c++) {
    measureCell(elements.cells[c], elements.trial);
    // These modes are four times the cell's mean edges.
    const z = space.isPlanar ? f32x4(0, 0, 1, 0) : sums[4];
    const faceX = cross(sums[2], z);
    const faceY = cross(z, sums[1]);
    const faceZ = cross(sums[1], sums[2]);
    const half = <f32>0.13 * abs(dot(sums[1], faceX));
    const center = plusScaled(elements.trial[elements.cells[c].corners[0]], sums[0], 0.125);
    for (let i = 0; i < points.count; i++) {
      const arm = minus(points[i], center);
      if (abs(dot(arm, faceX)) < half && abs(dot(arm, faceY)) < half && abs(dot(arm, faceZ)) < half) return true;
    }
  }
  return false;
}

/** Moves a body in a direction, as far as rigid bodies let all of it, but never down into what it may stand on. */
function withdraw(body: Deformable, direction: Vec3, down: Vec3): void {
  // Only once in a step, or the moves would add up in a crowd.
  if (!canMove(body) || elementsOf(body).partsUntil > body.stepsTaken) return;
  const work = Vector.scratch();
  const stride = <f32>min((world.timeStep * depenetrationSpeed(body.size)) / 2, body.size / 4);
  let move = scaled(plusScaled(direction, down, -max<f32>(dot(direction, down), 0)), stride);
  for (let i = 0; i < body.vertexCount; i++)
    move = plus(move, turnFromBodies(body, body.positionOf(body.vertices[i], work), move, 0, true));
  body.outsideWork = Infinity;
  body.surfaceTree.isFitted = false;
  elementsOf(body).partsUntil = body.stepsTaken + 1;
  if (length(move) < LEAST_STRIDE * stride) return;
  body.origin.add(work.widen(move));
  body.stillTime = 0;
}
