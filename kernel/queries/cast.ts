// Shapes that are moved through the world, or put into it.
import { meetingPoints } from '../collision/clip';
import { solidA, solidB, sweep } from '../collision/sweep';
import { plus, plusScaled, scaled, wOf, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { Particle } from '../particles/particle';
import { Body, nobody } from '../rigid/body';
import { rigid } from '../rigid/system';
import { Shape } from '../shapes/shape';
import { PRECISION, SLOP } from '../tolerances';
import { world } from '../world';
import { query, searchBodies, searchPieces } from './query';

/** Finds the first thing that a shape meets along the query's direction. */
export function castShape(shape: Shape): void {
  look(shape, false);
}

/** Finds all that a shape overlaps, and returns their number. */
export function findOverlaps(shape: Shape): i32 {
  query.direction.clear();
  query.distance = 0;
  query.found.count = 0;
  look(shape, true);
  return query.found.count;
}

export function overlapAt(index: i32): usize {
  return query.found[index];
}

function look(shape: Shape, gathers: bool): void {
  sweep.shapeA = shape;
  sweep.rotationA.copy(query.rotation);
  sweep.velocity.setScaled(query.direction, -1);
  sweep.acceleration.clear();
  sweep.spinA.clear();
  sweep.spinB.clear();
  sweep.sweepA = sweep.sweepB = zero();
  // A query has no load to bear, so it can afford to be ten times as fine as a contact.
  sweep.size = shape.thickness / 10;
  for (let side = 0; side < 2; side++) {
    const search = searchBodies(side, shape.reach);
    for (let item = search.next(query.distance); item; item = search.next(query.distance)) {
      const body = changetype<Body>(item);
      if (!query.wantsBody(body)) continue;
      sweep.rotationB.copy(body.rotation);
      lookAt(item, body.shape, body.position, gathers);
    }
  }
  sweep.rotationB.copy(nobody.rotation);
  for (let i = 0; i < world.particles.count; i++) {
    const ball = world.particles[i];
    if (query.wantsParticle(ball) && mayReach(ball, shape.reach)) {
      rigid.ball.parts[0].radius = ball.radius;
      lookAt(changetype<usize>(ball), rigid.ball, ball.shownPosition, gathers);
    }
  }
}

function mayReach(ball: Particle, reach: f64): bool {
  const line = Vector.scratch().setDifference(ball.shownPosition, query.position);
  return line.addScaled(query.direction, -max(line.dot(query.direction), 0)).length() <= 1.001 * (reach + ball.radius);
}

function lookAt(target: usize, shape: Shape, position: Vector, gathers: bool): void {
  sweep.shapeB = shape;
  sweep.offset.setDifference(position, query.position);
  sweep.place(0);
  const tree = shape.tree;
  // One overlap is enough to list it.
  const count = query.found.count;
  for (let a = 0; a < sweep.shapeA.count && query.found.count === count; a++) {
    if (!tree) {
      lookAtPieces(target, a, 0, gathers);
      continue;
    }
    const search = searchPieces(tree, position, sweep.rotationB, sweep.shapeA.reach);
    for (let item = search.next(query.distance); item; item = search.next(query.distance)) {
      lookAtPieces(target, a, <i32>item - 1, gathers);
      if (query.found.count > count) return;
    }
  }
}

function lookAtPieces(target: usize, a: i32, b: i32, gathers: bool): void {
  sweep.end = min(query.distance, 1e30);
  sweep.choose(a, b, 0, zero());
  if (gathers) {
    if (wOf(sweep.parting) < 0) query.found.push(target);
    return;
  }
  // What only touches the shape is hit only by moving into it.
  const isClear = wOf(sweep.parting) > -PRECISION * sweep.size;
  if ((isClear && sweep.closing() <= 1e-6) || !sweep.advance(0)) return;
  const gap = max<f32>(wOf(sweep.parting), 0);
  const distance = sweep.time + (sweep.closing() > 0.01 ? gap / sweep.closing() : 0);
  if (query.target !== 0 ? distance >= query.distance : distance > query.distance) return;
  const points = meetingPoints(solidA, solidB, sweep.parting, SLOP * sweep.size);
  let middle = zero();
  let count: f32 = 0;
  for (let i = 0; i < points.count; i++) {
    const point = points.corners[i];
    if (wOf(point) > wOf(sweep.parting) + 2 * SLOP * sweep.size) continue;
    middle = plus(middle, plusScaled(point, sweep.parting, -wOf(point)));
    count++;
  }
  query.target = <i32>target;
  query.distance = distance;
  query.normal.widen(sweep.parting).normalize();
  query.point
    .widen(scaled(middle, <f32>1 / count))
    .add(query.position)
    .addScaled(query.direction, sweep.time);
}
