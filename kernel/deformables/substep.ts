// A substep of a rope or cloth is a leapfrog step: a kick from the forces, impulses from the material and the contacts,
// then a drift.
import { plusScaled, splat, Vec3, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { world } from '../world';
import { collideWithBodies, gatherSupports } from './contact/proximity';
import { Deformable } from './deformable';
import { forgetImpulses, give, keep, open } from './head-start';
import { solveHinges } from './hinges';
import { drivePins } from './pins';
import { solveRope } from './rope-solver';
import { solveShear } from './shear';
import { limitStrain } from './strain-limit';
import { solveThreads } from './threads';
import { tune } from './tune';

/** Substeps from one look for strained edges to the next. */
const LOOK_INTERVAL = 12;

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

export function solveVertices(body: Deformable, h: f64, left: f64): void {
  const wasTouching = body.isTouching;
  body.isTouching = false;
  tune(body, h);
  drivePins(body, left);
  if (body.isRope) {
    gatherSupports(body, <f32>h);
    solveRope(body, h);
    collideWithBodies(body, <f32>h);
  } else {
    // Counting back from the end of the step, so that what is drawn has always been looked at.
    solveCloth(body, h, <i32>nearest(left / h) % LOOK_INTERVAL === 1, wasTouching);
  }
}

/** The threads come last of the material, because their error is the one that shows. */
function solveCloth(cloth: Deformable, h: f64, looks: bool, wasTouching: bool): void {
  solveHinges(cloth, <f32>h);
  if (wasTouching) give(cloth, cloth.contactStart);
  open(cloth, cloth.materialStart, 1);
  solveShear(cloth, <f32>h);
  solveThreads(cloth, h);
  keep(cloth, cloth.materialStart);
  limitStrain(cloth, <f32>h, looks);
  if (wasTouching) open(cloth, cloth.contactStart, -1);
  collideWithBodies(cloth, <f32>h);
  if (wasTouching) keep(cloth, cloth.contactStart);
}

export function advanceVertices(body: Deformable, h: f64, left: f64): void {
  const step = splat(<f32>h);
  const vertices = body.vertices;
  for (let i = 0, count = body.vertexCount; i < count; i++) vertices[i].position = vertices[i].predicted(step);
  body.origin.addScaled(body.drift, h);
  if (body.isSettling) stop(body);
  if (isLast(h, left)) {
    const duration = body.lag + h / 2;
    const after = Vector.scratch().widen(meanVelocity(body)).add(body.drift);
    const before = body.acceleration.add(body.drift);
    const isSmooth = !body.isSettling && !isBounce(before, after, world.gravity.length() * duration);
    body.acceleration.setDifference(after, before).scale(isSmooth ? 1 / duration : 0);
  }
  body.lag = h / 2;
}

export function stop(body: Deformable): void {
  body.drift.clear();
  forgetImpulses(body);
  for (let i = 0; i < body.vertexCount; i++) body.vertices[i].velocity = zero();
}
