import { test } from 'vitest';
import { GALLERY } from '../../playground/gallery/index.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';

function begin(name, changes) {
  const { scene, theory } = GALLERY.get(name);
  const values = { ...scene.defaults, ...changes };
  const world = scene.build(values);
  return { world, ...theory(world, values) };
}

campaign(
  [
    ['projectile', {}, [1e-3, 1e-3]],
    ['projectile', { speed: 16, angle: 85 }, [1e-3]],
    ['bouncing-ball', {}, [0.01]],
    ['bouncing-ball', { restitution: 0 }, [0.01]],
    ['bouncing-ball', { restitution: 1, gravity: 1.6 }, [0.01]],
    ['springs', {}, [0.003, 0.3]],
    ['springs', { damping: 1, angle: 5 }, [0.003, 0.05]],
    ['springs', { damping: 5, mass: 0.2, stiffness: 28 }, [0.003, 0.3]],
    ['springs', { mass: 1.4, stiffness: 28 }, [0.003, 0.3]],
    ['pendulum-2d', { angle: 120, length: 2 }, [0.2]],
    ['standing-waves', {}, [0.005]],
    ['standing-waves', { harmonic: 1, tension: 4, mass: 0.25 }, [0.015]],
    ['atwood', {}, [0.015]],
    ['atwood', { right: 2, friction: 0.18 }, [0.03]],
    ['orbits', {}, [0.003]],
    ['orbits', { cometEccentricity: 0.85, sunMass: 3 }, [0.003]],
    ['orbits', { cometEccentricity: 0, sunMass: 3 }, [0.003]],
    ['recoil', { restitution: 0.5, speed: 0.45 }, [0.005, 0.005]],
    ['top-and-coin', {}, [2, 0.03]],
    ['top-and-coin', { spin: 40, tilt: 40, lean: 40, circle: 0.2 }, [3, 0.03]],
    ['top-and-coin', { spin: 150, tilt: 10, lean: 15, circle: 0.4 }, [1, 0.03]],
    ['linkage', {}, [0.003]],
    ['linkage', { speed: 8, teeth: 20, crank: 0.2, mass: 50 }, [0.005]],
    ['linkage', { speed: 2, teeth: 40, crank: 0.08, mass: 2 }, [0.003]],
  ],
  5,
)('%s with %o follows the formula that is drawn over it', (name, changes, tolerances) => {
  const { world, comparisons } = begin(name, changes);
  const errors = comparisons.map(() => []);
  for (let step = 0; step < 300; step++) {
    world.step();
    for (const [i, { measure, formulas }] of comparisons.entries()) {
      const exact = formulas.exact(world.time);
      if (!Number.isNaN(exact)) errors[i].push(Math.abs(measure() - exact));
    }
  }
  for (const [i, tolerance] of tolerances.entries()) {
    expect(errors[i].length).toBeGreaterThan(100);
    expect(Math.max(...errors[i]), comparisons[i].title).toBeLessThan(tolerance);
  }
});

test('a pendulum that is let go from level takes 1.18034 times as long as a gentle one', () => {
  const period = 1.18034 * 2 * Math.PI * Math.sqrt(1 / 9.8);
  const { comparisons, statement } = begin('pendulum-2d', { angle: 90, length: 1 });
  expect(comparisons[0].formulas.exact(period / 4)).toBeCloseTo(0, 3);
  expect(statement).toContain(period.toFixed(3));
});

test.each([{}, { span: 3.4, rise: 0.8, length: 3.6 }, { span: 1.5, rise: 0 }])(
  'a rope with %o settles on its catenary',
  (changes) => {
    const { world, curves } = begin('rope-2d', changes);
    while (world.time < 10) world.step();
    for (let vertex = 0; vertex <= 40; vertex++) {
      const { x, y } = curves[0][3 * vertex];
      expect(world.ropes[0].vertex(vertex).distanceTo([x, y])).toBeLessThan(0.02);
    }
  },
);

test('the projectile’s and the comet’s results follow from the figures on the page', () => {
  const figure = (statement, pattern) => Number(statement.match(pattern)[1]);
  const thrown = begin('projectile', { speed: 9, angle: 30 }).statement;
  expect(figure(thrown, /lands (\S+)/)).toBeCloseTo((81 * Math.sin(Math.PI / 3)) / figure(thrown, /g = (\S+)/), 2);
  const orbit = begin('orbits', { sunMass: 2 }).statement;
  const [strength, axis] = [2e20 * figure(orbit, /(\S+) × 10²⁰/), 1e11 * figure(orbit, /(\S+) × 10¹¹/)];
  expect(figure(orbit, /(\d+) days/)).toBeCloseTo((2 * Math.PI * Math.sqrt(axis ** 3 / strength)) / 86_400, 0);
});
