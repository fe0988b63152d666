import { type ContactEvent, field, World } from 'hookean';
import { test } from 'vitest';
import { addStack, ball, box, rigidStateOf } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, range, run, weightless } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';
import { addFallingSheet, addHammock, rimOf } from './support.ts';

function sleepingHammock() {
  const world = new World();
  const hammock = addHammock(world, 8, { damping: 3 });
  const body = world.addBody({ shape: box(0.25), mass: 1, position: [0, 0.13, 0], damping: 3, angularDamping: 3 });
  while (!body.sleeping && world.time < 20) world.step();
  expect([hammock.sleeping, body.sleeping]).toEqual([true, true]);
  return { world, hammock, body, rest: body.position.y, middle: hammock.center.y };
}

type Sleepers = ReturnType<typeof sleepingHammock>;

test.each<[string, (scene: Sleepers) => void]>([
  ['removed', ({ hammock }) => hammock.remove()],
  ['unpinned', ({ hammock }) => range(64).map((vertex) => hammock.unpin(vertex))],
  ['masked', ({ hammock }) => Object.assign(hammock, { mask: 0 })],
  ['masked by the box', ({ body }) => Object.assign(body, { mask: 0 })],
])('a box that sleeps in a hammock falls when that is %s', (_, change) => {
  const scene = sleepingHammock();
  change(scene);
  run(scene.world, 1);
  expect(scene.body.position.y).toBeAtMost(scene.rest - 2);
});

test.each<[string, (scene: Sleepers) => void]>([
  ['removed', ({ body }) => body.remove()],
  ['put elsewhere', ({ body }) => Object.assign(body, { position: [50, 0, 0] })],
])('a sleeping hammock springs back when its box is %s', (_, change) => {
  const scene = sleepingHammock();
  change(scene);
  run(scene.world, 2);
  expect(scene.hammock.center.y).toBeAtLeast(scene.middle + 0.03);
});

test.each(['body', 'particle', 'cloth'])('a sleeping sheet wakes in time to catch a fast %s', (kind) => {
  const world = new World();
  const sheet = world.addCloth({ grid: level(1, 10), pins: rimOf(10), damping: 5 });
  run(world, 4);
  expect(sheet.sleeping).toBe(true);
  const options = { position: [0.02, 3, 0.03], velocity: [0, -30, 0], mass: 0.01 } as const;
  const thing =
    kind === 'cloth'
      ? world.addCloth({ grid: level(0.3, 4, [0, 3, 0]), velocity: options.velocity })
      : kind === 'body'
        ? world.addBody({ shape: ball(0.02), ...options })
        : world.addParticle(options);
  run(world, 0.3);
  expect(('center' in thing ? thing.center : thing.position).y).toBeAtLeast(-0.1);
});

test('a stack does exactly the same with a loaded hammock far away', () => {
  const [alone, beside] = [false, true].map((hasHammock) => {
    const world = new World();
    addFloor(world);
    const stack = addStack(world, 4);
    if (hasHammock) {
      addHammock(world, 8, { grid: level(1, 8, [20, 1, 0]) });
      world.addBody({ shape: ball(0.1), mass: 5, position: [20, 1.2, 0] });
    }
    run(world, 0.5);
    return stack.map((body) => body.position.toArray());
  });
  expect(beside).toEqual(alone);
});

test('groups, sensors and named surfaces count for cloth as they do for bodies', () => {
  const world = new World();
  const sheet = world.addCloth({ grid: level(2, 8), pins: range(64), surface: 'sheet', group: 2 });
  world.setContact('sheet', 'ice', { friction: 0 });
  const [ghost, sensor, ice, brick] = [{ mask: 1 }, { sensor: true }, { surface: 'ice' }, {}].map((options, i) =>
    world.addBody({ shape: box(0.1), position: [-0.6, 0.058, 0.3 * i - 0.5], velocity: [1, 0, 0], ...options }),
  );
  run(world, 1);
  for (const body of [ghost, sensor]) expect(body.position.y).toBeNear(1e-6, 0.058 - g / 2);
  expect.soft(ice.velocity.x).toBeWithin(0.01, 1);
  expect.soft(brick.position.x + 0.6).toBeWithin(0.05, 1 / (2 * 0.5 * g));
  expect(world.raycast({ origin: [0.9, 1, 0.9], direction: [0, -1, 0], mask: 2 })?.target).toBe(sheet);
  expect(world.raycast({ origin: [0.9, 1, 0.9], direction: [0, -1, 0], mask: 1 })).toBe(null);
});

test('contacts are reported once, with the impulse of their first step, and so are their ends', () => {
  const world = weightless();
  const jello = world.addSoftBody({ box: { size: 0.2, cells: 2 } });
  const body = world.addBody({
    shape: ball(0.05),
    mass: 1,
    position: [0.01, 0.2, 0],
    velocity: [0, -2, 0],
    friction: 0,
  });
  const cloth = world.addCloth({ grid: level(0.5, 6, [0, -0.2, 0]) });
  const contacts: ContactEvent[] = [];
  const ends: unknown[] = [];
  world.on('contact', (event) => contacts.push(event));
  world.on('separate', ({ b }) => ends.push(b));
  while (contacts.length === 0) world.step();
  expect(contacts.map(({ a, b }) => [a === jello, b === body])).toEqual([[true, true]]);
  expect(contacts[0].normal).toBeNear(0.2, [0, -1, 0]);
  expect(contacts[0].point).toBeNear(0.02, [0.01, 0.1, 0]);
  expect(contacts[0].impulse).toBeWithin(0.02, body.velocity.y + 2);
  run(world, 1);
  expect(contacts.some(({ a, b }) => (a === cloth && b === jello) || (a === jello && b === cloth))).toBe(true);
  body.remove();
  world.step();
  expect(ends).toContain(body);
});

test('a field that throws in mid-impact undoes the step, and the catch goes on', () => {
  const world = new World();
  const hammock = addHammock(world, 8);
  const body = world.addBody({ shape: ball(0.1), mass: 2, position: [0, 0.15, 0] });
  let calls = Infinity;
  const faulty = field(() => {
    if (--calls < 0) throw new Error('fault');
    return [0, 0, 0];
  });
  world.addForce(faulty, { on: [hammock] });
  run(world, 0.3);
  const before = [...rigidStateOf(world), ...hammock.positions];
  calls = 300;
  expect(() => world.step()).toThrow('fault');
  expect([...rigidStateOf(world), ...hammock.positions]).toEqual(before);
  calls = Infinity;
  run(world, 2);
  expect(body.position.y).toBeNear(0.2, -0.2);
});

test('two runs of one heap are the same to the last bit', () => {
  const [first, second] = range(2).map(() => {
    const world = new World();
    addFloor(world);
    const cloth = addFallingSheet(world, 10, 12, 0.1);
    const jello = world.addSoftBody({ box: { size: 0.2, cells: 2 }, position: [0, 1.4, 0] });
    world.addBody({ shape: box(0.1), position: [0, 1.7, 0] });
    run(world, 1);
    return [...rigidStateOf(world), ...cloth.positions, ...jello.positions];
  });
  expect(second).toEqual(first);
});

test('a ray passes through the gap in a cut rope, and hits what is left', () => {
  const world = weightless();
  const rope = world.addRope({ from: [0, 0, 0], to: [1, 0, 0], segments: 10 });
  rope.cut(4, 5);
  const [through, beside] = [0.45, 0.55].map((x) => world.raycast({ origin: [x, 1, 0], direction: [0, -1, 0] }));
  expect(through).toBe(null);
  expect(beside?.distance).toBeNear(1e-5, 1 - rope.radius);
});

test('a wrong selfCollision, or a holder that is gone or foreign, is refused and changes nothing', () => {
  const world = new World();
  const cloth = addHammock(world, 4);
  const gone = world.addBody({ shape: box(0.1) });
  gone.remove();
  expectRefusal(() => Object.assign(cloth, { selfCollision: 'yes' }), 'invalid-argument', 'selfCollision');
  expectRefusal(() => cloth.attach(0, gone), 'removed', 'attach');
  expectRefusal(() => cloth.attach(0, new World().addBody({ shape: box(0.1) })), 'invalid-argument', 'attach');
  run(world, 0.2);
  expect(cloth.selfCollision).toBe(true);
  expect(cloth.vertex(0)).toBeNear(1e-6, [-0.5, 0, -0.5]);
});
