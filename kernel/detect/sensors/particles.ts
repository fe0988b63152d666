// Sensors look back along a particle's path, which is cut into legs at each impact and at the end of each substep.

import { List } from '../../core/collections';
import { plus, plusScaled, scaled, splat, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { highBound, lowBound } from '../../geometry/bounds';
import { shapeCast } from '../../geometry/collision/shape-cast';
import { ballOf } from '../../geometry/shapes/ball';
import { nextSensor, Shape } from '../../geometry/shapes/shape';
import { Body, nobody } from '../../state/body';
import { Particle } from '../../state/particle';
import { system } from '../../state/particle-system';
import { isAhead, rigid } from '../../state/rigid-system';
import { set } from '../../state/solver-set';
import { world } from '../../state/world';
import { sweepOfSecond } from '../bodies/narrow-phase';
import { leavesBox } from '../particles/pairs';
import { findEntry, reportEntry } from './cast';

/** A point has no size for tolerances to follow, and takes this share of the sensor's thickness, or of a metre. */
const POINT_SIZE: f32 = 0.01;

/** Ends the particle's leg where its present velocity has it at a time into the substep. */
export function endLeg(particle: Particle, time: f64): void {
  if (!world.reportsTouches || world.bodies.count === 0 || time < particle.legTime) return;
  const end = Vector.scratch().setBlend(particle.position, 1, particle.velocity, time);
  if (particle.isNearSensor || particle.legTime > 0 || leavesBox(particle, time)) {
    const move = end.narrowFrom(particle.legStart);
    const center = plusScaled(end.narrow(), move, -0.5);
    const half = plus(f32x4.abs(scaled(move, 0.5)), splat(<f32>particle.radius));
    const low = lowBound(center, half);
    const high = highBound(center, half);
    senseAll(particle, rigid.movingTree.query<Body>(low, high), end, time);
    if (!particle.pinned) senseAll(particle, rigid.staticTree.query<Body>(low, high), end, time);
  }
  particle.legStart.copy(end);
  particle.legTime = time;
}

/** The solver takes a particle that lands without a bounce straight to where it slides to, but its path turns on landing. */
export function senseLandings(): void {
  for (let i = 0; i < set.particles.count && world.reportsTouches; i++) {
    const particle = set.particles[i];
    if (particle.nextImpact < Infinity) endLeg(particle, particle.nextImpact);
  }
}

function senseAll(particle: Particle, bodies: List<Body>, end: Vector, time: f64): void {
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    if (!body.senses || (particle.pinned && !body.isDynamic) || !particle.meets(body)) continue;
    if (body.sensor && !body.shape.isAllSensors && !hasTouched(particle, body))
      sense(particle, body, body.shape, end, time);
    for (let part = body.shape.sensor; part; part = nextSensor(part)) sense(particle, body, part, end, time);
  }
}

function hasTouched(particle: Particle, sensor: Body): bool {
  for (let at = particle.lastOverlap; at > 0; at = system.overlaps[at - 1].previous) {
    if (system.overlaps[at - 1].sensor === sensor) return true;
  }
  return false;
}

/** The cast's time runs from the start of the leg. */
function sense(particle: Particle, sensor: Body, shape: Shape, end: Vector, time: f64): void {
  const span = time - particle.legTime;
  const velocity = Vector.scratch()
    .setDifference(end, particle.legStart)
    .scale(span > 0 ? 1 / span : 0);
  // Another island stands at the start of the tick, or at its end.
  const sensorTime = set.has(sensor) ? set.elapsed : rigid.now + (isAhead(sensor) ? rigid.tick : 0);
  const lead = particle.legTime + (set.elapsed - sensorTime);
  const mesh = shape.mesh;
  shapeCast.shapeA = ballOf(mesh ? max<f64>(particle.radius, mesh.skin) : particle.radius);
  shapeCast.shapeB = shape;
  shapeCast.offset.setDifference(sensor.position, particle.legStart).addScaled(sensor.velocity, lead);
  shapeCast.velocity.setDifference(sensor.velocity, velocity);
  shapeCast.acceleration.clear();
  shapeCast.rotationA.copy(nobody.rotation);
  shapeCast.rotationB.copy(sensor.rotation).turn(shapeCast.spinB.copy(sensor.spin), lead);
  shapeCast.sweepA = zero();
  shapeCast.sweepB = shape === sensor.shape ? sweepOfSecond(sensor) : scaled(sensor.spin.narrow(), shape.reach);
  shapeCast.trustsGuess = false;
  shapeCast.size = particle.isBall ? <f32>particle.radius : POINT_SIZE * min<f32>(shape.thickness, 1);
  shapeCast.end = span;
  if (findEntry(0) > 0) return;
  reportEntry(particle, sensor, velocity.scale(shapeCast.end).add(particle.legStart));
  if (shape !== sensor.shape) return;
  const overlap = system.overlaps.add();
  overlap.sensor = sensor;
  overlap.previous = particle.lastOverlap;
  particle.lastOverlap = system.overlaps.count;
}
