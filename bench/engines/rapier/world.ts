import Rapier from '@dimforge/rapier3d-simd-compat';
import { MATERIAL } from '../../../scenes/benchmark-bodies.ts';
import { GRAVITY, TIME_STEP } from '../../harness/conditions.ts';
import type { EngineWorld, Points } from '../../layout/engine-world.ts';
import { directionToLocal, toLocal } from '../../layout/frames.ts';
import { partsOf } from '../../layout/shapes.ts';
import type { BodyModel, JointModel, Layout, Part, Pose } from '../../layout/types.ts';
import { callsOn } from './calls.ts';
import { quaternion, shapeOf, vector } from './shapes.ts';
import { describeCloth, describeCube, describeRope } from './soft.ts';

/** Scenery is a collider with no body, as Rapier's guide has it, unless joints may need one. */
type Handle = Rapier.RigidBody | Rapier.Collider;

/** The radius of a soft body's particles, as a share of its size. It is small, so that a cube rests on its faces. */
const SKIN: number = 1 / 60;

const BODY_TYPES: Record<string, Rapier.RigidBodyType> = {
  static: Rapier.RigidBodyType.Fixed,
  kinematic: Rapier.RigidBodyType.KinematicVelocityBased,
  dynamic: Rapier.RigidBodyType.Dynamic,
};

export function createWorld(gravity: number = GRAVITY): Rapier.World {
  const world = new Rapier.World({ x: 0, y: -gravity, z: 0 });
  world.timestep = TIME_STEP;
  return world;
}

function describeBody({ type, position, rotation, velocity, angularVelocity }: BodyModel): Rapier.RigidBodyDesc {
  const body = new Rapier.RigidBodyDesc(BODY_TYPES[type ?? 'dynamic']).setTranslation(...position);
  if (rotation) body.setRotation(quaternion(rotation));
  if (velocity) body.setLinvel(...velocity);
  if (angularVelocity) body.setAngvel(vector(angularVelocity));
  return body;
}

function describeCollider({ shape, position, rotation }: Part, body: BodyModel, layout: Layout): Rapier.ColliderDesc {
  const collider = new Rapier.ColliderDesc(shapeOf(shape))
    .setTranslation(...position)
    .setFriction(MATERIAL.friction)
    .setDensity(MATERIAL.density)
    .setRestitution(body.restitution ?? 0)
    .setSensor(body.sensor ?? false);
  if (rotation) collider.setRotation(quaternion(rotation));
  if (layout.events === 'all' || body.sensor) collider.setActiveEvents(Rapier.ActiveEvents.COLLISION_EVENTS);
  return collider;
}

function describeJoint(joint: JointModel, { bodies }: Layout): Rapier.JointData {
  const [onA, onB] = [joint.a, joint.b].map((i) => vector(toLocal(bodies[i], joint.anchor)));
  if (joint.type === 'ball') return Rapier.JointData.spherical(onA, onB);
  return Rapier.JointData.revolute(onA, onB, vector(directionToLocal(bodies[joint.a], joint.axis)));
}

function pose(handle: Handle): Pose {
  const [p, q] = [handle.translation(), handle.rotation()];
  return { position: [p.x, p.y, p.z], rotation: [q.x, q.y, q.z, q.w] };
}

export function rapierWorld(layout: Layout): EngineWorld<Handle> {
  const { sleep = false } = layout;
  const world = createWorld(layout.gravity);
  const queue = layout.events && new Rapier.EventQueue(true);
  let events = 0;

  const addRigidBody = (model: BodyModel): Rapier.RigidBody => {
    const body = world.createRigidBody(describeBody(model).setCanSleep(sleep));
    for (const part of partsOf(model.shape)) world.createCollider(describeCollider(part, model, layout), body);
    return body;
  };
  const addSoft = (description: Rapier.SoftBodyDesc): Points => {
    const body = world.createSoftBody(description.setCanSleep(sleep));
    return () => body.particlePositions();
  };

  return {
    setUp: 'SIMD, defaults',
    step(): void {
      world.step(queue);
      queue?.drainCollisionEvents(() => events++);
    },
    free(): void {
      world.free();
      queue?.free();
    },
    addBody(model): Handle {
      const { type, shape, position, rotation } = model;
      if (type !== 'static' || shape.type === 'compound' || layout.joints) return addRigidBody(model);
      return world.createCollider(describeCollider({ shape, position, rotation }, model, layout));
    },
    pose,
    isAsleep: (body: Rapier.RigidBody) => body.isSleeping(),
    addJoint(model, a: Rapier.RigidBody, b: Rapier.RigidBody): void {
      const joint = world.createImpulseJoint(describeJoint(model, layout), a, b, true);
      joint.setContactsEnabled(false);
      if (model.type === 'hinge' && model.limits) (joint as Rapier.RevoluteImpulseJoint).setLimits(...model.limits);
    },
    addParticle({ position, radius }): Points {
      const ball = addRigidBody({ shape: { type: 'sphere', radius }, position });
      ball.lockRotations(true, true);
      return () => pose(ball).position;
    },
    addCloth: (cloth) => addSoft(describeCloth(cloth)),
    addRope: (rope) => addSoft(describeRope(rope)),
    addSoftBody: (cube) => addSoft(describeCube(cube).setParticleRadius(SKIN * cube.box.size)),
    countEvents: () => events,
    toBytes: () => world.takeSnapshot(),
    calls: callsOn(world),
  };
}
