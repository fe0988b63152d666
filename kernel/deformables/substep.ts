// A substep of a rope or cloth is a leapfrog step: a kick from the forces, impulses from the material and the contacts,
// then a drift.
import { plusScaled, splat, Vec3, xyz, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { collideWithBodies } from './contacts';
import { Deformable } from './deformable';
import { solveHinges } from './hinges';
import { drivePins } from './pins';
import { solveShear } from './shear';
import { solveThreads } from './threads';

function isLast(h: f64, left: f64): bool {
  return left < 1.5 * h;
}

/** The centre of mass's velocity in the body's frame. */
export function meanVelocity(body: Deformable): Vec3 {
  let sum = zero();
  for (let i = 0; i < body.vertexCount; i++) sum = plusScaled(sum, body.vertices[i].velocity, body.masses[i]);
  return f32x4.div(sum, splat(<f32>body.vertexCount));
}

export function beginSubstep(body: Deformable, h: f64, left: f64): void {
  if (isLast(h, left)) body.acceleration.widen(meanVelocity(body));
}

/** The threads come last of the material, because their error is the one that shows. */
export function solveVertices(body: Deformable, h: f64, left: f64): void {
  drivePins(body, left);
  solveHinges(body, <f32>h);
  solveShear(body, <f32>h);
  solveThreads(body, h);
  collideWithBodies(body, <f32>h);
}

export function advanceVertices(body: Deformable, h: f64, left: f64): void {
  const step = splat(<f32>h);
  const vertices = body.vertices;
  for (let i = 0, count = body.vertexCount; i < count; i++) vertices[i].position = vertices[i].predicted(step);
  body.origin.addScaled(body.drift, h);
  if (body.isSettling) stop(body);
  if (isLast(h, left)) {
    const change = Vector.scratch()
      .widen(xyz(meanVelocity(body)))
      .subtract(body.acceleration);
    body.acceleration.setScaled(change, body.isSettling ? 0 : 1 / (body.lag + h / 2));
  }
  body.lag = h / 2;
}

export function stop(body: Deformable): void {
  body.drift.clear();
  for (let i = 0; i < body.vertexCount; i++) body.vertices[i].velocity = zero();
}
