import { attractor, gravitation, Vec3 } from 'hookean';
import { test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { drift, highest, lowest, periodOf, run, trace, weightless } from '../support/motion.ts';

test.each([
  { radius: 1, period: 2, mass: 1 },
  { radius: 0.001, period: 0.5, mass: 1e-6 },
  { radius: 300, period: 5, mass: 1e4 },
])('a circular orbit of $radius m and $period s keeps its radius for 100 turns', ({ radius, period, mass }) => {
  const world = weightless();
  const speed = (2 * Math.PI * radius) / period;
  const position = new Vec3(3, -2, 1);
  world.addForce(attractor({ position, strength: speed ** 2 * radius }));
  const moon = world.addParticle({
    position: position.add([radius, 0, 0]),
    velocity: [0, 0.6 * speed, 0.8 * speed],
    mass,
  });
  const radii = trace(world, 100 * period, () => moon.position.distanceTo(position) / radius);
  expect(drift(radii, 1)).toBeAtMost(0.0005);
});

campaign(
  [
    { name: 'twin stars', G: 1, masses: [Math.PI ** 2 / 2, Math.PI ** 2 / 2], gap: 1, timeStep: 1 / 60 },
    { name: 'Earth and Sun', G: 6.6743e-11, masses: [5.972e24, 1.989e30], gap: 1.496e11, timeStep: 3600 },
  ],
  2,
)('$name keep their distance and Kepler’s period for 100 turns', ({ G, masses, gap, timeStep }) => {
  const world = weightless({ timeStep });
  const total = masses[0] + masses[1];
  const rate = Math.sqrt((G * total) / gap ** 3);
  const [a, b] = [masses[1] / total, -masses[0] / total].map((share, i) =>
    world.addParticle({ position: [share * gap, 0, 0], velocity: [0, share * gap * rate, 0], mass: masses[i] }),
  );
  world.addForce(gravitation({ G }));
  const spans = trace(world, (100 * 2 * Math.PI) / rate, () => a.position.subtract(b.position).divide(gap));
  const [radii, offsets] = [spans.map((span) => span.length()), spans.map((span) => span.x)];
  expect(drift(radii, 1)).toBeAtMost(0.0005);
  expect(periodOf(offsets, timeStep)).toBeWithin(0.001, (2 * Math.PI) / rate);
});

test('an eccentric orbit stays between its apsides', () => {
  const world = weightless();
  // Vis-viva at the far end of an ellipse with a = 1 and e = 0.8.
  const comet = world.addParticle({ position: [1.8, 0, 0], velocity: [0, Math.sqrt(10 * (2 / 1.8 - 1)), 0] });
  world.addForce(attractor({ strength: 10 }));
  const radii = trace(world, 40, () => comet.position.length());
  expect(highest(radii)).toBeWithin(0.005, 1.8);
  expect(lowest(radii)).toBeWithin(0.005, 0.2);
});

test('gravitation is the sum over pairs, with softening and the measured G', () => {
  const world = weightless({ timeStep: 1e-6 });
  const stars = [new Vec3(0, 0, 0), new Vec3(1, 2, 0), new Vec3(-3, 1, 1), new Vec3(0, -1, 4), new Vec3(2, 2, 2)].map(
    (position, i) => world.addParticle({ position, mass: 1e9 * (i + 1) }),
  );
  world.addForce(gravitation({ softening: 0.5 }));
  world.step();
  for (const star of stars) {
    const pull = stars.reduce((total, other) => {
      const span = other.position.subtract(star.position);
      return total.addScaled(span, (6.6743e-11 * other.mass) / (span.lengthSquared() + 0.25) ** 1.5);
    }, Vec3.ZERO);
    expect(star.acceleration).toBeWithin(1e-9, pull);
  }
});

test('a pinned star still pulls', () => {
  const world = weightless();
  world.addParticle({ mass: Math.PI ** 2, pinned: true });
  const planet = world.addParticle({ position: [1, 0, 0], velocity: [0, Math.PI, 0], mass: 5 });
  world.addForce(gravitation({ G: 1 }));
  run(world, 1);
  expect(planet.position).toBeNear(0.001, [-1, 0, 0]);
});

test('a repelled particle scatters by Rutherford’s angle', () => {
  const world = weightless({ timeStep: 1 });
  const alpha = world.addParticle({ position: [-2000, 1, 0], velocity: [1, 0, 0] });
  world.addForce(attractor({ strength: -1 }));
  run(world, 4000);
  // tan(θ/2) = strength / (b·v²) = 1.
  expect(alpha.velocity.angleTo(Vec3.X)).toBeWithin(0.005, Math.PI / 2);
});
