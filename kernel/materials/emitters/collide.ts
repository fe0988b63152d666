// A run of emitted particles against the bodies. Planes at rest are tested four particles at a time, the rest one by
// one.

import { allX, allY, allZ, dot, minus, plus, plusTimes, splat, times, Wide, zero } from '../../core/math/simd';
import { WideVector } from '../../core/math/wide';
import { EMITTED_SKIN } from '../../core/tolerances';
import { highBound, lowBound } from '../../geometry/bounds';
import { combine } from '../../state/contact-rules';
import { Emitter } from '../../state/emitter';
import { castEmitted } from './cast';
import { flight } from './flight';
import { runStarts, scenery } from './obstacles';
import { pass, runPass } from './run';

/** With `coasts`, `pass` has been set up for ballistic motion, and the particles have yet to move. */
export function collide(emitter: Emitter, first: i32, count: i32, coasts: bool): void {
  const swarm = emitter.swarm;
  const planes = scenery.planes;
  const hasTree = scenery.tree.nodes.count > 0;
  // If there are only planes, the first one is tested in the same pass that moves the particles.
  if (coasts && (hasTree || planes.count === 0 || !planes[0].body.stops(emitter))) {
    pass.face(zero(), -1, emitter);
    runPass(swarm.positions[first], swarm.velocities[first], count);
  }
  if (hasTree) castNearBodies(emitter, first, count);
  // A second round finds particles that one plane has pushed through another.
  for (let i = 0; i < 2 * planes.count - 1; i++) {
    const plane = planes[i % planes.count];
    if (!plane.body.stops(emitter)) continue;
    plane.placeFor(emitter);
    const normal = plane.y;
    const level = dot(normal, plane.origin) + <f32>emitter.radius;
    if (i < planes.count) {
      pass.face(normal, level, combine(emitter, plane.body));
      runPass(swarm.positions[first], swarm.velocities[first], count);
      continue;
    }
    for (let j = 0; j < count; j++) {
      const position = swarm.positions[first + j];
      const height = plusTimes(
        position.dotWith(allX(normal), allY(normal), allZ(normal)),
        sizeOf(position),
        splat(EMITTED_SKIN),
      );
      castLanes(emitter, first + j, runStarts[j], f32x4.lt(height, splat(level)), true);
    }
  }
}

function castLanes(emitter: Emitter, quad: i32, start: WideVector, chosen: Wide, isWedged: bool): void {
  for (let lanes = i32x4.bitmask(v128.and(chosen, f32x4.gt(flight.span, zero()))); lanes; lanes &= lanes - 1) {
    castEmitted(emitter, 4 * quad + ctz(lanes), start.lane(ctz(lanes)), isWedged);
  }
}

function sizeOf(vectors: WideVector): Wide {
  return plus(plus(f32x4.abs(vectors.x), f32x4.abs(vectors.y)), f32x4.abs(vectors.z));
}

/** Casts the particles that could reach the bounding box of all the bodies in the tree. */
function castNearBodies(emitter: Emitter, first: i32, count: i32): void {
  const root = scenery.tree.nodes[0];
  const origin = emitter.swarm.origin.narrow();
  const radius = splat(<f32>emitter.radius);
  const low = minus(lowBound(root.low, radius), highBound(origin, zero()));
  const high = minus(highBound(root.high, radius), lowBound(origin, zero()));
  const swerve = times(sizeOf(flight.drive), times(flight.span, flight.span));
  for (let i = 0; i < count; i++) {
    const start = runStarts[i];
    const reach = plus(sizeOf(WideVector.scratch().setDifference(emitter.swarm.positions[first + i], start)), swerve);
    const isNear = v128.and(
      v128.and(isWithin(start.x, allX(low), allX(high), reach), isWithin(start.y, allY(low), allY(high), reach)),
      isWithin(start.z, allZ(low), allZ(high), reach),
    );
    castLanes(emitter, first + i, start, isNear, false);
  }
}

function isWithin(value: Wide, low: Wide, high: Wide, reach: Wide): Wide {
  return f32x4.le(f32x4.max(minus(low, value), minus(value, high)), reach);
}
