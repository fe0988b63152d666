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
  return {
    context,
    calls,
    named: (name) => calls.filter(([called]) => called === name).map(([, ...values]) => values),
  };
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

test('a liquid is filled as closed loops that enclose its area, less its holes', () => {
  const { context, calls, named } = recorder();
  const world = new World();
  const post = world.addBody({ type: 'static', shape: circle(0.25), position: [0.5, 0.5] });
  const water = world.addLiquid({ bounds: { min: [0, 0], max: [3, 2] }, cellSize: 0.05 });
  water.fill({ shape: box(1, 1), position: [0.5, 0.5] });
  water.fill({ shape: circle(0.4), position: [2, 1] });
  draw(context, world, { color: (thing) => (thing === post ? null : undefined) });
  const loops = [];
  for (const [name, ...point] of calls) {
    if (name === 'moveTo') loops.push([point]);
    if (name === 'lineTo') loops.at(-1).push(point);
  }
  for (const loop of loops) expect(loop.at(-1)).toEqual(loop[0]);
  const areaOf = (loop) => loop.slice(1).reduce((sum, [x, y], i) => sum + (loop[i][0] * y - loop[i][1] * x) / 2, 0);
  const areas = loops.map(areaOf).sort((a, b) => a - b);
  expect(areas).toEqual([-Math.PI * 0.25 ** 2, Math.PI * 0.4 ** 2, 1].map((area) => expect.closeTo(area, 1)));
  expect([named('lineTo').length, named('fill').length]).toEqual([water.mesh.indices.length / 2, 1]);
});

test('a canvas in place of its context is refused', () => {
  expect(errorOf(() => draw({ width: 1, height: 1 }, new World())).message).toContain("canvas.getContext('2d')");
});
