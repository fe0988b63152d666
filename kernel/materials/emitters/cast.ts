// One emitted particle against bodies of any shape. The segment from its start to its end in the step is cast in each
// body's own frame, and the end is moved until the segment crosses nothing.

import { List } from '../../core/collections';
import { dot, length, minus, plus, plusScaled, scaled, splat, Vec3, wOf, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { laneOf, WideVector } from '../../core/math/wide';
import { confined } from '../../core/plane';
import { EMITTED_SKIN, MOST_EMITTED_HITS, SHALLOW_START } from '../../core/tolerances';
import { highBound, lowBound } from '../../geometry/bounds';
import { FirstHit } from '../../geometry/collision/first-hit';
import { supportPlaneAlong, supportPlaneAt } from '../../geometry/collision/support-plane';
import { Convex } from '../../geometry/shapes/convex';
import { combineAt } from '../../state/contact-rules';
import { Emitter } from '../../state/emitter';
import { world } from '../../state/world';
import { Flight, flight } from './flight';
import { Obstacle, scenery } from './obstacles';
import { pass, runPass } from './run';

/** A particle's segment, and its first hit. */
@unmanaged
class Path extends FirstHit {
  start: Vec3;
  end: Vec3;

  /** Where the start would be now if the obstacle had carried it along. */
  carried: Vec3;
  /** The fraction of the step for which the particle is alive. */
  lived: f32;
  isNewborn: bool;

  obstacle: Obstacle | null;
  piece: i32;
}

const path = scratch<Path>();

/** Unless `isWedged`, a particle with only planes near it is left alone. */
export function castEmitted(emitter: Emitter, index: i32, start: Vec3, isWedged: bool): void {
  const swarm = emitter.swarm;
  const lane = index & 3;
  const span = laneOf(changetype<usize>(flight) + offsetof<Flight>('span'), lane);
  const center = plus(swarm.origin.narrow(), start);
  // A bounce off a plane comes after this, and must find nothing in its way.
  const margin = <f32>emitter.radius + length(flight.drive.lane(lane)) * span * span;
  let fallback = splat(f32.MAX_VALUE);
  let fallbackVelocity = zero();
  path.start = start;
  path.lived = span / <f32>world.timeStep;
  path.isNewborn = swarm.lives[index].born >= world.time;
  for (let hits = 0; ; hits++) {
    path.end = swarm.positionOf(index);
    const reach = splat(length(minus(path.end, start)) + margin + EMITTED_SKIN * length(start));
    const near = changetype<List<Obstacle>>(scenery.tree.query(lowBound(center, reach), highBound(center, reach)));
    if (near.count + hits === 0 && !isWedged) return;
    path.share = f32.MAX_VALUE;
    path.obstacle = null;
    for (let i = 0; i < near.count + scenery.planes.count; i++) {
      castAgainst(emitter, i < near.count ? near[i] : scenery.planes[i - near.count]);
    }
    const obstacle = path.obstacle;
    if (!obstacle) return;
    const arm = Vector.scratch().widen(minus(plusScaled(path.end, path.normal, path.depth), obstacle.to));
    const surface = confined(
      plus(obstacle.body.velocityAt(arm, Vector.scratch()).narrow(), obstacle.body.slideAcross(path.normal)),
    );
    // A particle caught in a corner stays where it was. Between two obstacles it moves with the slower, so that it is
    // not forced through a wall.
    if (length(minus(path.carried, start)) < length(minus(fallback, start))) {
      fallback = confined(path.carried);
      fallbackVelocity = surface;
    }
    if (hits === MOST_EMITTED_HITS) break;
    const position = WideVector.scratch().clear();
    const velocity = WideVector.scratch().fill(minus(swarm.velocityOf(index), surface));
    pass.face(confined(path.normal), path.depth, combineAt(emitter, obstacle.body, path.piece));
    runPass(position, velocity, 1);
    swarm.place(index, plus(path.end, position.lane(lane)), plus(velocity.lane(lane), surface));
  }
  swarm.place(index, fallback, fallbackVelocity);
}

/** Records a hit on an obstacle, if it is earlier than any found so far. */
function castAgainst(emitter: Emitter, obstacle: Obstacle): void {
  const body = obstacle.body;
  if (!body.stops(emitter)) return;
  obstacle.placeFor(emitter);
  let start = path.start;
  if (body.isAwake) {
    const carried = plus(obstacle.to, obstacle.turn.outward(minus(start, obstacle.from)));
    start = plusScaled(start, minus(carried, start), path.lived);
  }
  const move = minus(path.end, start);
  const mesh = body.shape.mesh;
  // The particle is stopped at one skin from the surface and put back at two, so that rounding neither changes its side
  // nor makes it catch on an internal edge.
  const extent = plus(
    plus(f32x4.abs(start), f32x4.abs(move)),
    plus(f32x4.abs(obstacle.origin), f32x4.abs(obstacle.pivot)),
  );
  const skin = EMITTED_SKIN * length(extent) + (mesh ? mesh.skin : 0);
  const clearance = <f32>emitter.radius + skin;
  const half = scaled(move, 0.5);
  const pieces = obstacle.piecesNear(plus(start, half), plus(f32x4.abs(half), splat(clearance + skin)));
  const convex = scratch<Convex>();
  for (let i = 0; i < pieces.count; i++) {
    const nearest = supportPlaneAt(obstacle.piece(<i32>pieces[i] - 1, convex), start);
    if (dot(nearest, move) > min<f32>(clearance - wOf(nearest), 0)) continue;
    // A particle born inside a solid, or right on a mesh, is let out whichever way it is going.
    if (wOf(nearest) < -SHALLOW_START * body.shape.thickness) continue;
    if (mesh !== null && !mesh.isGround && path.isNewborn && wOf(nearest) < skin / 2) continue;
    const supportPlane = supportPlaneAlong(convex, start, nearest, move, clearance);
    if (!body.isSolidTowards(supportPlane) || !path.takeIfEarlier(supportPlane, move, clearance)) continue;
    path.depth += skin;
    path.carried = start;
    path.obstacle = obstacle;
    path.piece = <i32>pieces[i] - 1;
  }
}
