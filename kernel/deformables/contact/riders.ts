import { clamped } from '../../math/nearest';
import { cross, dot, lengthSquared, minus, plus, scaled, transform, Vec3 } from '../../math/simd';
import { Vector } from '../../math/vector';
import { clearRecord } from '../../memory/collections';
import { create } from '../../memory/heap';
import { Mass } from '../../particles/mass';
import { Body } from '../../rigid/body';
import { displace } from '../../rigid/motion';
import { world } from '../../world';
import { Deformable } from '../deformable';
import { Vertex } from '../vertex';

/** Stands in for a particle or a dynamic body during the sweeps. Its position and velocities are changes to that one's. */
@unmanaged
export class Rider extends Vertex {
  spin: Vec3;
  /** The columns of its inverse inertia times its mass, and no less than their largest eigenvalue. */
  turnX: Vec3;
  turnY: Vec3;
  turnZ: Vec3;
  /** The velocity that attached vertices have given it. */
  tug: Vec3;
  /** A particle's velocity as it left the contacts. */
  handed: Vec3;
  /** What it starts from in place of zero: see `leanRiders`. */
  lean: Vec3;
  mostTurning: f32;
  inverseMass: f64;
  mass: Mass;
  body: Body | null;
  /** The last deformable to push or pull it. */
  bearer: Deformable | null;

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
  if (mass.riddenIn === world.substepCount - 1) {
    mass.velocity.subtract(Vector.scratch().widen(mass.lent));
    rider.velocity = rider.lean = mass.lean;
  }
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
    rider.velocity = minus(rider.velocity, rider.lean);
    rider.mass.velocity.add(work.widen(rider.velocity));
    if (!body) {
      rider.handed = rider.mass.velocity.narrow();
      rider.mass.position.add(work.widen(rider.position));
      continue;
    }
    body.spin.add(work.widen(rider.spin));
    if (lengthSquared(rider.position) > 0)
      displace(body, Vector.scratch().clear(), work.widen(rider.position), body.mass);
  }
}

/**
 * A particle's other contacts and its rods come after the deformables. What they take back of a push is expected again in
 * the next substep, as a body's warm start is. Otherwise a light ball on the floor would give way to anything that lay on it.
 */
export function leanRiders(): void {
  for (let i = 0; i < world.riders.count; i++) {
    const rider = world.riders[i];
    if (rider.body) continue;
    const reaction = minus(rider.mass.velocity.narrow(), rider.handed);
    const share = clamped(-dot(rider.velocity, reaction) / lengthSquared(reaction));
    rider.mass.lean = scaled(reaction, share);
  }
}

/**
 * A rider gets a whole substep's push before the drift, and half of its weight after it. So that one at rest reads as at
 * rest, the share of that half which is carried is lent back until the next substep. On something free, only gravity's is:
 * a spring's would seem to change their momentum.
 */
export function lendToRiders(h: f64): void {
  const work = Vector.scratch();
  for (let i = 0; i < world.riders.count; i++) {
    const rider = world.riders[i];
    const mass = rider.mass;
    const bearer = rider.bearer;
    const isHeld = bearer !== null && (bearer.outline.isAnchored || bearer.isTouching);
    const weight = isHeld ? mass.acceleration : world.gravity;
    const carried = clamped(
      <f32>(-weight.dot(work.widen(plus(rider.velocity, rider.tug))) / (h * weight.lengthSquared())),
    );
    mass.lent = work.setScaled(weight, (-carried * h) / 2).narrow();
    mass.velocity.add(work.widen(mass.lent));
  }
  world.riders.count = 0;
}
