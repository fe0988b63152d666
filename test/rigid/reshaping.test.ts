// A given centre of mass and inertia, and a change of shape.
import { Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { SPACES } from '../hard-use/kinds.ts';
import { ASKEW, box, boxMesh, cylinder, spinOf } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, periodOf, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';

test('a given tensor, products and all, turns an angular impulse into spin', () => {
  const inertia = [
    [3, -0.5, 0.2],
    [-0.5, 4, 0.7],
    [0.2, 0.7, 5],
  ];
  const world = weightless();
  const body = world.addBody({ shape: box(1), rotation: ASKEW, inertia });
  body.applyAngularImpulse([1, 2, 3]);
  run(world, 5);
  expect(body.inertia).toEqual(inertia);
  expect(spinOf(body)).toBeWithin(1e-9, [1, 2, 3]);
});

test('a cylinder with the inertia of a hoop rolls down a slope at half of g sin θ', () => {
  const world = new World({ gravity: [g * Math.sin(0.2), -g * Math.cos(0.2), 0] });
  addFloor(world);
  const rotation = Quat.fromAxisAngle(Vec3.X, Math.PI / 2);
  const hoop = world.addBody({
    shape: cylinder(0.5, 0.4),
    position: [0, 0.5, 0],
    rotation,
    mass: 4,
    inertia: [0.55, 1, 0.55],
  });
  run(world, 2);
  expect(hoop.velocity.x).toBeWithin(0.01, g * Math.sin(0.2));
});

test.each([
  [[1, 1, 3], 'more than the other two'],
  [[1, 0, 1], 'inertia[1]'],
  [[1, 1], 'three moments'],
  [
    [
      [1, 0.5, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
    'symmetric',
  ],
  [
    [
      [1, 2, 0],
      [2, 1, 0],
      [0, 0, 1],
    ],
    'principal moment',
  ],
  [
    [
      [1, 0, 0],
      [0, 1],
      [0, 0, 1],
    ],
    'three numbers',
  ],
  [
    [
      [1, 0, 0],
      [0, Number.NaN, 0],
      [0, 0, 1],
    ],
    'inertia[1][1]',
  ],
  [3, 'inertia'],
])('an inertia of %j is refused', (inertia, named) => {
  const world = new World();
  const body = world.addBody({ shape: box(1), mass: 6 });
  expectRefusal(() => world.addBody({ shape: box(1), inertia }), 'invalid-argument', named);
  expectRefusal(() => Object.assign(body, { inertia }), 'invalid-argument', named);
  expect([world.bodies.length, body.inertia[0][0]]).toEqual([1, 1]);
});

test('cloth and particles that lie on a mesh follow a change of its shape', () => {
  const world = new World();
  const table = world.addBody({ type: 'static', shape: boxMesh(2, 1, 2) });
  const rope = world.addRope({ from: [-0.3, 0.55, 0], to: [0.3, 0.55, 0], segments: 4 });
  const bead = world.addParticle({ position: [0, 0.6, 0.5], radius: 0.1 });
  run(world, 2);
  table.shape = box(2, 0.4, 2);
  run(world, 2);
  expect(bead.position.y).toBeNear(0.001, 0.3);
  expect(rope.positions[1]).toBeNear(0.02, 0.21);
});

describe.each(SPACES)('$name', ({ engine, at, ball, box, dimensions }) => {
  const moment = (value: number) => (dimensions === 3 ? [value, value, value] : value);
  const spin = (value: number) => (dimensions === 3 ? [0, 0, value] : value);
  const axis = dimensions === 3 ? { axis: Vec3.Z } : {};
  const floored = () => {
    const world = new engine.World();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    return world;
  };

  test.each([0.05, 1])('a weighted ball of %d m rocks with the period of a roly-poly', (radius) => {
    const world = floored();
    const [drop, inertia] = [radius / 2, 0.3 * radius ** 2];
    const localCenterOfMass = at(drop * Math.sin(0.1), -drop * Math.cos(0.1));
    const toy = world.addBody({
      shape: ball(radius),
      position: at(0, radius),
      mass: 1,
      localCenterOfMass,
      inertia: moment(inertia),
    });
    const period = 2 * Math.PI * Math.sqrt((inertia + (radius - drop) ** 2) / (g * drop));
    const lean = trace(world, 4 * period, () => toy.centerOfMass.x - toy.position.x);
    expect(periodOf(lean, world.timeStep)).toBeWithin(0.01, period);
    expect(toy.position.y).toBeWithin(0.002, radius);
    expect(highest(lean.slice(lean.length / 2))).toBeWithin(0.02, drop * Math.sin(0.1));
  });

  test('a plank stays on a ledge for as long as its centre of mass is over it', () => {
    const world = new engine.World();
    world.addBody({ type: 'static', shape: box(2), position: at(-1, -1) });
    const plank = world.addBody({ shape: box(2, 0.1, 0.5), position: at(0.5, 0.05), localCenterOfMass: at(-0.7) });
    run(world, 2);
    expect(plank.position).toBeNear(0.002, at(0.5, 0.05));
    plank.localCenterOfMass = null;
    run(world, 2);
    expect(plank.position.y).toBeAtMost(-1);
  });

  test('moving the centre of mass moves no point of the body, nor anything that is tied to it', () => {
    const world = new engine.World({ gravity: at() });
    const body = world.addBody({ shape: box(1), velocity: at(1), angularVelocity: spin(2) });
    const hinge = world.addJoint({ type: 'hinge', b: body, anchor: at(0, 0.5), ...axis });
    const spring = world.addSpring(body, world.addParticle({ position: at(2) }), { anchorA: at(0.5) });
    const rope = world.addRope({ from: at(-0.6), to: at(-2), segments: 4 });
    rope.attach(0, body);
    body.localCenterOfMass = at(0.2, -0.3);
    expect(body.position).toBeNear(1e-12, at());
    expect(body.centerOfMass).toBeNear(1e-12, at(0.2, -0.3));
    expect(body.velocityAt(at())).toBeNear(1e-12, at(1));
    expect(spring.length).toBeNear(1e-12, 1.5);
    run(world, 0.5);
    expect(hinge.anchorB).toBeNear(1e-5, at(0, 0.5));
    expect(body.toWorld(at(0, 0.5))).toBeNear(1e-5, at(0, 0.5));
    expect(body.toWorld(at(-0.6))).toBeNear(0.002, [...rope.positions.subarray(0, dimensions)]);
  });

  test('a new shape keeps the density and the hinge, and swings as that shape does', () => {
    const world = new engine.World();
    const body = world.addBody({ shape: ball(0.1), position: at(0.05, -1), density: 700 });
    world.addJoint({ type: 'hinge', b: body, anchor: at(), ...axis });
    body.shape = { type: 'compound', parts: [{ shape: box(0.5), position: at(0.05, -1) }] };
    expect(body.mass).toBeWithin(1e-12, 700 * 0.5 ** dimensions);
    const arm = 2 * Math.hypot(0.05, 1);
    const swing = trace(world, 12, () => body.centerOfMass.x);
    expect(periodOf(swing, world.timeStep)).toBeWithin(
      0.002,
      2 * Math.PI * Math.sqrt((arm ** 2 + 0.25 / 6) / (g * arm)),
    );
  });

  test('a sleeping stack follows when its base shrinks or grows, and nothing is thrown', () => {
    const world = floored();
    const [base, top] = [0.5, 1.25].map((y, i) => world.addBody({ shape: box(1 - i / 2), position: at(0, y) }));
    for (const height of [0.6, 1]) {
      run(world, 3);
      base.shape = box(1, height, 1);
      expect(Math.max(...trace(world, 3, () => top.velocity.y))).toBeAtMost(0.3);
      expect(top.position).toBeNear(0.01, at(0, height + 0.25));
    }
  });

  test('snapshots and saves bring back every option, and the shape', () => {
    const world = floored();
    const body = world.addBody({ shape: box(1), position: at(0, 2), velocity: at(1) });
    const changes = {
      shape: ball(0.4),
      localCenterOfMass: at(0.1, -0.1),
      inertia: moment(30),
      gravityScale: 0.5,
      lockRotation: dimensions === 3 ? [true, false, false] : true,
      lockPosition: at(1).map(Boolean),
      surfaceVelocity: at(1),
      oneWay: at(0, -1),
    };
    const describe = (thing) => JSON.stringify([...Object.keys(changes), 'mass', 'position'].map((key) => thing[key]));
    const [plain, first] = [describe(body), world.snapshot()];
    Object.assign(body, changes);
    const [changed, second] = [describe(body), world.snapshot()];
    expect(describe(engine.World.fromJSON(JSON.stringify(world)).bodies[1])).toBe(changed);
    run(world, 2);
    const hash = world.hash();
    body.shape = box(0.3);
    world.restore(first);
    expect(describe(body)).toBe(plain);
    world.restore(second);
    expect(describe(body)).toBe(changed);
    run(world, 2);
    expect(world.hash()).toBe(hash);
  });

  test('a shape that a dynamic body cannot have is refused, and changes nothing', () => {
    const world = floored();
    const body = world.addBody({ shape: box(1), position: at(0, 2) });
    const saved = JSON.stringify(world);
    expectRefusal(() => Object.assign(body, { shape: { type: 'plane' } }), 'invalid-argument', 'body.shape');
    expectRefusal(() => Object.assign(body, { shape: ball(-1) }), 'invalid-argument', 'radius is -1');
    expectRefusal(
      () => Object.assign(world.bodies[0], { localCenterOfMass: at(1) }),
      'invalid-argument',
      'localCenterOfMass',
    );
    expect(JSON.stringify(world)).toBe(saved);
  });
});
