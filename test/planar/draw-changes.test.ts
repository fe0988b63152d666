import { draw, World } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { box } from './support.ts';

/** The width and the colour of each box that is drawn. */
function boxesOf(world, options) {
  const [boxes, saved] = [[], []];
  const state = {
    canvas: { width: 400, height: 200 },
    getTransform: () => ({ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 }),
    save: () => saved.push(state.fillStyle),
    restore: () => Object.assign(state, { fillStyle: saved.pop() }),
    rect: (_x, _y, width) => boxes.push([width, state.fillStyle]),
  };
  draw(new Proxy(state, { get: (_, name) => state[name] ?? (() => {}) }), world, options);
  return boxes;
}

test('a new shape is drawn, with its sensor parts in the colour of sensors unless one is chosen', () => {
  const world = new World();
  const body = world.addBody({ shape: box(1, 1) });
  world.addBody({ shape: box(9, 1), sensor: true });
  const [[, solid], [, sensor]] = boxesOf(world);
  body.shape = { type: 'compound', parts: [{ shape: box(2, 1), sensor: true }, { shape: box(3, 1) }] };
  expect(boxesOf(world)).toEqual([
    [2, sensor],
    [3, solid],
    [9, sensor],
  ]);
  expect(boxesOf(world, { color: () => 'red' })).toEqual([2, 3, 9].map((width) => [width, 'red']));
});
