import { expect, test } from 'vitest';
import { GALLERY } from '../../playground/gallery/index.ts';
import { LabRun } from '../../playground/lab/lab-run.ts';
import { Watch } from '../../playground/lab/watch.ts';
import { MOST_SAMPLES } from '../../playground/measure/recording.ts';
import { INTEGRATORS, integrators, SPRING_RATE } from '../../scenes/integrators.ts';

function springsAfter(steps, timeStep, substeps) {
  return integrators.build({ timeStep, substeps }).map(({ spring }) => {
    const watch = new Watch(spring);
    for (let i = 0; i < steps; i++) {
      watch.step();
      watch.note();
    }
    return watch;
  });
}

test('Euler’s method multiplies the spring’s energy by 1 + (ωh)² in each step', () => {
  expect(springsAfter(20, 0.04, 'none')[0].error).toBeCloseTo((1 + (SPRING_RATE * 0.04) ** 2) ** 20 - 1, 4);
});

// They are stable up to ωh = 2 (semi-implicit), 2.83 (Runge–Kutta) and 1.57 (Yoshida).
test.each([
  [0.2, ['euler']],
  [0.3, ['euler', 'yoshida4']],
  [0.4, ['euler', 'semi-implicit-euler', 'yoshida4']],
  [0.5, ['euler', 'semi-implicit-euler', 'rk4', 'yoshida4']],
])('a step of %d s explodes %o, and the default keeps its energy', (timeStep, exploding) => {
  for (const substeps of ['none', 'the default only']) {
    const watches = springsAfter(100, timeStep, substeps);
    expect(INTEGRATORS.filter((_, i) => watches[i].explodedAt !== undefined)).toEqual(exploding);
    if (substeps !== 'none') expect(Math.abs(watches[4].error)).toBeLessThan(0.002);
  }
});

test('the record keeps the sign of an error: Runge–Kutta loses (ωh)⁶/72 − (ωh)⁸/576 of the energy in a step', () => {
  const run = new LabRun({ scene: integrators }, { timeStep: 0.1, substeps: 'none' }, {});
  run.pacer.step();
  const turn = 0.1 * SPRING_RATE;
  expect(run.recording.values[0][INTEGRATORS.indexOf('rk4')][1]).toBeCloseTo(
    -100 * (turn ** 6 / 72 - turn ** 8 / 576),
    3,
  );
});

test('a recording has room for the whole of a run at the shortest step', () => {
  expect(GALLERY.get('integrators').duration / integrators.parameters.timeStep.min + 2).toBeLessThan(MOST_SAMPLES);
});
