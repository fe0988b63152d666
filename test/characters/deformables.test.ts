import { World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { test } from 'vitest';
import { ball } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, mean, range, run, trace } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { SETTINGS, Stage } from './support.ts';

const MILLIMETRE = 1e-3;

test('a hammock bears its weight, and it can walk and jump there', () => {
  const world = new World();
  const frame = world.addBody({ shape: ball(2), mass: 100, position: [0, 3, 0], mask: 0 });
  world.addJoint({
    type: 'slider',
    b: frame,
    axis: [0, 1, 0],
    motor: { target: 0, stiffness: 2e3, damping: 1.5e3 },
  });
  const hammock = world.addCloth({ grid: level(3, 13), material: 'canvas' });
  for (const vertex of range(169)) if (vertex % 13 === 0 || vertex % 13 === 12) hammock.attach(vertex, frame);

  const hero = world.addCharacter({ position: [0, 0.05, 0] });
  run(world, 5);
  const start = hero.position;
  const sag = mean(trace(world, 1, () => frame.position.y - 3));
  expect((-2e3 * sag) / g - 100 - hammock.mass).toBeWithin(0.02, 80);
  // It still swings along z.
  expect(hero.position.x).toBeNear(MILLIMETRE, start.x);
  expect(hero.ground?.target).toBe(hammock);
  hero.walk([0, 0, 1]);
  run(world, 0.6);
  expect(hero.position.z).toBeWithin(0.05, 0.6);
  expect(hero.jump(3)).toBe(true);
});

test('in 2D it crosses a rope bridge without dropping to the floor below', () => {
  const world = new PlanarWorld();
  for (const x of [-4, 4]) world.addBody({ type: 'static', shape: { type: 'box', size: [4, 1] }, position: [x, -0.5] });
  const bridge = world.addRope({ from: [-1.98, -0.02], to: [1.98, -0.02], segments: 20, pins: [0, 20], mass: 8 });
  const hero = world.addCharacter({ position: [-3, 0] });
  hero.walk([1.5, 0]);
  const grounds = trace(world, 5, () => hero.ground?.target);
  expect(grounds).toContain(bridge);
  expect(hero.position.x).toBeAtLeast(3);
  expect(hero.position.y).toBeNear(MILLIMETRE, 0);
});

test.each(SETTINGS.filter(({ isTilted }) => !isTilted))(
  'in $name it walks onto a soft mat, stands there, and jumps',
  (setting) => {
    const stage = new Stage(setting);
    stage.profile([
      [-9, 0],
      [0, 0],
      [0, -0.4],
      [9, -0.4],
    ]);
    const size = [3, 0.4, 1.2].slice(0, setting.isPlanar ? 2 : 3);
    const shape = setting.isPlanar ? { shape: { type: 'box', size }, cells: 40 } : { box: { size, cells: [10, 2, 4] } };
    const mat = stage.world.addSoftBody({
      ...shape,
      position: stage.point(1.52, -0.2),
      material: { density: 200, young: 2e5, poisson: 0.3 },
    });
    const hero = stage.character(-0.5);
    hero.walk(stage.vector(2));
    stage.run(1);
    hero.walk(stage.vector(0));
    stage.run(1);
    const { x, y } = stage.placeOf(hero);
    expect([x, y]).toBeNear(0.3, [1.5, 0]);
    stage.run(1);
    // The mat still wobbles.
    expect(stage.placeOf(hero).x).toBeNear(0.01, x);
    expect([hero.ground?.target === mat, hero.jump(3)]).toEqual([true, true]);
  },
);
