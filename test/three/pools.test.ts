// Instanced meshes whose count changes.
import fc from 'fast-check';
import { BoxGeometry, InstancedMesh, Matrix4, MeshBasicMaterial } from 'three';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { STEP, setUp } from './support.ts';

const at = (x) => new Matrix4().makeTranslation(x, 0, 0);
const spawn = (mesh, x) => mesh.setMatrixAt(mesh.count++, at(x));
const bodyX = (body) => (body?.removed === false ? body.position.x : Number.NaN);
const places = (world) => world.bodies.map(({ position }) => position.x).sort((a, b) => a - b);
const drawn = ({ count, instanceMatrix: { array } }) =>
  range(count).flatMap((i) => (array[16 * i] ? array[16 * i + 12] : []));

function pool(options = {}) {
  const mesh = new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), 3);
  for (const i of range(3)) mesh.setMatrixAt(i, at(2 * i));
  const { world, binding } = setUp({ gravity: [0, 0, 0] });
  return { world, binding, mesh, bodies: binding.addBodies(mesh, options) };
}

test(
  'after any spawns, removals, changes of count and restores, the bodies are the instances that are drawn',
  LONG,
  () => {
    const action = fc.constantFrom(
      'spawn',
      'spawn',
      'pop',
      'clear',
      'remove',
      'remove',
      'frame',
      'snapshot',
      'restore',
    );
    const actions = fc.array(fc.tuple(action, fc.nat(2)), { maxLength: 25, size: 'max' });
    const property = fc.property(fc.constantFrom('dynamic', 'static'), actions, (type, list) => {
      const { world, binding, mesh } = pool({ type });
      // Each instance's x, or null once its body is removed.
      let expected = [0, 2, 4];
      let saved = null;
      for (const [turn, [name, i]] of [...list, ['frame']].entries()) {
        if (name === 'spawn' && mesh.count < 3) {
          expected.push(6 + 2 * turn);
          spawn(mesh, expected.at(-1));
        } else if (name === 'pop' || name === 'clear') {
          mesh.count = expected.length = name === 'pop' ? Math.max(0, mesh.count - 1) : 0;
        } else if (name === 'remove' && expected[i] === bodyX(binding.thingOf(mesh, i))) {
          binding.thingOf(mesh, i).remove();
          expected[i] = null;
        } else if (name === 'snapshot') saved = [world.snapshot(), [...expected]];
        else if (name === 'restore' && saved) {
          world.restore(saved[0]);
          expected = [...saved[1]];
        } else if (name === 'frame') {
          binding.advance(STEP);
          const live = expected.filter((x) => x !== null);
          expect([mesh.count, drawn(mesh), places(world)]).toEqual([expected.length, live, live]);
          for (const body of world.bodies) expect(binding.objectOf(body)).toBe(mesh);
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  },
);

test.each([true, false])('a full pool whose bodies were removed fills again; with frames between: %s', (waits) => {
  const { world, binding, mesh, bodies } = pool();
  for (const body of bodies) body.remove();
  if (waits) binding.sync();
  mesh.count = 0;
  if (waits) binding.sync();
  spawn(mesh, 9);
  mesh.count = 3;
  binding.advance(STEP);
  expect([drawn(mesh), places(world)]).toEqual([
    [9, 2, 4],
    [2, 4, 9],
  ]);
});

test('a refill in every frame leaves a kinematic body its speed', () => {
  const { binding, mesh, bodies } = pool({ type: 'kinematic' });
  for (let frame = 1; frame <= 5; frame++) {
    mesh.count = 0;
    spawn(mesh, 3 * frame * STEP);
    binding.advance(STEP);
  }
  expect(bodies[0].velocity).toBeNear(1e-4, [3, 0, 0]);
});

test('a mesh can follow the bodies that a restore brings back, and then refuses a higher count', () => {
  const { world, binding, mesh, bodies } = pool();
  mesh.count = 2;
  binding.sync();
  const snapshot = world.snapshot();
  for (const body of bodies) body.remove();
  binding.sync();
  world.restore(snapshot);
  binding.follow(mesh, world.bodies);
  world.restore(snapshot);
  binding.advance(STEP);
  expect([drawn(mesh), places(world)]).toEqual([
    [0, 2],
    [0, 2],
  ]);
  mesh.count = 3;
  expect(() => binding.advance(STEP)).toThrow('mesh.count is 3');
});
