import { draw, World } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { box, circle, errorOf } from './support.ts';

/** A canvas of 400 × 200 that notes what it is asked. */
function recorder() {
  const calls = [];
  const state = {
    canvas: { width: 400, height: 200 },
    globalAlpha: 1,
    getTransform: () => ({ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 }),
  };
  const context = new Proxy(state, { get: (_, name) => state[name] ?? ((...values) => calls.push([name, ...values])) });
  return { context, named: (name) => calls.filter(([called]) => called === name).map(([, ...values]) => values) };
}

test.each([
  [-9.8, -50],
  [9.8, 50],
])('with a gravity of %d, a view puts its centre in the middle and up at the top', (gravity, scale) => {
  const { context, named } = recorder();
  draw(context, new World({ gravity: [0, gravity] }), { view: { center: [1, 2], height: 4 } });
  expect(named('setTransform')).toEqual([[50, 0, 0, scale, 150, 100 - 2 * scale]]);
});

test('things are drawn where they are, unless their colour is null', () => {
  const { context, named } = recorder();
  const world = new World();
  world.addBody({ shape: box(4, 2), position: [7, 8] });
  const hidden = world.addBody({ shape: circle(1) });
  world.addParticle({ position: [3, 4], radius: 9 });
  draw(context, world, { color: (thing) => (thing === hidden ? null : undefined) });
  expect([named('translate'), named('rect')]).toEqual([[[7, 8]], [[-2, -1, 4, 2]]]);
  expect(named('arc')).toEqual([[3, 4, 9, 0, 2 * Math.PI]]);
  expect(named('restore')).toHaveLength(named('save').length);
});

test('a canvas in place of its context is refused', () => {
  expect(errorOf(() => draw({ width: 1, height: 1 }, new World())).message).toContain("canvas.getContext('2d')");
});
