import { Vec2, World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { expect, test } from 'vitest';
import { csvOf } from '../../playground/measure/csv.ts';
import { Observer } from '../../playground/measure/observer.ts';
import { Recording } from '../../playground/measure/recording.ts';
import { placeLabels } from '../../playground/render/labels.ts';
import { Pacer } from '../../playground/runs/pacer.ts';

function observe(world, shortensSteps = false) {
  const advance = (seconds) => world.advance(seconds);
  const pacer = new Pacer(world, { shortensSteps, advance, afterStep: () => observer.afterStep() });
  const observer = new Observer(world, pacer, { colorOf: () => 'red' });
  return { pacer, observer };
}

test('the arrows of a falling body give g·t and m·g, and a single step is one step from anywhere in a frame', () => {
  const world = new World();
  world.addBody({ shape: { type: 'sphere', radius: 1 }, mass: 5 });
  const { pacer, observer } = observe(world);
  pacer.play(0.01, 1);
  for (let i = 0; i < 30; i++) pacer.step();
  const labels = [];
  observer.draw({ arrow: (_from, _to, _color, label) => labels.push(label) }, new Set(['velocity', 'force']), 1, 10);
  expect(labels).toEqual(['4.9 m/s', '49 N']);
});

test('slow motion in the plane takes shorter steps, and samples as often', () => {
  const world = new PlanarWorld();
  world.addParticle();
  const { pacer, observer } = observe(world, true);
  for (let i = 0; i < 40; i++) pacer.play(1 / 240, 0.25);
  expect(world.timeStep).toBe(1 / 240);
  expect(observer.recording.times.map((time) => Math.round(600 * time))).toEqual([0, 10, 20]);
});

test('a CSV file holds the latest 7,200 samples, with units, and leaves a gap where a formula has no value', () => {
  const series = [{ label: 'a' }, { label: 'b, too' }];
  const recording = new Recording([{ title: 'Height', unit: 'm', series, read: (time) => [-time / 10, Number.NaN] }]);
  for (let time = 0; time < 7400; time++) recording.sample(time);
  const lines = csvOf(recording).split('\r\n');
  expect(lines.slice(0, 2)).toEqual(['"Time (s)","Height: a (m)","Height: b, too (m)"', '200,-20,']);
  expect(lines).toHaveLength(7202);
});

test('a CSV file records the sliders as they were at each sample', () => {
  const parameters = {
    speed: { label: 'speed', unit: 'm/s' },
    grip: { label: 'grip', unit: '' },
    drive: { label: 'driven', options: [] },
  };
  const values = { speed: 2, grip: 0.5, drive: 'all, or none' };
  const recording = new Recording([], values);
  recording.sample(0);
  values.speed = 3;
  recording.sample(1);
  expect(csvOf(recording, parameters).split('\r\n')).toEqual([
    '"Time (s)","Setting: speed (m/s)","Setting: grip","Setting: driven"',
    '0,2,0.5,"all, or none"',
    '1,3,0.5,"all, or none"',
    '',
  ]);
});

test('labels that want one place get places of their own on the canvas, and a fixed one gives way', () => {
  const size = new Vec2(60, 14);
  const crowd = Array.from({ length: 4 }, (_, i) => ({ center: new Vec2(190 + i, 4), size }));
  const placed = placeLabels([{ center: new Vec2(170, 7), size, isFixed: true }, ...crowd], new Vec2(200, 100));
  expect(placed.length).toBe(4);
  for (const [i, { center, isFixed }] of placed.entries()) {
    expect([isFixed, center.x <= 170, center.y >= 7]).toEqual([undefined, true, true]);
    for (const other of placed.slice(0, i)) {
      const { x, y } = other.center.subtract(center);
      expect(Math.abs(x) >= 60 || Math.abs(y) >= 14).toBe(true);
    }
  }
});
