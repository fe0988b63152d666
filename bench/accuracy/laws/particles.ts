import { attractor, drag, gravitation, type Particle, Vec3, World } from 'hookean';
import { swingFactor } from '../../../test/support/bodies.ts';
import {
  g,
  highest,
  mechanicalEnergy,
  momentumOf,
  periodOf,
  range,
  run,
  trace,
  weightless,
} from '../../../test/support/motion.ts';
import { addFloor } from '../../../test/support/solids.ts';
import { metres, percent } from '../format.ts';
import { atMost, type Law, off, swing } from '../law.ts';

const { PI, sqrt, exp } = Math;

function onSpring(mass: number, stiffness: number, damping: number): { world: World; bob: Particle } {
  const world = weightless();
  const bob = world.addParticle({ position: [1.1, 0, 0], mass });
  world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness, restLength: 1, damping });
  return { world, bob };
}

/** A unit displacement let go from rest, at ω = 10 rad/s and a damping ratio ζ. */
function decay(ratio: number, time: number): number {
  const angle = 10 * time;
  const root = sqrt(Math.abs(1 - ratio ** 2));
  if (ratio === 1) return exp(-angle) * (1 + angle);
  const [even, odd] = ratio < 1 ? [Math.cos, Math.sin] : [Math.cosh, Math.sinh];
  return exp(-ratio * angle) * (even(root * angle) + (ratio / root) * odd(root * angle));
}

function onRods(lengths: number[]): { world: World; bobs: Particle[] } {
  const world = new World();
  let end = world.addParticle({ pinned: true });
  const bobs = lengths.map((length) => {
    const bob = world.addParticle({ position: end.position.add([length, 0, 0]) });
    world.addRod(end, bob);
    end = bob;
    return bob;
  });
  return { world, bobs };
}

/** The height of each flight, from the speed at its highest sample. */
export function apexes(world: World, ball: { position: Vec3; velocity: Vec3 }, radius: number): number[] {
  const states = trace(world, 28, () => [ball.position.y - radius, ball.velocity.y]);
  const tops = states.filter(([, speed], i) => i > 0 && states[i - 1][1] > 0 && speed <= 0);
  return tops.map(([height, speed]) => height + speed ** 2 / (2 * g));
}

function dropLattice(stiffness: number): number[] {
  const world = new World();
  addFloor(world);
  const places = range(216).map((i) => new Vec3(i % 6, Math.floor(i / 6) % 6, Math.floor(i / 36)));
  const knots = places.map((place) => world.addParticle({ position: place.multiply(0.2).add([0, 0.5, 0]), mass: 0.1 }));
  for (const [a, from] of places.entries()) {
    for (const b of range(a)) if (from.distanceTo(places[b]) < 1.5) world.addSpring(knots[a], knots[b], { stiffness });
  }
  const start = world.energy().total;
  const gain = highest(trace(world, 1.5, () => world.energy().total / start - 1));
  const strain = highest(world.springs.map(({ length, restLength }) => off(length, restLength)));
  return [Math.max(gain, 0), stiffness >= 1e6 ? strain : 0];
}

export const PARTICLES: Law[] = [
  {
    name: 'Projectile after 2 s, at the origin and 100 km from it',
    bounds: [atMost(1e-6, metres)],
    measure: () =>
      [0, 1e5].map((x) => {
        const world = new World();
        const part = 20 * Math.SQRT1_2;
        const ball = world.addParticle({ position: [x, 0, 0], velocity: [part, part, 0] });
        run(world, 2);
        return [ball.position.distanceTo([x + 2 * part, 2 * part - 2 * g, 0])];
      }),
  },
  {
    name: 'Undamped spring of 1 to 100 rad/s, 100 s: period; energy',
    bounds: [atMost(0.001, percent), atMost(0.001, percent)],
    measure: () =>
      [
        [1, 100],
        [50, 50],
        [0.01, 100],
      ].map(([mass, stiffness]) => {
        const { world, bob } = onSpring(mass, stiffness, 0);
        const states = trace(world, 100, () => [bob.position.x - 1, bob.velocity.x]);
        const energies = states.map(([x, v]) => off(stiffness * x ** 2 + mass * v ** 2, stiffness * 0.1 ** 2));
        const period = periodOf(
          states.map(([x]) => x),
          world.timeStep,
        );
        return [off(period, 2 * PI * sqrt(mass / stiffness)), highest(energies)];
      }),
  },
  {
    name: 'Under-, critically and over-damped spring, as a share of the amplitude',
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [0.1, 1, 3].map((ratio) => {
        const { world, bob } = onSpring(1, 100, 20 * ratio);
        return [highest(trace(world, 3, () => Math.abs((bob.position.x - 1) / 0.1 - decay(ratio, world.time))))];
      }),
  },
  {
    name: "Radius of a circular orbit of 2 s over 100 turns; of Earth's over a year, in SI with 1 h steps",
    bounds: [atMost(5e-4, percent), atMost(5e-4, percent)],
    measure() {
      const small = weightless();
      const moon = small.addParticle({ position: [1, 0, 0], velocity: [0, PI, 0] });
      small.addForce(attractor({ position: [0, 0, 0], strength: PI ** 2 }));
      const [G, radius, masses] = [6.6743e-11, 1.496e11, [1.989e30, 5.972e24]];
      const large = weightless({ timeStep: 3600 });
      const sun = large.addParticle({ mass: masses[0] });
      const velocity = [0, sqrt((G * (masses[0] + masses[1])) / radius), 0];
      const earth = large.addParticle({ mass: masses[1], position: [radius, 0, 0], velocity });
      large.addForce(gravitation({ G }));
      const years = trace(large, 366 * 86_400, () => off(earth.position.distanceTo(sun.position), radius));
      return [[highest(trace(small, 200, () => off(moon.position.length(), 1))), highest(years)]];
    },
  },
  {
    name: 'Pendulum of 0.3 to 3 m on a rod from horizontal, 10 s: period; energy',
    bounds: [atMost(0.001, percent), atMost(0.005, percent)],
    measure: () =>
      [0.3, 1, 3].map((length) => {
        const { world, bobs } = onRods([length]);
        const states = trace(world, 10, () => [bobs[0].position.x, mechanicalEnergy(bobs)]);
        const period = periodOf(
          states.map(([x]) => x),
          world.timeStep,
        );
        const drift = swing([0, ...states.map(([, energy]) => energy)], g * length);
        return [off(period, 2 * PI * sqrt(length / g) * swingFactor(PI / 2)), drift];
      }),
  },
  {
    name: "Double pendulum's energy, 10 s",
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [
        [1, 1],
        [0.6, 0.3],
      ].map((lengths) => {
        const { world, bobs } = onRods(lengths);
        return [swing([0, ...trace(world, 10, () => mechanicalEnergy(bobs))], g * (2 * lengths[0] + lengths[1]))];
      }),
  },
  {
    name: 'Height of a bounce from 2 m: the first at e = 0.8, the twentieth at e = 1',
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [
        [0.8, 0],
        [1, 19],
      ].map(([restitution, bounce]) => {
        const world = new World();
        addFloor(world);
        const ball = world.addParticle({ position: [0, 2.1, 0], radius: 0.1, restitution });
        return [off(apexes(world, ball, 0.1)[bounce], 2 * restitution ** 2)];
      }),
  },
  {
    name: 'Speed of a fall under linear or quadratic drag, up to 10⁶ times the mass',
    bounds: [atMost(0.001, percent)],
    measure: () =>
      [0.5, 30, 1e6].flatMap((rate) =>
        (['linear', 'quadratic'] as const).map((kind) => {
          const world = new World();
          const ball = world.addParticle();
          world.addForce(drag({ [kind]: rate }));
          run(world, 1);
          const speed = kind === 'linear' ? (g / rate) * (1 - exp(-rate)) : sqrt(g / rate) * Math.tanh(sqrt(g * rate));
          return [off(-ball.velocity.y, speed)];
        }),
      ),
  },
  {
    name: 'A 6×6×6 lattice of 1 to 10¹² N/m dropped on a floor: energy gained; strain from 10⁶ N/m up',
    bounds: [atMost(0.01, percent), atMost(0.01, percent)],
    measure: () => [1, 1e3, 1e6, 1e12].map(dropLattice),
  },
  {
    name: 'Elastic collision of masses 1:1 to 1:100: speed of the one that is struck; momentum',
    bounds: [atMost(0.005, percent), atMost(1e-11, percent)],
    measure: () =>
      [1, 3, 100].map((mass) => {
        const world = weightless();
        const balls = [
          world.addParticle({ radius: 0.1, restitution: 1, position: [-0.53, 0, 0], velocity: [2, 0, 0] }),
          world.addParticle({ radius: 0.1, restitution: 1, mass }),
        ];
        run(world, 1);
        return [off(balls[1].velocity.x, 4 / (1 + mass)), off(momentumOf(balls).x, 2)];
      }),
  },
  {
    name: "Hanging chain of ten 10 g particles on springs of 10 to 10⁸ N/m, by Hooke's law",
    bounds: [atMost(0.05, percent)],
    measure: () =>
      [10, 1e4, 1e8].map((stiffness) => {
        const world = new World();
        const knots = range(11).map((i) =>
          world.addParticle({ position: [0, -0.1 * i, 0], mass: 0.01, damping: 6, pinned: i === 0 }),
        );
        for (const i of range(10)) world.addSpring(knots[i], knots[i + 1], { stiffness });
        run(world, 6);
        return [off(-knots[10].position.y - 1, (55 * 0.01 * g) / stiffness)];
      }),
  },
];
