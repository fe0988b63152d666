// Bodies as the TypeScript layer adds, changes and removes them.

import { List } from '../core/collections';
import { create } from '../core/heap';
import { Vector } from '../core/math/vector';
import { fitBox, treeOf } from '../detect/bodies/broad-phase';
import { removePair } from '../detect/bodies/pairs';
import { dropContactsWith } from '../detect/particles/contact-list';
import { shown } from '../detect/queries/trees';
import { deactivateBody, reserveSolverBody, stir, stirWithin, wake } from '../detect/wake';
import { Shape } from '../geometry/shapes/shape';
import { dropMeshCachesOf } from '../solver/surfaces/mesh-cache';
import { Body, BodyType } from '../state/body';
import { ColliderKind } from '../state/collider';
import { ForceKind, hasForce } from '../state/force';
import { Joint } from '../state/joint';
import { ALL_AXES } from '../state/locks';
import { Pair } from '../state/pair';
import { noteRevised, rigid } from '../state/rigid-system';
import { Vehicle } from '../state/vehicle';
import { addCollider, removeCollider, world } from '../state/world';
import { wakeAround } from '../step/edits';
import { loosen } from './joints';
import { recenterVehicle, reviseVehicle } from './vehicles';

/** Moments that differ by less than this share are equal but for rounding. */
const ROUNDING: f64 = 1e-9;

/** It is static until `setBodyType` says otherwise, and `reviseBody` must follow. */
export function addBody(shape: Shape): Body {
  const pairs = create<List<Pair>>();
  const joints = create<List<Joint>>();
  rigid.staticTree.reserve();
  const body = addCollider(world.bodies, ColliderKind.Body);
  body.shape = shape;
  body.pairs = pairs;
  body.joints = joints;
  body.pinned = true;
  body.rotation.w = body.gravityScale = 1;
  rigid.staticTree.add(body);
  return body;
}

/** Its joints, links and places in forces' lists must be gone first. */
export function removeBody(body: Body): void {
  wakeAround(body);
  while (body.pairs.count > 0) removePair(body.pairs[body.pairs.count - 1]);
  deactivateBody(body);
  treeOf(body).remove(body);
  if (body.revisedAt > 0) rigid.revised.swapRemove(body.revisedAt - 1).revisedAt = body.revisedAt;
  noteChange(body);
  body.pairs.dispose();
  body.joints.dispose();
  removeCollider(world.bodies, body);
}

export function setBodyType(body: Body, type: i32): void {
  (type === BodyType.Static ? rigid.staticTree : rigid.movingTree).reserve();
  if (type !== BodyType.Static) reserveSolverBody();
  wake(body);
  deactivateBody(body);
  treeOf(body).remove(body);
  body.type = type;
  body.pinned = !body.isDynamic;
  body.isAsleep = body.isDynamic;
  body.isInMovingTree = type !== BodyType.Static;
  body.hasTarget = body.hasArrived = body.isKnownAsleep = body.isSupported = false;
  body.acceleration.clear();
  treeOf(body).add(body);
  if (type === BodyType.Static) {
    body.velocity.clear();
    body.spin.clear();
  }
  for (let i = 0; i < body.joints.count; i++) loosen(body.joints[i]);
}

/** `reviseBody` must follow a change. The same locks again only take the locked part out of its velocities. */
export function setBodyLocks(body: Body, locks: i32): void {
  for (let i = 0; i < body.joints.count && locks !== body.locks; i++) loosen(body.joints[i]);
  body.locks = locks;
  if (body.isDynamic) body.holdLocks();
}

/** Before its box changes. The next step does the same for the new one. */
function noteChange(body: Body): void {
  // A new body has no box yet.
  if (body.revisedAt === 0 && v128.any_true(v128.or(body.low, body.high))) stirWithin(body.low, body.high);
  if (body.linkCount > 0) world.linksEdited = body.linksChanged = body.linksDisturbed = true;
  if (hasForce(body.forces, ForceKind.Gravitation)) world.forcesChanged = true;
}

/** Takes in a change of a body's pose, mass or surface. */
export function reviseBody(body: Body): void {
  const isDynamic = body.isDynamic;
  body.sensor = body.isMadeSensor || body.shape.isAllSensors;
  body.inverseMass = isDynamic ? 1 / body.mass : 0;
  const turns = isDynamic && body.rotationLocks !== ALL_AXES;
  body.inverseMoment = turns ? 1 / body.momentB : 0;
  body.excessA = turns ? excessOf(body.momentA, body.momentB) : 0;
  body.excessC = turns ? excessOf(body.momentC, body.momentB) : 0;
  body.isAnisotropic = body.excessA !== 0 || (turns && body.rotationLocks !== 0);
  if (isDynamic) body.holdLocks();
  body.orient();
  if (body.vehicle) reviseVehicle(changetype<Vehicle>(body.vehicle));
  noteChange(body);
  fitBox(body, 0, true);
  treeOf(body).move(body);
  if (body.attachmentCount > 0) shown.deformablesAreFitted = false;
  noteRevised(body);
  stir(body);
}

/**
 * Gives a body another shape, and moves its centre of mass by a vector of its own frame. Every point of the body keeps its
 * place and its velocity, and so does what is tied to it. `reviseBody` must follow.
 */
export function reshapeBody(body: Body, shape: Shape, x: f64, y: f64, z: f64): void {
  const shift = Vector.scratch().set(x, y, z);
  const arm = Vector.scratch();
  wakeAround(body);
  while (body.pairs.count > 0) removePair(body.pairs[body.pairs.count - 1]);
  body.shape = shape;
  body.target.add(body.targetRotation.apply(shift, arm));
  body.savedPosition.add(body.savedRotation.apply(shift, arm));
  body.position.add(body.rotation.apply(shift, arm));
  body.velocity.addCross(body.spin, arm, 1);
  if (body.vehicle) recenterVehicle(changetype<Vehicle>(body.vehicle), shift);
  for (let i = 0; i < body.joints.count; i++) {
    const joint = body.joints[i];
    (joint.a === body ? joint.anchorA : joint.anchorB).subtract(shift);
    loosen(joint);
  }
  for (let i = 0; i < world.links.count && body.linkCount > 0; i++) {
    const link = world.links[i];
    if (link.a.carrier === body) link.a.ownArm.subtract(shift);
    if (link.b.carrier === body) link.b.ownArm.subtract(shift);
  }
  for (let i = 0; i < world.deformables.count; i++) {
    const deformable = world.deformables[i];
    dropMeshCachesOf(deformable, body);
    for (let j = 0; j < deformable.pins.count; j++)
      if (deformable.pins[j].body === body) deformable.pins[j].target.subtract(shift);
  }
  dropContactsWith(body);
}

function excessOf(moment: f64, middle: f64): f64 {
  return abs(moment - middle) > ROUNDING * middle ? 1 / moment - 1 / middle : 0;
}
