import { attractor, drag, field, gravitation, Quat, Vec3, World } from 'hookean';
import { test } from 'vitest';
import { ASKEW, ball, box, kineticEnergyOf, SOLIDS, spinOf } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { drift, g, lowest, periodOf, range, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

/** A free box of 12 kg, whose moments of inertia are 13, 10 and 5 kg·m². */
function brick(rotation = Quat.IDENTITY) {
  const world = weightless();
  return { world, body: world.addBody({ shape: box(1, 2, 3), position: [4, 5, 6], rotation, mass: 12 }) };
}

test('an impulse at a point gives J/m and I⁻¹(r × J) at once', () => {
  const { body } = brick(ASKEW);
  const [arm, impulse] = [new Vec3(0.5, -1, 0.7), new Vec3(3, 2, -6)];
  body.applyImpulse(ASKEW.rotate(impulse), body.toWorld(arm));
  expect(body.velocity).toBeWithin(1e-6, ASKEW.rotate(impulse.divide(12)));
  expect(body.angularVelocity).toBeWithin(
    1e-6,
    ASKEW.rotate(arm.cross(impulse).multiplyComponents([1 / 13, 1 / 10, 1 / 5])),
  );
});

test('an impulse with no point does not turn a lopsided body, and an angular impulse does not move it', () => {
  const body = weightless().addBody({ ...SOLIDS.compound(1), rotation: ASKEW, mass: 2 });
  body.applyImpulse([2, 0, 4]);
  expect(body.angularVelocity).toBeNear(1e-9, Vec3.ZERO);
  body.applyAngularImpulse([1, 2, 3]);
  expect(body.velocity).toBeWithin(1e-6, [1, 0, 2]);
  expect(spinOf(body)).toBeWithin(1e-6, [1, 2, 3]);
});

test('an impulse at the centre of percussion leaves the handle still', () => {
  const { body } = brick();
  body.applyImpulse([10, 0, 0], body.toWorld([0, 5 / 12, 0]));
  expect(body.velocityAt(body.toWorld([0, -1, 0]))).toBeNear(1e-6, Vec3.ZERO);
});

test('forces and torques add up, act through one step and are then cleared', () => {
  const { world, body } = brick();
  body.applyForce([6, 0, 0], [4, 6, 6]);
  body.applyForce([6, 0, 0]);
  body.applyTorque([0, 0, 16]);
  run(world, 0.5);
  expect(body.velocity).toBeWithin(1e-5, [1 / 60, 0, 0]);
  expect(body.angularVelocity).toBeWithin(1e-4, [0, 0, 2 / 60]);
});

test('clearForces drops what was applied', () => {
  const { world, body } = brick();
  body.applyForce([6, 0, 0], Vec3.ZERO);
  body.applyTorque([1, 2, 3]);
  body.clearForces();
  world.step();
  expect(kineticEnergyOf([body])).toBe(0);
});

test('a steady force moves a body by Ft²/2m, and a steady torque turns it by τt²/2I', () => {
  const { world, body } = brick();
  for (const _ of range(60)) {
    body.applyForce([0, 0, 24]);
    body.applyTorque([0, 20, 0]);
    world.step();
  }
  expect(body.position).toBeNear(1e-5, [4, 5, 7]);
  expect(body.rotation.angleTo(Quat.fromAxisAngle(Vec3.Y, 1))).toBeAtMost(0.001);
});

test('a torque about no principal axis adds τt to the angular momentum', () => {
  const { world, body } = brick(ASKEW);
  for (const _ of range(120)) {
    body.applyTorque([10, 20, -5]);
    world.step();
  }
  expect(spinOf(body)).toBeWithin(0.001, [20, 40, -10]);
});

test.each([0.95, 1.5])('a crate pushed with %d μmg moves only by the excess', (share) => {
  const world = new World();
  addFloor(world);
  const crate = world.addBody({ shape: box(1, 0.4, 1), position: [0, 0.2, 0], mass: 10 });
  run(world, 2);
  for (const _ of range(60)) {
    crate.applyForce([share * 5 * g, 0, 0]);
    world.step();
  }
  if (share < 1) expect(crate.position.x).toBeNear(0.001, 0);
  else expect(crate.velocity.x).toBeWithin(0.01, (share - 1) * 0.5 * g);
});

test('a body circles an attractor a hundred times at a steady radius', () => {
  const world = weightless();
  world.addForce(attractor({ strength: Math.PI ** 2 }));
  const moon = world.addBody({
    shape: box(0.1),
    position: [1, 0, 0],
    velocity: [0, 0, Math.PI],
    angularVelocity: [1, 2, 3],
  });
  expect(
    drift(
      trace(world, 200, () => moon.position.length()),
      1,
    ),
  ).toBeAtMost(0.0005);
});

test('the Earth circles the Sun in a year of one-hour steps', LONG, () => {
  const world = weightless({ timeStep: 3600 });
  const [sunMass, earthMass, distance] = [1.989e30, 5.972e24, 1.496e11];
  const speed = Math.sqrt((6.6743e-11 * (sunMass + earthMass)) / distance);
  const sun = world.addBody({ shape: ball(6.96e8), mass: sunMass });
  const earth = world.addBody({
    shape: ball(6.371e6),
    mass: earthMass,
    position: [distance, 0, 0],
    velocity: [0, 0, speed],
  });
  world.addForce(gravitation());
  const radii = trace(
    world,
    (2 * Math.PI * distance) / speed,
    () => earth.position.distanceTo(sun.position) / distance,
  );
  expect(drift(radii, 1)).toBeAtMost(0.0005);
  expect(earth.position.subtract(sun.position)).toBeWithin(0.001, [distance, 0, 0]);
});

test('a body and a particle circle their common centre with Kepler’s period, at an energy of −GMm/2r', () => {
  const world = weightless();
  const star = world.addBody({ shape: ball(0.1), mass: 3, position: [-0.25, 0, 0], velocity: [0, 0, -0.5] });
  world.addParticle({ position: [0.75, 0, 0], velocity: [0, 0, 1.5] });
  world.addForce(gravitation({ G: 1 }));
  expect(
    periodOf(
      trace(world, 20, () => star.position.x),
      world.timeStep,
    ),
  ).toBeWithin(0.001, Math.PI);
  expect(world.energy().total).toBeWithin(0.001, -1.5);
});

test.each([
  { given: {}, mass: 0 },
  { given: { mass: 100 }, mass: 100 },
  { given: { density: 100 }, mass: 100 },
])('a static body given $given attracts as $mass kg, and stays put', ({ given, mass }) => {
  const world = weightless();
  const planet = world.addBody({ type: 'static', shape: box(1), ...given });
  const stone = world.addBody({ shape: ball(0.1), position: [100, 0, 0] });
  world.addForce(gravitation({ G: 1 }));
  run(world, 1);
  expect(stone.velocity).toBeNear(1e-5, [-mass / 1e4, 0, 0]);
  expect(planet.position).toEqual(Vec3.ZERO);
});

test('a box falls to a planet and rests on it', () => {
  const world = weightless();
  world.addBody({ type: 'static', shape: ball(5), mass: 250 });
  const crate = world.addBody({ shape: box(0.5), position: ASKEW.rotate([0, 7, 0]), rotation: ASKEW, mass: 1 });
  world.addForce(gravitation({ G: 1 }));
  run(world, 3);
  expect(crate.position).toBeNear(0.005, ASKEW.rotate([0, 5.25, 0]));
});

test.each([
  { law: { linear: 3 }, speed: ((2 * g) / 3) * (1 - Math.exp(-3)) },
  { law: { quadratic: 0.2 }, speed: Math.sqrt(10 * g) * Math.tanh(2 * Math.sqrt(0.1 * g)) },
])('a box falls against a drag of $law as the closed form says', ({ law, speed }) => {
  const world = new World();
  const [body, spared] = [0, 5].map((x) => world.addBody({ shape: box(1), position: [x, 0, 0], mass: 2 }));
  world.addForce(drag(law), { on: [body] });
  run(world, 2);
  expect(body.velocity).toBeWithin(0.001, [0, -speed, 0]);
  expect(spared.velocity).toBeWithin(1e-6, [0, -2 * g, 0]);
});

test.each([{ linear: 1e6 }, { quadratic: 1e6 }])('a drag of %o never reverses a body', (law) => {
  const world = weightless();
  const body = world.addBody({ shape: box(1), velocity: [10, 0, 0], mass: 1 });
  world.addForce(drag(law));
  expect(lowest(trace(world, 0.5, () => body.velocity.x))).toBeAtLeast(0);
  expect(body.velocity.x).toBeAtMost(1e-3);
});

test('a field is given a body’s centre of mass and its mass', () => {
  const world = weightless();
  const shape = { type: 'compound', parts: [{ shape: box(0.2), position: [1, 0, 0] }] } as const;
  const body = world.addBody({ shape, mass: 7 });
  world.addForce(field((position, _velocity, _time, mass) => position.multiply(-4 * mass)));
  run(world, 2);
  expect(body.centerOfMass).toBeNear(0.001, [Math.cos(4), 0, 0]);
});
