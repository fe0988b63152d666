import { clearRecord, List } from '../../core/collections';
import { create } from '../../core/heap';
import { clamped } from '../../core/math/nearest';
import { cross, dot, lengthSquared, minus, plus, scaled, transform, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Body } from '../../state/body';
import { Deformable } from '../../state/deformables/deformable';
import { Vertex } from '../../state/deformables/vertex';
import { freePart, holdAxes } from '../../state/locks';
import { Mass } from '../../state/mass';
import { displace } from '../../state/motion';
import { set } from '../../state/solver-set';
import { world } from '../../state/world';

/** Stands in for a particle or a dynamic body during the iterations. Its position and velocities are changes to that one's. */
@unmanaged
export class ProxyBody extends Vertex {
  spin: Vec3;
  /** The columns of its inverse inertia times its mass, and no less than their largest eigenvalue. */
  turnX: Vec3;
  turnY: Vec3;
  turnZ: Vec3;
  /** The velocity that attached vertices have given it. */
  tug: Vec3;
  /** Its velocity as it left the contacts. */
  handed: Vec3;
  /** What it starts from in place of zero: see `leanProxies`. */
  lean: Vec3;
  mostTurning: f32;
  /** Of its translation. */
  locks: i32;
  inverseMass: f64;
  mass: Mass;
  body: Body | null;
  /** The last deformable to push or pull it. */
  bearer: Deformable | null;
  /** Whether it presses cloth against something else, which will catch it. */
  isPinched: bool;

  turnBy(moment: Vec3): Vec3 {
    return transform(this.turnX, this.turnY, this.turnZ, moment);
  }

  /** An impulse at the end of an arm, as the velocity that it gives the centre. */
  shove(arm: Vec3, change: Vec3): void {
    this.push(freePart(this.locks, change));
    this.spin = plus(this.spin, this.turnBy(cross(arm, change)));
  }
}

/** This substep's proxies, which are the first of `allProxies`. */
export const proxies = scratch<List<ProxyBody>>();

const allProxies = scratch<List<ProxyBody>>();

/** The proxy of a particle or a body in this substep. Making it takes back the velocity that the last one lent. */
export function proxyOf(mass: Mass, body: Body | null): ProxyBody {
  if (mass.proxy < proxies.count && proxies[mass.proxy].mass === mass) return allProxies[mass.proxy];
  if (allProxies.count === proxies.count) allProxies.push(create<ProxyBody>());
  const proxy = clearRecord(allProxies[proxies.count]);
  proxies.push(proxy);
  if (abs(world.time + set.elapsed - mass.lentAt) < set.h / 4) {
    mass.velocity.subtract(Vector.scratch().widen(mass.lent));
    proxy.velocity = proxy.lean = mass.lean;
  }
  mass.proxy = proxies.count - 1;
  proxy.position = f32x4(0, 0, 0, 1);
  proxy.mass = mass;
  proxy.body = body;
  proxy.locks = mass.positionLocks;
  proxy.inverseMass = body ? body.inverseMass : mass.inverseEffectiveMass;
  if (body) {
    const column = Vector.scratch();
    proxy.turnX = body.spinFrom(column.set(body.mass, 0, 0), column).narrow();
    proxy.turnY = body.spinFrom(column.set(0, body.mass, 0), column).narrow();
    proxy.turnZ = body.spinFrom(column.set(0, 0, body.mass), column).narrow();
    proxy.mostTurning = <f32>(body.mass * (body.inverseMoment + max(0, max(body.excessA, body.excessC))));
  }
  return proxy;
}

/** Hands what the contacts did on to the bodies and particles. */
export function commitProxies(): void {
  const work = Vector.scratch();
  for (let i = 0; i < proxies.count; i++) {
    const proxy = proxies[i];
    const body = proxy.body;
    proxy.velocity = minus(proxy.velocity, proxy.lean);
    proxy.mass.velocity.add(work.widen(proxy.velocity));
    proxy.handed = proxy.mass.velocity.narrow();
    if (!body) {
      proxy.mass.position.add(work.widen(proxy.position));
      continue;
    }
    body.spin.add(work.widen(proxy.spin));
    if (lengthSquared(proxy.position) > 0)
      displace(body, Vector.scratch().clear(), work.widen(proxy.position), body.mass);
  }
}

/**
 * A proxy's other contacts, joints and rods come after the deformables. What they take back of a push is expected again in
 * the next substep. Otherwise a light ball on the floor would give way to anything that lay on it, and a plate would sink
 * into the cloth on a table.
 */
export function leanProxies(): void {
  for (let i = 0; i < proxies.count; i++) {
    const proxy = proxies[i];

    const reaction = minus(proxy.mass.velocity.narrow(), proxy.handed);
    const share = clamped(-dot(proxy.velocity, reaction) / lengthSquared(reaction));
    proxy.mass.lean = scaled(reaction, share);
  }
}

/**
 * A proxy gets a whole substep's push before the drift, and half of its weight after it. So that one at rest reads as at
 * rest, the share of that half which is carried is lent back until the next substep. On something free, only gravity's is:
 * a spring's would seem to change their momentum.
 */
export function lendToProxies(h: f64): void {
  const work = Vector.scratch();
  for (let i = 0; i < proxies.count; i++) {
    const proxy = proxies[i];
    const mass = proxy.mass;
    const bearer = proxy.bearer;
    const isHeld = bearer !== null && (bearer.surfaceTree.isAnchored || bearer.isTouching);
    const gravity = holdAxes(proxy.locks, Vector.scratch().setScaled(world.gravity, mass.gravityScale));
    const weight = isHeld ? mass.acceleration : gravity;
    const carried = clamped(
      <f32>(-weight.dot(work.widen(plus(proxy.velocity, proxy.tug))) / (h * weight.lengthSquared())),
    );
    mass.lent = work.setScaled(weight, (-carried * h) / 2).narrow();
    mass.lentAt = world.time + set.elapsed + h;
    mass.velocity.add(work.widen(mass.lent));
  }
  proxies.count = 0;
}
