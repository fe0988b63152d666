// The forces on four emitted particles at once. They feel gravitation, and exert none.

import { Emitter, setLane } from '../emitters/emitter';
import { Flight, flight } from '../emitters/flight';
import { minus, over, plus, plusTimes, positive, scaled, splat, times, Wide, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { laneOf, WideVector } from '../math/wide';
import { segmentShares } from '../planar/fluids';
import { CORE_PHASE, MOST_EMITTED_SUBSTEPS } from '../tolerances';
import { world } from '../world';
import { askField, fieldSamples } from './field';
import { Force, ForceKind } from './force';
import { gustAt } from './gusts';
import { Source } from './star-tree';
import { usesTree } from './stars';
import { capVolume, dragAreaOf, upwardSign } from './submersion';

/** A drag rate of more than this in a step stops a particle at once, and its fourth power would leave f32's range. */
const STRONGEST_DRAG: f64 = 1e7;

/** The drag rate in 1/s if that and gravity are all that act on an emitter's particles, and otherwise −1. */
export function uniformDragOn(emitter: Emitter): f64 {
  let rate = emitter.damping;
  for (let i = 0; i < emitter.forces.count; i++) {
    const force = emitter.forces[i];
    if (isIdle(force, emitter)) continue;
    if (force.kind !== ForceKind.Drag || force.quadratic > 0) return -1;
    rate += force.linear / emitter.mass;
  }
  return rate;
}

/** Air and liquids get no hold on a point. */
function isIdle(force: Force, emitter: Emitter): bool {
  return emitter.radius === 0 && (force.kind === ForceKind.Wind || force.kind === ForceKind.Buoyancy);
}

/** Fills in what the forces give at the flight's position and velocity. */
export function accelerateEmitted(emitter: Emitter): void {
  const air = WideVector.scratch().clear();
  const work = WideVector.scratch();
  let airDensity: f64 = 0;
  flight.drive.fill(world.gravity.narrow());
  flight.rate = flight.stiffness = zero();
  flight.dependsOnVelocity = false;
  resist(splat(<f32>emitter.damping));
  for (let i = 0; i < emitter.forces.count; i++) {
    const force = emitter.forces[i];
    const kind = force.kind;
    if (isIdle(force, emitter)) continue;
    if (kind === ForceKind.Drag) {
      resist(splat(<f32>(force.linear / emitter.mass)));
      if (force.quadratic > 0) resistSpeed(flight.velocity, force.quadratic / emitter.mass);
    } else if (kind === ForceKind.Wind) {
      work.fill(force.velocity.narrow());
      air.add(work);
      for (let lane = 0; lane < 4 && force.turbulence > 0; lane++) {
        setLane(work, lane, gustAt(force, emitter.swarm.origin, flight.position.lane(lane), timeOf(lane)));
      }
      if (force.turbulence > 0) air.add(work);
      airDensity = max(airDensity, force.density);
    } else if (kind === ForceKind.Attractor) {
      pull(emitter, force, force.position, splat(<f32>force.strength));
    } else if (kind === ForceKind.Gravitation) {
      gravitate(emitter, force);
    } else if (kind === ForceKind.Buoyancy) {
      float(emitter, force);
    } else {
      applyField(emitter, force);
    }
  }
  if (airDensity === 0) return;
  const exposure = (0.5 * airDensity * dragAreaOf(emitter.radius)) / emitter.mass;
  flight.drive.addScaled(air, resistSpeed(work.setDifference(air, flight.velocity), exposure));
}

function timeOf(lane: i32): f64 {
  return world.time + world.timeStep - laneOf(changetype<usize>(flight) + offsetof<Flight>('lag'), lane);
}

/** Adds a drag rate, and returns as much of it as counts. */
function resist(rate: Wide): Wide {
  const bounded = f32x4.pmin(splat(<f32>(STRONGEST_DRAG / world.timeStep)), rate);
  flight.rate = plus(flight.rate, bounded);
  return bounded;
}

function resistSpeed(flow: WideVector, coefficient: f64): Wide {
  flight.dependsOnVelocity = true;
  return resist(scaled(f32x4.sqrt(flow.dot(flow)), <f32>coefficient));
}

/** The highest ω² that their substeps can follow. */
function steepest(): f32 {
  const rate = <f32>((CORE_PHASE * max<f64>(MOST_EMITTED_SUBSTEPS, world.substeps)) / world.timeStep);
  return rate * rate;
}

/** Towards a point, by the law in `inverse-square.ts`. The divisions come one by one because r³ can leave f32's range. */
function pull(emitter: Emitter, force: Force, point: Vector, strength: Wide): void {
  const line = WideVector.scratch().fill(point.narrowFrom(emitter.swarm.origin));
  line.setDifference(line, flight.position);
  const square = plus(line.dot(line), splat(<f32>(force.softening * force.softening) + f32.MIN_NORMAL_VALUE));
  const limit = splat(steepest());
  const rate = f32x4.pmin(limit, f32x4.pmax(f32x4.neg(limit), over(over(strength, square), f32x4.sqrt(square))));
  flight.drive.addScaled(line, rate);
  flight.stiffness = plus(flight.stiffness, f32x4.abs(rate));
}

function gravitate(emitter: Emitter, force: Force): void {
  for (let lane = 0; lane < 4 && usesTree(force); lane++) {
    const place = changetype<Source>(memory.data(offsetof<Source>(), 16));
    place.position.widen(flight.position.lane(lane)).add(emitter.swarm.origin);
    const sources = force.stars.tree.walk(place, place, -1, false);
    const isOwn = i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane));
    for (let i = 0; i < sources.count; i++) {
      pull(emitter, force, sources[i].position, v128.and(isOwn, splat(<f32>(force.G * sources[i].mass))));
    }
  }
  // The masses have already taken their step.
  const back = timeOf(0) - world.time - world.timeStep;
  for (let i = 0; i < force.masses.count && !usesTree(force); i++) {
    const source = force.masses[i];
    const point = Vector.scratch().setBlend(source.position, 1, source.velocity, back);
    pull(emitter, force, point, splat(<f32>(force.G * source.mass)));
  }
}

/** Archimedes' force on the cap that is under. For a ball that would bob too fast to follow, the surface is blurred. */
function float(emitter: Emitter, liquid: Force): void {
  const ratio = (liquid.density * capVolume(emitter.radius, Infinity)) / emitter.mass;
  const lift = <f32>(ratio * abs(world.gravity.y));
  const reach = max(<f32>emitter.radius, lift / steepest());
  const below = minus(splat(<f32>(liquid.level - emitter.swarm.origin.y)), flight.position.y);
  const depth = plusTimes(splat(0.5), below, splat(<f32>(upwardSign() / 2) / reach));
  const cap = f32x4.pmin(splat(1), positive(depth));
  const share = world.isPlanar ? segmentShares(cap) : times(times(cap, cap), minus(splat(3), scaled(cap, 2)));
  const displaced = scaled(share, <f32>ratio);
  flight.drive.addScaled(WideVector.scratch().fill(world.gravity.narrow()), f32x4.neg(displaced));
  resist(scaled(displaced, <f32>liquid.drag));
  const travel = times(plus(f32x4.abs(flight.velocity.y), times(f32x4.abs(flight.drive.y), flight.span)), flight.span);
  const isNear = f32x4.lt(f32x4.abs(below), plus(splat(reach), travel));
  flight.stiffness = plus(flight.stiffness, v128.and(isNear, splat(lift / reach)));
}

/** Each is asked about apart, because those born in this step have times of their own. */
function applyField(emitter: Emitter, field: Force): void {
  const sample = fieldSamples(1)[0];
  flight.dependsOnVelocity = true;
  for (let lane = 0; lane < 4; lane++) {
    if (!(i32x4.bitmask(f32x4.gt(flight.span, zero())) & (1 << lane))) continue;
    sample.position.widen(flight.position.lane(lane)).add(emitter.swarm.origin);
    sample.velocity.widen(flight.velocity.lane(lane));
    sample.mass = emitter.mass;
    askField(field, timeOf(lane));
    setLane(flight.drive, lane, plus(flight.drive.lane(lane), sample.force.scale(1 / emitter.mass).narrow()));
  }
}
