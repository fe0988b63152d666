import { drag, World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, range, run } from '../support/motion.ts';
import { type BusyScene, busyScene, expectRefusal, isAllFinite, stateOf } from '../support/state.ts';

type Name = Exclude<keyof BusyScene, 'world'>;

const USES: [Name, string, (scene: BusyScene) => unknown][] = [
  ['ball', 'particle.position', ({ ball }) => ball.position],
  ['ball', 'particle.mass', ({ ball }) => Object.assign(ball, { mass: 2 })],
  ['ball', 'particle.applyImpulse', ({ ball }) => ball.applyImpulse([1, 0, 0])],
  ['ball', 'addSpring: b', ({ world, bob, ball }) => world.addSpring(bob, ball)],
  ['ball', 'addRod: a', ({ world, bob, ball }) => world.addRod(ball, bob)],
  ['ball', 'on[0]', ({ world, ball }) => world.addForce(drag(), { on: [ball] })],
  ['ball', 'rope.attach', ({ rope, ball }) => rope.attach(0, ball)],
  ['spring', 'spring.tension', ({ spring }) => spring.tension],
  ['rod', 'rod.length', ({ rod }) => Object.assign(rod, { length: 2 })],
  ['floor', 'body.position', ({ floor }) => floor.position],
  ['breeze', 'wind.velocity', ({ breeze }) => Object.assign(breeze, { velocity: [1, 0, 0] })],
  ['rope', 'rope.moveVertex', ({ rope }) => rope.moveVertex(0, [0, 0, 0])],
  ['cloth', 'cloth.positions', ({ cloth }) => cloth.positions],
  ['cloth', 'cloth.pin', ({ cloth }) => cloth.pin(1)],
];

test.each(USES)('after the %s is removed, %s is refused by name', (name, member, use) => {
  const scene = busyScene();
  scene[name].remove();
  const before = stateOf(scene.world);
  expectRefusal(() => use(scene), 'removed', member);
  expect(stateOf(scene.world)).toEqual(before);
});

test.each<Name>(['floor', 'anchor', 'bob', 'rod', 'spring', 'rope', 'cloth', 'breeze'])(
  'removing the %s twice is harmless, even once others have taken its place',
  (name) => {
    const [once, twice] = [busyScene(), busyScene()];
    for (const scene of [once, twice]) {
      const { world } = scene;
      run(world, 0.2);
      scene[name].remove();
      world.addSpring(world.addParticle(), world.addParticle({ position: [0, 1, 0] }));
      world.addRope({ from: [0, 0, 1], to: [1, 0, 1], segments: 8 });
      if (scene === twice) scene[name].remove();
      run(world, 0.5);
    }
    expect(isAllFinite(twice.world)).toBe(true);
    expect(stateOf(twice.world)).toEqual(stateOf(once.world));
  },
);

test('a particle takes its springs and rods with it, and what hung from it falls', () => {
  const { world, bob, ball, rod, spring, breeze } = busyScene();
  breeze.remove();
  bob.remove();
  expect([rod.removed, spring.removed, world.rods, world.springs]).toEqual([true, true, [], []]);
  run(world, 0.2);
  expect(ball.velocity).toBeNear(1e-9, [0, -0.2 * g, 0]);
});

test('the particles that remain keep their own states, their order and their userData', () => {
  const world = new World({ gravity: [0, 0, 0] });
  const all = range(100).map((i) => world.addParticle({ velocity: [i, 0, 0], userData: i }));
  for (const particle of all) {
    if (particle.userData % 3 > 0) particle.remove();
    world.step();
  }
  expect(world.particles.map((particle) => particle.userData)).toEqual(range(34).map((i) => 3 * i));
  for (const particle of world.particles) expect(particle.position.x).toBeNear(1e-9, particle.userData * world.time);
  expect(all[1].userData).toBe(1);
});
