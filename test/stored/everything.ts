// A small world with one of everything. The fixtures were saved from it, and stay as they are when it changes.
import { brick } from '../solids/support.ts';
import { FIELDS, packageOf } from './support.ts';

export function oneOfEverything(dimensions: number) {
  const is3d = dimensions === 3;
  const { World, attractor, buoyancy, drag, field, gravitation, wind } = packageOf(dimensions);
  const at = (x, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const turned = (angle) => (is3d ? { rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] } : { angle });
  const ball = { type: is3d ? 'sphere' : 'circle', radius: 0.25 };
  const world = new World({ gravity: at(0, -10), timeStep: 0.01, maxSteps: 200 });
  const body = (userData, shape, position, options = {}) => world.addBody({ shape, position, userData, ...options });
  world.setContact('felt', 'ball', { friction: 0.2, rollingFriction: 0.01 });

  body('floor', { type: 'plane' }, at(0), { type: 'static', surface: 'felt' });
  const crate = body('crate', { type: 'box', size: at(0.5, 0.5, 0.5) }, at(0, 0.25), { mass: 3 });
  body('lid', crate.shape, at(0, 0.75), { mass: 1, friction: 0.7 });
  const wheel = body('wheel', ball, at(3, 2), { mass: 2, surface: 'ball' });
  const sled = body('sled', { type: 'capsule', radius: 0.1, height: 0.4 }, at(5, 2), { mass: 1, ...turned(0.5) });
  const parts = [
    { shape: wheel.shape, position: at(0.5) },
    { shape: crate.shape, ...turned(0.3) },
  ];
  const hammer = body('hammer', { type: 'compound', parts }, at(8, 3), { density: 10 });
  const lift = body('lift', crate.shape, at(11, 1), { type: 'kinematic', velocity: at(0, 0.5) });
  const wedge = is3d
    ? { type: 'hull', points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] }
    : { type: 'polygon', points: [0, 0, 1, 0, 0.3, 0.3, 0, 1] };
  const hook = body('wedge', wedge, at(14, 3), { mass: 1 });
  const scenery = is3d
    ? [
        { type: 'cylinder', radius: 0.5, height: 1 },
        { type: 'mesh', positions: brick([1, 1, 1]) },
        { type: 'heightfield', heights: [0, 0.1, 0.2, 0.3], columns: 2, rows: 2, size: [1, 1] },
      ]
    : [
        { type: 'chain', points: [0, 0, 1, 0.2, 2, 0] },
        { type: 'plane', normal: [1, 0] },
      ];
  for (const [i, shape] of scenery.entries())
    body(shape.type, shape, at(-20 - 3 * i, 1), { type: 'static', sensor: i === 0 });

  const axis = is3d ? { axis: [0, 0, 1] } : {};
  world.addJoint({ type: 'hinge', b: wheel, ...axis, motor: { speed: 10, maxTorque: 50 }, userData: 'axle' });
  world.addJoint({ type: 'slider', a: sled, axis: at(0, 1), limits: [-0.5, Infinity], userData: 'rail' });
  world.addJoint({
    type: 'distance',
    b: hammer,
    anchorA: at(8, 4),
    anchorB: at(8.2, 3),
    breakForce: 1e4,
    userData: 'strap',
  });
  world.addJoint({ type: 'fixed', a: hook, b: body('weld', ball, at(13.5, 3), { mass: 1 }) });
  world.addJoint({
    b: hook,
    anchor: at(14, 4),
    ...(is3d ? { type: 'ball', axis: [0, 1, 0], swing: 1 } : { type: 'hinge' }),
  });

  const pivot = world.addParticle({ position: at(17, 3), pinned: true, userData: 'pivot' });
  const bob = world.addParticle({ position: at(17, 2), mass: 2, radius: 0.05, userData: 'bob' });
  const stone = world.addParticle({
    position: at(19, 50),
    velocity: at(1),
    userData: { name: 'stone', tags: ['a', 1] },
  });
  world.addRod(pivot, bob, { userData: 'rod' });
  const tassel = world.addParticle({ position: at(8, 2), mass: 0.1 });
  world.addSpring(hammer, tassel, { anchorA: at(8, 2.8), stiffness: 40, damping: 0.5, userData: 'spring' });

  const rope = world.addRope({ from: at(22, 3), to: at(22, 2), segments: 4, mass: 0.2, pins: [0], userData: 'rope' });
  rope.attach(4, world.addParticle({ position: at(22, 2), mass: 0.5 }));
  const thread = world.addRope({ from: at(14, 3), to: at(14, 2), segments: 3, stiffness: 500, userData: 'thread' });
  thread.attach(0, hook);
  thread.cut(2, 3);

  const material = { density: 100, young: 1e4, poisson: 0.3 };
  if (is3d) {
    const grid = { origin: [25, 3, 0], u: [1, 0, 0], v: [0, -1, 0], columns: 3, rows: 3 };
    world.addCloth({ grid, material: 'silk', pins: [0, 2], userData: 'flag' }).cut(8);
    const positions = brick([0.5, 0.5, 0.5]).map((value, i) => value + [28, 2, 0][i % 3]);
    world.addCloth({ mesh: { positions }, pressure: 50, lift: 1, pins: [0], userData: 'balloon' });
    world.addSoftBody({ box: { size: 0.2, cells: 1 }, position: [31, 0.1, 0], material, userData: 'jello' });
    const mesh = { positions: brick([0.3, 0.2, 0.2]) };
    world.addSoftBody({
      mesh,
      resolution: 2,
      position: [33, 2, 0],
      ...turned(0.4),
      material,
      pins: [0],
      userData: 'eraser',
    });
  } else {
    world.addSoftBody({
      shape: { type: 'box', size: [0.4, 0.2] },
      cells: 6,
      position: [31, 0.1],
      material,
      userData: 'jello',
    });
    const grid = { origin: [25, 3], u: [1, 0], v: [0, -1], columns: 2, rows: 2 };
    world.addSpringMesh({ grid, pins: [0, 1], userData: 'net' }).particles[3].remove();
  }
  const stream = { rate: 20, lifetime: 0.25, spread: 0.3, seed: 7, capacity: 50 };
  const sparks = world.addEmitter({ position: at(36, 2), velocity: at(0, 2), ...stream, userData: 'sparks' });

  const bounds = { min: at(40, 0, 0), max: at(40.4, 0.6, 0.2) };
  const oil = world.addLiquid({ bounds, cellSize: 0.1, material: 'oil', open: 'top', userData: 'oil' });
  oil.fill({ shape: { type: 'box', size: at(0.2, 0.2, 0.2) }, position: at(40.1, 0.1, 0.1) });
  oil.addSource({ position: at(40.3, 0.4, 0.1), velocity: at(0, -0.5), radius: 0.03, userData: 'tap' });

  world.addForce(drag({ linear: 0.1 }), { on: [tassel], userData: 'drag' });
  world.addForce(wind({ velocity: at(1, 0, 1), turbulence: 0.2 }), { on: [thread] });
  world.addForce(buoyancy({ level: -5 }), { on: [bob] });
  world.addForce(attractor({ position: at(36, 5), strength: 2 }), { on: [sparks] });
  world.addForce(gravitation({ G: 1e-9 }), { on: [tassel, hammer] });
  world.addForce(field(FIELDS.gale, { name: 'gale' }), { on: [sparks] });

  world.advance(1.005);
  stone.applyForce(at(3));
  wheel.applyTorque(is3d ? [0, 0, 0.5] : 0.5);
  lift.moveTo(at(11, 1.52));
  pivot.position = at(17.001, 3);
  return world;
}
