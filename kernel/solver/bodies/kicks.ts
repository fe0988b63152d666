import { decay } from '../../core/math/decay';
import { Vector } from '../../core/math/vector';
import { Body } from '../../state/body';
import { world } from '../../state/world';
import { kickThroughDrag } from '../particles/verlet';

/** Velocity Verlet's first kick. */
export function firstKick(body: Body, h: f64): void {
  body.isDragged = body.linearDrag + body.stillDrag + body.windDrag > 0;
  if (body.isDragged) {
    body.carry.clear();
    kickThroughDrag(body, h);
  } else {
    body.velocity.addScaled(body.acceleration, h / 2);
  }
  kickSpin(body, h / 2);
  body.holdLocks();
}

export function secondKick(body: Body, h: f64): void {
  if (body.isDragged)
    body.velocity.setBlend(body.velocity, body.retention, body.acceleration, body.response).add(body.carry);
  else body.velocity.addScaled(body.acceleration, h / 2);
  kickSpin(body, h / 2);
  body.holdLocks();
  if (body.isInFluid) reportFluidWork(body, h);
}

/** Twice what the end of the substep shows, since the forces change along it. Drag can only give what the wind has. */
function reportFluidWork(body: Body, h: f64): void {
  const flow = body.wind.distanceTo(body.velocity);
  const pull =
    Vector.scratch().setBlend(body.acceleration, 1, world.gravity, -body.gravityScale).length() *
    body.velocity.length();
  const power =
    body.mass * (pull + body.windDrag * flow * flow * body.wind.length()) + body.torque.length() * body.spin.length();
  body.outsideWork += <f32>(2 * power * h);
}

function kickSpin(body: Body, time: f64): void {
  if (body.spinDrag > 0) body.spin.scale(decay(body.spinDrag * time));
  if (body.torque.lengthSquared() > 0) body.spin.addScaled(body.spinFrom(body.torque, Vector.scratch()), time);
}
