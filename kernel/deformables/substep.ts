// A substep of a deformable is a leapfrog step: a kick from the forces, impulses from the material and the contacts,
// then a drift.
import { length, plusScaled, splat, Vec3, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { solveFlesh } from '../solids/solver';
import { SETTLED } from '../tolerances';
import { world } from '../world';
import { gatherSupports } from './contact/proximity';
import { Deformable } from './deformable';
import { solveFabric } from './fabric';
import { forgetImpulses, keep, open } from './head-start';
import { loadedPace } from './pace';
import { drivePins } from './pins';
import { solveRope } from './rope-solver';
import { tune } from './tune';

function isLast(h: f64, left: f64): bool {
  return left < 1.5 * h;
}

/** The centre of mass's velocity in the body's frame. */
export function meanVelocity(body: Deformable): Vec3 {
  let sum = zero();
  for (let i = 0; i < body.vertexCount; i++) sum = plusScaled(sum, body.vertices[i].velocity, body.masses[i]);
  return f32x4.div(sum, splat(<f32>body.vertexCount));
}

/** Whether a velocity has been turned back by more than a substep of force, `kick`, could. That is no trend to follow. */
export function isBounce(before: Vector, after: Vector, kick: f64): bool {
  return before.dot(after) < 0 && after.length() > 2 * kick;
}

/** On the last substep of a step, `acceleration` holds the mean velocity from before it until `advanceVertices`. */
export function beginSubstep(body: Deformable, h: f64, left: f64): void {
  if (isLast(h, left)) body.acceleration.widen(meanVelocity(body));
}

/** The impulses of the material. A rope's contacts with what cannot move are part of that. */
export function solveMaterial(body: Deformable, h: f64, left: f64): void {
  // In a heap, a head start from the contacts would keep the folds quivering. Only a load makes it worth that.
  const isHeap = body.outline.clashes.count > 0 && !body.flesh && loadedPace(body) < body.pace / 2;
  body.wasTouching = (body.isTouching || body.outline.isEngaged) && !isHeap;
  body.isTouching = body.outline.isEngaged = false;
  if (!body.flesh) tune(body, h);
  drivePins(body, left);
  if (body.flesh) {
    solveFlesh(body, h);
  } else if (body.isRope) {
    gatherSupports(body, <f32>h);
    solveRope(body, h);
  } else {
    solveFabric(body, h, left);
    if (body.wasTouching) open(body, body.contactStart, -1);
  }
}

/** Once all the contacts have been solved. */
export function closeContacts(body: Deformable): void {
  if (body.wasTouching && !body.flesh && !body.isRope) keep(body, body.contactStart);
}

export function advanceVertices(body: Deformable, h: f64, left: f64): void {
  const step = splat(<f32>h);
  const vertices = body.vertices;
  for (let i = 0, count = body.vertexCount; i < count; i++) vertices[i].position = vertices[i].predicted(step);
  body.origin.addScaled(body.drift, h);
  if (body.isSettling) settle(body, <f32>h);
  if (isLast(h, left)) {
    const duration = body.lag + h / 2;
    const after = Vector.scratch().widen(meanVelocity(body)).add(body.drift);
    const before = body.acceleration.add(body.drift);
    const isSmooth = !body.isSettling && !isBounce(before, after, world.gravity.length() * duration);
    body.acceleration.setDifference(after, before).scale(isSmooth ? 1 / duration : 0);
    // What it gets from another would count twice in their momentum.
    const size = body.acceleration.length();
    if (body.outline.isPushed && size > world.gravity.length()) body.acceleration.scale(world.gravity.length() / size);
  }
  body.lag = h / 2;
}

function settle(body: Deformable, h: f32): void {
  body.isUnsettled = false;
  for (let i = 0; i < body.vertexCount; i++) {
    if (!body.pinOf[i] && length(body.vertices[i].velocity) * h > SETTLED * body.outline.cell) body.isUnsettled = true;
  }
  stop(body);
}

export function stop(body: Deformable): void {
  body.drift.clear();
  forgetImpulses(body);
  for (let i = 0; i < body.vertexCount; i++) body.vertices[i].velocity = zero();
}
