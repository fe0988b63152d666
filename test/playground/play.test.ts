import { Vec2, Vec3 } from 'hookean';
import { World } from 'hookean/2d';
import { test } from 'vitest';
import { PlanarRun } from '../../playground/runs/planar-run.ts';
import { Play } from '../../playground/runs/play.ts';
import { expect } from '../support/expect.ts';

const holding = (x, y) => ({ take: () => ({ stick: new Vec2(x, y), held: new Set(), pressed: new Set() }) });

test.each([
  [
    [0, 0, -1],
    [0.6, 0, -0.8],
  ],
  [
    [1, 0, 0],
    [0.8, 0, 0.6],
  ],
])('with the camera facing %j, the stick moves along %j', (facing, expected) => {
  let moved = Vec3.ZERO;
  const game = {
    beforeStep({ move }) {
      moved = move;
    },
  };
  new Play(game, holding(0.6, 0.8)).beforeStep(Vec3.from(facing));
  expect(moved).toBeNear(1e-12, expected);
});

test('the camera goes as far as what it follows, and swings through whole turns behind it', () => {
  let [place, angle] = [new Vec3(5, 1, 2), 1];
  const heading = () => new Vec3(Math.sin(angle), 0, Math.cos(angle));
  const play = new Play({ beforeStep() {}, follow: () => place, heading }, holding(0, 0));
  place = place.add([3, 0, -4]);
  for (let step = 0; step < 900; step++) {
    if (step < 300) angle += 0.03;
    play.afterStep(1 / 60);
  }
  expect(play.travel(1).shift).toBeNear(1e-6, [3, 0, -4]);
  expect(play.travel(1).yaw).toBeNear(1e-6, 9);
});

test('a game in the plane gets the stick before each step, and its view follows', () => {
  const scene = {
    build: () => new World({ gravity: [0, 0] }),
    play(world) {
      const puck = world.addBody({ shape: { type: 'circle', radius: 0.2 }, position: [1, 1] });
      return {
        follow: () => puck.position,
        beforeStep({ stick }) {
          puck.velocity = stick.multiply(world.time < 0.99 ? 2 : 0);
        },
      };
    },
  };
  let center = [];
  const sheet = {
    renderView(view) {
      center = view.center;
    },
  };
  const screens = { sheet, overlay: { begin() {} }, controller: holding(1, 0) };
  const run = new PlanarRun({ scene, view: { center: [0, 3], width: 8, height: 6 } }, {}, screens);
  for (let step = 0; step < 180; step++) run.pacer.step();
  run.render(new Set());
  expect(center).toBeNear(1e-4, [2, 3]);
  expect(run.isTouched).toBe(true);
});
