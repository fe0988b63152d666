import * as spatial from 'hookean';
import { attractor, buoyancy, field, World, wind } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { run } from '../support/motion.ts';
import { addFloor, box, circle, errorOf, polygon, star, stateOf } from './support.ts';

function workshop() {
  const world = new World();
  const floor = addFloor(world);
  const crate = world.addBody({ shape: box(1), position: [0, 0.6] });
  const bead = world.addParticle({ position: [2, 1] });
  const rope = world.addRope({ from: [3, 2], to: [4, 2], segments: 4, pins: [0] });
  const blob = world.addSoftBody({ shape: circle(0.3), position: [-2, 1], cells: 20 });
  const weld = world.addJoint({ type: 'fixed', b: world.addBody({ shape: box(1), position: [9, 3] }) });
  const air = world.addForce(wind());
  return { world, floor, crate, bead, rope, blob, weld, air };
}

const body =
  (options) =>
  ({ world }) =>
    world.addBody({ shape: box(1), ...options });
const shape = (options) => body({ shape: options });
const joint =
  (options) =>
  ({ world, crate }) =>
    world.addJoint({ b: crate, ...options });
const soft =
  (options) =>
  ({ world }) =>
    world.addSoftBody({ shape: box(1), ...options });
const mesh =
  (options) =>
  ({ world }) =>
    world.addSpringMesh(options);
const grid = { u: [1, 0], v: [0, 1], columns: 2, rows: 2 };
const selfish = { type: 'compound', parts: [] };
selfish.parts.push({ shape: selfish });

const CASES = {
  'World: gravity is [0, -9.8, 0], but it must be [x, y] or { x, y }': () => new World({ gravity: [0, -9.8, 0] }),
  'world.gravity[1] is NaN': ({ world }) => Object.assign(world, { gravity: [0, NaN] }),
  'world.timeStep is 0': ({ world }) => Object.assign(world, { timeStep: 0 }),
  'addParticle: position.z is 2, but it must be 0 in a 2D world': ({ world }) =>
    world.addParticle({ position: { x: 0, y: 0, z: 2 } }),
  'addParticle: mass is -1': ({ world }) => world.addParticle({ mass: -1 }),
  'addParticle: velocity is 1e+60, but the limit is': ({ world }) => world.addParticle({ velocity: [1e60, 0] }),
  'particle.position is null, but it must be [x, y]': ({ bead }) => Object.assign(bead, { position: null }),
  'particle.friction is -1': ({ bead }) => Object.assign(bead, { friction: -1 }),
  'addBody: rotation is not an option; the options are type, shape, position, angle,': body({ rotation: [0, 0, 0, 1] }),
  "addBody: angle is '1'": body({ angle: '1' }),
  'addBody: angularVelocity is [0, 0, 1], but it must be a finite number': body({ angularVelocity: [0, 0, 1] }),
  'addBody: velocity is [1, 0], but a static body cannot move': body({ type: 'static', velocity: [1, 0] }),
  'addBody: mass and density are both given': body({ mass: 1, density: 1 }),
  'body.angularVelocity is 2, but a static body cannot move': ({ floor }) =>
    Object.assign(floor, { angularVelocity: 2 }),
  'body.angle is Infinity': ({ crate }) => Object.assign(crate, { angle: Infinity }),
  'body.applyTorque: torque is [1, 2]': ({ crate }) => crate.applyTorque([1, 2]),
  'body.applyImpulse: point is [1], but it must be [x, y]': ({ crate }) => crate.applyImpulse([1, 0], [1]),
  "addBody: shape.type is 'sphere', but it must be one of 'circle', 'box'": shape({ type: 'sphere', radius: 1 }),
  'addBody: shape.size is [1, 1, 1], but it must be [x, y]': shape({ type: 'box', size: [1, 1, 1] }),
  'addBody: shape.size[1] is 0': shape(box(1, 0)),
  'addBody: shape.radius is undefined, but it is required': shape({ type: 'circle' }),
  'addBody: shape.points cross themselves, but must not: the side from point 0 to 1 meets that from point 2 to 3':
    shape(polygon([0, 0, 1, 1, 1, 0, 0, 1])),
  'addBody: shape.points cross themselves': shape(polygon([0, 2, 4, 1, 3].map((i) => star(5, 1, 1)[2 * i]))),
  'addBody: shape.points lie along a line': shape(polygon([0, 0, 1, 1, 3, 3])),
  'addBody: shape.points has 2 points': shape(polygon([0, 0, 1, 1])),
  'addBody: shape.points.length is 7, but it must be even': shape(polygon([0, 0, 1, 0, 1, 1, 0])),
  'addBody: shape.points[1][0] is NaN': shape({
    type: 'polygon',
    points: [
      [0, 0],
      [NaN, 0],
      [0, 1],
    ],
  }),
  'addBody: shape.points has 500000000 points, but the limit is 2000': shape({
    type: 'polygon',
    points: { length: 1e9 },
  }),
  "a chain cannot be dynamic; give type: 'static'": shape({ type: 'chain', points: [0, 0, 1, 0] }),
  'addBody: shape.points has 1 distinct points, but a chain needs 2': shape({ type: 'chain', points: [1, 1, 1, 1] }),
  'addBody: shape.normal is [0, 0], but a direction must not be zero': shape({ type: 'plane', normal: [0, 0] }),
  "addBody: shape.parts[0].shape.type is 'plane'": shape({ type: 'compound', parts: [{ shape: { type: 'plane' } }] }),
  'addBody: shape.parts[0].angle is null': shape({ type: 'compound', parts: [{ shape: box(1), angle: null }] }),
  'a compound needs at least one part': shape({ type: 'compound', parts: [] }),
  'a compound cannot contain itself': shape(selfish),
  "addJoint: type is 'ball', but it must be one of 'hinge', 'slider', 'fixed', 'distance'": joint({ type: 'ball' }),
  'addJoint: axis is [1, 0], but a hinge joint has none': joint({ type: 'hinge', axis: [1, 0] }),
  'addJoint: axis is undefined, but this slider joint needs one': joint({ type: 'slider' }),
  'addJoint: anchorA is [1, 2], but a hinge joint has none': joint({ type: 'hinge', anchorA: [1, 2] }),
  "joint.limits is [0, 1], but a fixed joint has none; it is for 'hinge', 'slider', 'distance'": ({ weld }) =>
    Object.assign(weld, { limits: [0, 1] }),
  'addSpring: anchorA is [1, 2], but that end is a particle': ({ world, bead, crate }) =>
    world.addSpring(bead, crate, { anchorA: [1, 2] }),
  'addSpring: b belongs to another world': ({ world, bead }) => world.addSpring(bead, new World().addParticle()),
  'addRod: b belongs to another world': ({ world, bead }) => world.addRod(bead, new spatial.World().addParticle()),
  'addRope: to is [1, 1], but it must differ': ({ world }) => world.addRope({ from: [1, 1], to: [1, 1] }),
  'rope.pin: vertex is 5, but the rope has vertices 0 to 4': ({ rope }) => rope.pin(5),
  'soft body.moveVertex: to is [0, 0, 0], but it must be [x, y]': ({ blob }) => blob.moveVertex(0, [0, 0, 0]),
  "addSoftBody: shape.type is 'chain', but it must be one of 'circle', 'box', 'capsule', 'polygon'": soft({
    shape: { type: 'chain' },
  }),
  'addSoftBody: material.poisson is 1, but it must be 0 or more, and less than 1': soft({ material: { poisson: 1 } }),
  'addSoftBody: friction is -1': soft({ friction: -1 }),
  'addSoftBody: pins[0] is 9999': soft({ pins: [9999] }),
  'addSoftBody: cells is 1000000, but the limit is 10000': soft({ cells: 1e6 }),
  'addSoftBody: shape is so thin or intricate': soft({ shape: box(1, 1e-5) }),
  'addSpringMesh: it needs either grid or mesh, but has neither': mesh({}),
  'addSpringMesh: pins[1] is 4, but the mesh has vertices 0 to 3': mesh({ grid, pins: [0, 4] }),
  "addSpringMesh: grid's number of particles is 10000000000": mesh({ grid: { ...grid, columns: 1e5, rows: 1e5 } }),
  'addSpringMesh: mesh.indices.length is 2': mesh({ mesh: { positions: [0, 0, 1, 0], indices: [0, 1] } }),
  'addSpringMesh: breakForce is 0': mesh({ grid, breakForce: 0 }),
  "addForce: force is a 3D wind; import wind from 'hookean/2d'": ({ world }) => world.addForce(spatial.wind()),
  'addForce: force is a function': ({ world }) => world.addForce(wind),
  'addForce: on[0] is an object, but it must be a particle, a spring mesh, a body, a character, an emitter or a soft body':
    ({ world, rope }) => world.addForce(buoyancy(), { on: [rope] }),
  'attractor: position is [0, 0, 0], but it must be [x, y]': () => attractor({ position: [0, 0, 0] }),
  'wind.velocity is [1, 0, 0], but it must be [x, y]': ({ air }) => Object.assign(air, { velocity: [1, 0, 0] }),
  'setContact: spinningFriction is not an option': ({ world }) => world.setContact('a', 'b', { spinningFriction: 1 }),
  'raycast: direction is [0, 0], but a direction must not be zero': ({ world }) =>
    world.raycast({ origin: [0, 0], direction: [0, 0] }),
  "overlap: shape.type is 'plane'": ({ world }) => world.overlap({ shape: { type: 'plane' } }),
  'on: listener is 3': ({ world }) => world.on('contact', 3),
};

test.each(Object.keys(CASES))('%s', (message) => {
  const [things, untouched] = [workshop(), workshop()];
  expect(errorOf(() => CASES[message](things)).message).toContain(message);
  for (const { world } of [things, untouched]) run(world, 0.1);
  expect(stateOf(things.world)).toEqual(stateOf(untouched.world));
});

test('a field that returns three components undoes the step', () => {
  const { world } = workshop();
  world.addForce(field(() => [0, 0, 1]));
  const before = stateOf(world);
  expect(errorOf(() => world.step()).message).toContain(
    'field: the force returned is [0, 0, 1], but it must be [x, y]',
  );
  expect(stateOf(world)).toEqual(before);
});
