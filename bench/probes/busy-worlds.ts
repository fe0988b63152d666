// Worlds that never come to rest. They are small, because garbage comes from the features in use and not from their size.
import { attractor, buoyancy, type ShapeOptions, World, wind } from 'hookean';
import { discGalaxy, fountainOf } from '../../scenes/benchmark-particles.ts';
import { addFountain, galaxyWorld } from '../../scenes/swarms.ts';
import { busyPlane } from './busy-plane.ts';

export type Stepped = Pick<World, 'step'>;

function deformables(): World {
  const world = new World({ sleep: false });
  const flag = world.addCloth({
    grid: { origin: [0, 3, 0], u: [1.5, 0, 0], v: [0, -1, 0], columns: 12, rows: 8 },
    pins: [0, 12 * 7],
  });
  world.addForce(wind({ velocity: [6, 0, 1], turbulence: 0.3 }));
  world.addRope({ from: [3, 3, 0], to: [5, 3, 0], segments: 12, pins: [0] });

  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const balls = [0, 1, 2].map((i) =>
    world.addParticle({ position: [i / 2, 1 + i / 4, 5], radius: 0.05, restitution: 1, friction: 0 }),
  );
  for (const [i, ball] of balls.entries()) world.addSpring(ball, balls[(i + 1) % balls.length], { stiffness: 100 });

  // Once these have been read, the world has to refresh them after every step.
  void flag.positions;
  void flag.normals;
  return world;
}

function bodies(): World {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });

  // A motor stirs one of each shape in a pen, so contacts keep beginning and ending.
  for (const side of [-1.2, 1.2]) {
    world.addBody({ type: 'static', shape: { type: 'box', size: [0.2, 2, 2.6] }, position: [side, 1, 0] });
    world.addBody({ type: 'static', shape: { type: 'box', size: [2.6, 2, 0.2] }, position: [0, 1, side] });
  }
  const paddle = world.addBody({ shape: { type: 'box', size: [1.6, 0.1, 0.1] }, position: [0, 0.07, 0] });
  world.addJoint({ type: 'hinge', a: paddle, axis: [0, 1, 0], motor: { speed: 2, maxTorque: 500 } });
  const ball: ShapeOptions = { type: 'sphere', radius: 0.15 };
  const brick: ShapeOptions = { type: 'box', size: [0.3, 0.2, 0.2] };
  const shapes: ShapeOptions[] = [
    ball,
    brick,
    { type: 'capsule', radius: 0.1, height: 0.2 },
    { type: 'cylinder', radius: 0.15, height: 0.2 },
    { type: 'hull', points: [0, 0, 0, 0.3, 0, 0, 0, 0.3, 0, 0, 0, 0.3] },
    { type: 'compound', parts: [{ shape: brick }, { shape: ball, position: [0.2, 0, 0] }] },
  ];
  for (const [i, shape] of shapes.entries()) world.addBody({ shape, position: [0.5, 0.5 + i / 2, 0.3] });

  const upper = world.addBody({ shape: brick, position: [5.5, 3, 0] });
  const lower = world.addBody({ shape: ball, position: [6, 3, 0] });
  world.addJoint({ type: 'ball', a: upper, anchor: [5, 3, 0] });
  world.addJoint({ type: 'distance', a: upper, b: lower });
  world.addSpring(lower, world.addParticle({ position: [6, 2.5, 0] }), { stiffness: 100 });

  // A stack that sleeps throughout, and a crate that nods off between the bounces of a ball.
  for (const y of [0.1, 0.3, 0.5]) world.addBody({ shape: brick, position: [-5, y, 0] });
  world.addBody({ shape: brick, position: [-8, 0.1, 0] });
  world.addBody({ shape: ball, position: [-8, 10, 0.26], restitution: 1, friction: 0 });
  return world;
}

function coupled(): World {
  const world = new World({ sleep: false });
  const grid = { origin: [0, 1, 0], u: [1, 0, 0], v: [0, 0, 1], columns: 6, rows: 6 } as const;
  world.addCloth({ grid, pins: [0, 5, 30, 35] });
  world.addBody({ shape: { type: 'box', size: [0.1, 0.1, 0.1] }, mass: 0.1, position: [0.4, 1.1, 0.5] });
  world.addParticle({ position: [0.6, 1.1, 0.5], radius: 0.03, mass: 0.05 });
  world.addSoftBody({ box: { size: 0.2, cells: 1 }, position: [0.5, 1.3, 0.5], material: { density: 30, young: 1e3 } });
  const rope = world.addRope({ from: [3, 2, 0], to: [4, 2, 0], segments: 6, pins: [0] });
  rope.attach(6, world.addBody({ shape: { type: 'sphere', radius: 0.05 }, position: [4.05, 2, 0] }));
  return world;
}

function softBodies(): World {
  const world = new World({ sleep: false });
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  world.addForce(buoyancy({ level: 0.2 }));
  world.addForce(wind({ velocity: [6, 0, 1], turbulence: 0.3 }));
  world.addSoftBody({ box: { size: 0.5, cells: 2 }, position: [2, 0.5, 0] });
  const mesh = { positions: [0, 1, 0, 1, 1, 0, 0, 2, 0, 0, 1, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };
  const skinned = world.addSoftBody({ mesh, resolution: 2, pins: [2] });
  void skinned.positions;
  void skinned.normals;
  return world;
}

function emitters(): World {
  const world = new World();
  addFountain(world, fountainOf(1500));
  world.addBody({ type: 'kinematic', shape: { type: 'box', size: [2, 0.2, 0.2] }, angularVelocity: [0, 1, 0] });
  const dust = world.addEmitter({
    position: [1, 1, 0],
    velocity: [0, 2, 0],
    spread: 1,
    lifetimeVariation: 0.5,
    radius: 0.01,
  });
  world.addForce(wind({ velocity: [6, 0, 1], turbulence: 0.3 }), { on: [dust] });
  world.addForce(attractor({ position: [0, 2, 0] }), { on: [dust] });
  void [dust.positions, dust.velocities, dust.ages, dust.lifetimes, dust.ids];
  return world;
}

function liquid(): World {
  const world = new World({ sleep: false });
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const water = world.addLiquid({ bounds: { min: [0, 0, 0], max: [0.6, 0.6, 0.3] }, cellSize: 0.1, open: 'right' });
  // What the source adds runs over a weir, and drains.
  world.addBody({ type: 'static', shape: { type: 'box', size: [0.1, 0.4, 1] }, position: [0.5, 0, 0] });
  water.fill({ shape: { type: 'box', size: [0.9, 0.4, 1] } });
  water.addSource({ position: [0.1, 0.4, 0.15], radius: 0.05 });
  const float = world.addBody({
    shape: { type: 'box', size: [0.15, 0.1, 0.15] },
    position: [0.3, 0.3, 0.15],
    density: 400,
  });
  world.addJoint({ type: 'distance', a: float, anchorB: [0.3, 0.55, 0.15] });
  void [water.positions, water.velocities];
  return world;
}

export const BUSY_WORLDS: Record<string, () => Stepped> = {
  'particles, rope and cloth': deformables,
  'a loaded hammock, and a body on a rope': coupled,
  'soft bodies in water and wind': softBodies,
  'bodies and joints, asleep and awake': bodies,
  'emitters among bodies and forces': emitters,
  'a liquid with a source, a drain and a float': liquid,
  'a galaxy': () => galaxyWorld(discGalaxy(250)),
  'a 2D world with one of everything': busyPlane,
};
