import { test } from 'vitest';
import { boat } from '../../scenes/boat.ts';
import { damBreak } from '../../scenes/dam-break.ts';
import { honey } from '../../scenes/honey.ts';
import { withRole } from '../../scenes/level.ts';
import { pouring } from '../../scenes/pouring.ts';
import { sloshing } from '../../scenes/sloshing.ts';
import { sloshingTheory } from '../../scenes/theory/liquids.ts';
import { expect } from '../support/expect.ts';
import { LONG } from '../support/tags.ts';
import { build, moving } from './support.ts';

function play(scene, world, until, afterStep = () => {}) {
  while (world.time < until) {
    world.step();
    scene.direct?.(world);
    afterStep();
  }
}

test('the dam’s water lifts light crates off the floor', LONG, () => {
  const world = build(damBreak, { height: 0.7, crates: 2, density: 200 });
  play(damBreak, world, 3);
  for (const { position } of moving(world)) expect(position.y).toBeGreaterThan(0.15);
});

test('the frequency that is shown for sloshing is that of ω² = gk·tanh(kh)', LONG, () => {
  const values = { ...sloshing.defaults, depth: 0.2, mode: 2 };
  const world = build(sloshing, values);
  const [{ measure, formulas }] = sloshingTheory(world, values).comparisons;
  let measured = measure();
  play(sloshing, world, 2, () => {
    measured = measure();
  });
  const k = (2 * Math.PI) / 1.2;
  const exact = Math.sqrt(9.8 * k * Math.tanh(0.2 * k)) / (2 * Math.PI);
  expect(formulas.exact(2)).toBeWithin(1e-9, exact);
  expect(measured).toBeWithin(0.02, exact);
});

test('the boat, which can carry 60 kg, floats under 50 kg and sinks under 75 kg', LONG, () => {
  const world = build(boat, { loaded: 3, mass: 25 });
  const [hull] = withRole(world, 'boat');
  play(boat, world, 6);
  // It draws 70 of the 80 kg of water that its 0.2 m of side can, in water that is 0.45 m deep by then.
  expect(hull.position.y).toBeCloseTo(0.45 - (0.2 * 70) / 80, 1);
  play(boat, world, 11);
  expect(hull.position.y).toBeLessThan(0.05);
});

test('the cup pours nearly all of its water into the bowl', LONG, () => {
  const world = build(pouring, { level: 40, seconds: 2 });
  const [water] = world.liquids;
  const { count } = water;
  play(pouring, world, 3);
  const { positions } = water;
  let caught = 0;
  for (let at = 0; at < positions.length; at += 3) {
    if (positions[at + 1] < 0.14 && Math.hypot(positions[at] - 0.02, positions[at + 2]) < 0.13) caught++;
  }
  expect(caught / count).toBeGreaterThan(0.9);
});

test('the spout gives 1.2 litres of honey, and shuts', LONG, () => {
  const world = build(honey, { speed: 0.5 });
  play(honey, world, 4.2);
  expect(world.liquids[0].volume()).toBeWithin(0.01, 0.0012);
});
