// Dynamic bodies and particles against a deformable. For the solve each is a rider: a vertex that can also turn, and that
// holds only what the substep's contacts change.
import { boxesOverlap } from '../../collision/bounds';
import { tangentAt } from '../../collision/surface';
import { clamped } from '../../math/nearest';
import { cross, length, lengthSquared, minus, plus, scaled, splat, transform, Vec3, wOf } from '../../math/simd';
import { Vector } from '../../math/vector';
import { clearRecord } from '../../memory/collections';
import { create } from '../../memory/heap';
import { Mass } from '../../particles/mass';
import { Particle } from '../../particles/particle';
import { Body } from '../../rigid/body';
import { displace } from '../../rigid/motion';
import { Shape, SolidKind } from '../../shapes/shape';
import { world } from '../../world';
import { Deformable } from '../deformable';
import { isTiedInside, pinAt } from '../pins';
import { Vertex } from '../vertex';
import { collideFeatures } from './features';
import { findAnchorage } from './loads';
import { driftAt, meeting, placed, solid } from './meeting';
import { collideVertex } from './vertices';

@unmanaged
export class Rider extends Vertex {
  spin: Vec3;
  /** The columns of its inverse inertia times its mass, and no less than their largest eigenvalue. */
  turnX: Vec3;
  turnY: Vec3;
  turnZ: Vec3;
  /** The velocity that attached vertices have given it. */
  tug: Vec3;
  mostTurning: f32;
  inverseMass: f64;
  mass: Mass;
  body: Body | null;

  turnBy(moment: Vec3): Vec3 {
    return transform(this.turnX, this.turnY, this.turnZ, moment);
  }

  /** An impulse at the end of an arm, as the velocity that it gives the centre. */
  shove(arm: Vec3, change: Vec3): void {
    this.push(change);
    this.spin = plus(this.spin, this.turnBy(cross(arm, change)));
  }
}

/** The rider of a particle or a body in this substep. Making it takes back the velocity that the last one lent. */
export function riderOf(mass: Mass, body: Body | null): Rider {
  if (mass.riddenIn === world.substepCount) return changetype<Rider>(mass.rider);
  const all = world.spareRiders;
  if (all.count === world.riders.count) all.push(create<Rider>());
  const rider = clearRecord(all[world.riders.count]);
  world.riders.push(rider);
  if (mass.riddenIn === world.substepCount - 1) mass.velocity.subtract(Vector.scratch().widen(mass.lent));
  mass.riddenIn = world.substepCount;
  mass.rider = rider;
  rider.position = f32x4(0, 0, 0, 1);
  rider.mass = mass;
  rider.body = body;
  rider.inverseMass = body ? body.inverseMass : mass.mobility;
  if (body) {
    const column = Vector.scratch();
    rider.turnX = body.spinFrom(column.set(body.mass, 0, 0), column).narrow();
    rider.turnY = body.spinFrom(column.set(0, body.mass, 0), column).narrow();
    rider.turnZ = body.spinFrom(column.set(0, 0, body.mass), column).narrow();
    rider.mostTurning = <f32>(body.mass * (body.spinMobility + max(0, max(body.excessA, body.excessC))));
  }
  return rider;
}

/** Hands what the contacts did on to the bodies and particles. */
export function dismountRiders(): void {
  const work = Vector.scratch();
  for (let i = 0; i < world.riders.count; i++) {
    const rider = world.riders[i];
    const body = rider.body;
    rider.mass.velocity.add(work.widen(rider.velocity));
    if (!body) {
      rider.mass.position.add(work.widen(rider.position));
      continue;
    }
    body.spin.add(work.widen(rider.spin));
    if (lengthSquared(rider.position) > 0)
      displace(body, Vector.scratch().clear(), work.widen(rider.position), body.mass);
  }
}

/**
 * A rider gets a whole substep's push before the drift, and half of its weight after it. So that one at rest reads as at
 * rest, the share of that half which is carried is lent back until the next substep.
 */
export function lendToRiders(h: f64): void {
  const work = Vector.scratch();
  for (let i = 0; i < world.riders.count; i++) {
    const rider = world.riders[i];
    const mass = rider.mass;
    const weight = mass.acceleration;
    const carried = clamped(
      <f32>(-weight.dot(work.widen(plus(rider.velocity, rider.tug))) / (h * weight.lengthSquared())),
    );
    mass.lent = work.setScaled(weight, (-carried * h) / 2).narrow();
    mass.velocity.add(work.widen(mass.lent));
  }
  world.riders.count = 0;
}

/** Gathers the contacts of the dynamic bodies and the particles that are near. */
export function meetRiders(cloth: Deformable, h: f32): void {
  const outline = cloth.outline;
  meeting.begin(cloth, h).clearance = <f32>cloth.clearance;
  if (outline.leader.outline.sharesClock || outline.leader.outline.next !== null) findAnchorage(cloth);
  for (let i = 0; i < outline.bodies.count; i++) meetBody(cloth, outline.bodies[i]);
  if (!outline.isNearParticle) return;
  // A point has no inside to tell which side it is on, so it has to keep its distance.
  meeting.clearance = cloth.isRope ? outline.skin : 2 * outline.skin;
  for (let i = 0; i < world.particles.count; i++) meetParticle(cloth, world.particles[i]);
}

function meetBody(cloth: Deformable, body: Body): void {
  if (!body.stops(cloth) || isTiedInside(cloth, body, body.shape.reach)) return;
  meeting.rider = riderOf(body, body);
  meeting.withBody(body);
  meeting.center = body.position.narrowFrom(cloth.origin);
  const shape = body.shape.wrapping ? changetype<Shape>(body.shape.wrapping) : body.shape;
  const travel = meeting.h * (length(driftAt(meeting.center)) + length(meeting.spin) * shape.reach);
  const all = cloth.outline.tree.nodes[0];
  placed.set(shape, Vector.scratch().setDifference(body.position, cloth.origin), body.rotation);
  const half = plus(scaled(minus(all.high, all.low), 0.5), splat(travel + meeting.clearance));
  const pieces = placed.piecesNear(scaled(plus(all.low, all.high), 0.5), half);
  for (let i = 0; i < pieces.count; i++) meetSolid(cloth, placed.piece(<i32>pieces[i] - 1, solid).extents(), travel);
}

function meetParticle(cloth: Deformable, particle: Particle): void {
  const center = particle.position.narrowFrom(cloth.origin);
  const travel = meeting.h * length(particle.velocity.narrowFrom(cloth.drift));
  const reach = splat(<f32>particle.radius + travel + meeting.clearance);
  const all = cloth.outline.tree.nodes[0];
  if (!boxesOverlap(all.low, all.high, minus(center, reach), plus(center, reach)) || !stopsAt(particle, cloth)) return;
  if (isTiedInside(cloth, particle, particle.radius)) return;
  meeting.rider = particle.pinned ? null : riderOf(particle, null);
  meeting.with(particle, cloth.drift.narrowFrom(particle.velocity));
  meeting.center = solid.origin = center;
  solid.kind = SolidKind.Sphere;
  solid.radius = <f32>particle.radius;
  meetSolid(cloth, splat(solid.radius), travel);
}

/** A pinned point is there to hang things from. */
export function stopsAt(particle: Particle, cloth: Deformable): bool {
  return (particle.isBall || !particle.pinned) && particle.meets(cloth);
}

function meetSolid(cloth: Deformable, extents: Vec3, travel: f32): void {
  const half = plus(extents, splat(travel + meeting.clearance));
  const owners = cloth.outline.tree.query(minus(solid.origin, half), plus(solid.origin, half));
  const stamp = ++world.stamp;
  for (let i = 0; i < owners.count; i++) {
    const owner = <i32>owners[i] - 1;
    let nearest = look(cloth, owner, stamp);
    let isTied = isTiedToOther(cloth, owner);
    let fastest = cloth.areas[owner];
    for (let e = cloth.firstEdge[owner], last = cloth.firstEdge[owner + 1]; e < last; e++) {
      const end = cloth.edgeEnds[e];
      nearest = min(nearest, look(cloth, end, stamp));
      fastest = f32x4.max(fastest, cloth.areas[end]);
      isTied = isTied || isTiedToOther(cloth, end);
    }
    // Pushing one point speeds up its neighbours.
    meeting.travel = meeting.h * length(fastest) + meeting.clearance / 4;
    const reach = meeting.clearance + meeting.travel;
    if (nearest > reach + cloth.longestEdge) continue;
    if (!isTied) collideFeatures(owner, false);
    if (wOf(cloth.tangents[owner]) < reach && !isTiedToOther(cloth, owner)) collideVertex(owner, cloth.tangents[owner]);
    if (cloth.outline.isEngaged) cloth.outline.rush = max(cloth.outline.rush, meeting.travel);
  }
}

/** Finds a vertex's tangent and the size of its velocity against the solid, once. Returns its distance. */
function look(cloth: Deformable, index: i32, stamp: u32): f32 {
  const star = cloth.outline.stars[index];
  if (star.stamp !== stamp) {
    const vertex = cloth.vertices[index];
    star.stamp = stamp;
    cloth.tangents[index] = tangentAt(solid, vertex.position);
    cloth.areas[index] = f32x4.abs(plus(vertex.velocity, driftAt(vertex.position)));
  }
  return wOf(cloth.tangents[index]);
}

function isTiedToOther(cloth: Deformable, vertex: i32): bool {
  const pin = pinAt(cloth, vertex);
  return pin !== null && changetype<usize>(pin.body) === meeting.other;
}
