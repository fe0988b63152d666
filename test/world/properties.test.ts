import fc from 'fast-check';
import { attractor, drag, gravitation, HookeanError, type Particle, Vec3, type World, wind } from 'hookean';
import { test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { angularMomentumOf, highest, momentumOf, run, sum, trace, weightless } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { busyScene, isAllFinite } from '../support/state.ts';
import { LONG, LONG_AND_LIMITED } from '../support/tags.ts';

/** A failure is reported as it was found, because shrinking one takes hundreds of simulations. */
const seeded = (numRuns: number) => ({ seed: 1678, numRuns, endOnFailure: true });

const between = (low: number, high: number) =>
  fc.noBias(fc.integer({ min: 100 * low, max: 100 * high })).map((n) => n / 100);
const powerOfTen = (low: number, high: number) =>
  between(low, high).map((power) => Number((10 ** power).toPrecision(2)));
const vector = (reach: number) => fc.tuple(between(-reach, reach), between(-reach, reach), between(-reach, reach));
const index = fc.noBias(fc.nat(99));

const particles = fc.array(fc.record({ position: vector(1), velocity: vector(2), mass: powerOfTen(-2, 2) }), {
  minLength: 2,
  maxLength: 8,
});

/** A link with no stiffness is a rod. */
const links = (stiffness: fc.Arbitrary<number | undefined>) =>
  fc.array(fc.record({ a: index, b: index, stiffness, damping: fc.constantFrom(0, 0, 0.5, 1e4) }), {
    minLength: 1,
    maxLength: 14,
  });

type Value<A> = A extends fc.Arbitrary<infer T> ? T : never;

function addNetwork(world: World, points: Value<typeof particles>, joins: Value<ReturnType<typeof links>>): Particle[] {
  const all = points.map((options) => world.addParticle(options));
  for (const { a, b, stiffness, damping } of joins) {
    const [from, to] = [all[a % all.length], all[b % all.length]];
    if (from.position.distanceTo(to.position) < 0.05) continue;
    if (stiffness) world.addSpring(from, to, { stiffness, damping });
    else world.addRod(from, to);
  }
  return all;
}

const anyLink = fc.option(powerOfTen(0, 12), { nil: undefined, freq: 3 });

campaign(
  [
    { kind: 'soft springs', stiffness: powerOfTen(0, 3) },
    { kind: 'springs of any stiffness', stiffness: powerOfTen(0, 12) },
    { kind: 'rods', stiffness: fc.constant(undefined) },
    { kind: 'rods and springs', stiffness: anyLink },
  ],
  2,
)('any network of $kind stays finite and gains no energy', ({ stiffness }) => {
  const property = fc.property(particles, links(stiffness), (points, joins) => {
    const world = weightless();
    addNetwork(world, points, joins);
    const start = world.energy().total;
    expect(highest(trace(world, 0.3, () => world.energy().total / start))).toBeAtMost(1.01);
  });
  fc.assert(property, seeded(20));
});

test('any closed system of links, gravitation and collisions keeps its momentum', LONG, () => {
  const property = fc.property(particles, links(anyLink), between(0, 1), (points, joins, restitution) => {
    const world = weightless();
    const all = addNetwork(world, points, joins);
    for (const particle of all) Object.assign(particle, { radius: 0.2, restitution });
    world.addForce(gravitation({ G: 0.01 }));
    const start = momentumOf(all);
    const scale = sum(all.map((p) => p.mass * p.velocity.length()));
    run(world, 0.15);
    expect(momentumOf(all).distanceTo(start) / scale).toBeAtMost(1e-9);
  });
  fc.assert(property, seeded(25));
});

test('any closed system of soft springs and gravitation keeps its angular momentum', () => {
  const property = fc.property(particles, links(powerOfTen(0, 3)), (points, joins) => {
    const world = weightless();
    const all = addNetwork(world, points, joins);
    world.addForce(gravitation({ G: 0.01 }));
    const start = angularMomentumOf(all);
    const scale = sum(all.map((p) => p.mass * p.velocity.length() * p.position.length()));
    run(world, 0.5);
    expect(angularMomentumOf(all).distanceTo(start) / scale).toBeAtMost(0.001);
  });
  fc.assert(property, seeded(25));
});

const amount = fc.oneof({ weight: 6, arbitrary: powerOfTen(-3, 4) }, fc.constantFrom(0, -1, Number.NaN, Infinity));
const point = fc.oneof(
  { weight: 6, arbitrary: vector(3) },
  fc.constantFrom<[number, number, number]>([0, 0, 0], [1e3, 0, 0], [0, Number.NaN, 0]),
);

/** Removed things stay on these lists, so that calls reach them too. */
function cast() {
  const { world, anchor, bob, ball, rope, cloth, ...others } = busyScene();
  return { world, balls: [anchor, bob, ball], soft: [rope, cloth], others: Object.values<{ remove(): void }>(others) };
}

const pick = <T>(list: T[], i: number): T => list[i % list.length];

const CALLS: Record<
  string,
  (scene: ReturnType<typeof cast>, i: number, j: number, x: number, v: [number, number, number]) => unknown
> = {
  addParticle: (s, i, _j, mass, position) =>
    s.balls.push(s.world.addParticle({ position, mass, radius: (i % 3) / 10 })),
  addSpring: (s, i, j, x) =>
    s.others.push(s.world.addSpring(pick(s.balls, i), pick(s.balls, j), { stiffness: x, breakForce: 1 + j })),
  addRod: (s, i, j) => s.others.push(s.world.addRod(pick(s.balls, i), pick(s.balls, j))),
  addRope: (s, i, j, mass, to) =>
    s.soft.push(s.world.addRope({ from: Vec3.Y, to, mass, segments: i % 9, pins: [j % 4] })),
  addCloth: (s, i, _j, density, at) =>
    s.soft.push(s.world.addCloth({ grid: level(1, i % 5, at), material: { density } })),
  addBody: (s, _i, _j, radius, position) =>
    s.others.push(s.world.addBody({ type: 'static', shape: { type: 'sphere', radius }, position })),
  addForce: (s, i, _j, x, v) =>
    s.others.push(
      s.world.addForce<unknown>(
        pick(
          [() => drag({ quadratic: x }), () => wind({ velocity: v }), () => attractor({ position: v, strength: x })],
          i,
        )(),
      ),
    ),
  remove: (s, i) => pick([...s.balls, ...s.soft, ...s.others], i).remove(),
  edit: (s, i, j, x) => Object.assign(pick(s.balls, i), { [pick(['mass', 'radius', 'damping', 'friction'], j)]: x }),
  place: (s, i, _j, _x, position) => Object.assign(pick(s.balls, i), { position }),
  pinParticle: (s, i, j) => Object.assign(pick(s.balls, i), { pinned: j % 2 === 0 }),
  applyImpulse: (s, i, _j, _x, v) => pick(s.balls, i).applyImpulse(v),
  pin: (s, i, j) => pick(s.soft, i).pin(j % 10),
  unpin: (s, i, j) => pick(s.soft, i).unpin(j % 10),
  moveVertex: (s, i, j, _x, to) => pick(s.soft, i).moveVertex(j % 10, to),
  attach: (s, i, j) => pick(s.soft, i).attach(j % 10, pick(s.balls, j)),
};

test(
  'any sequence of good and bad calls either works or is refused, and every step stays finite',
  LONG_AND_LIMITED,
  () => {
    const call = fc.tuple(fc.constantFrom(...Object.keys(CALLS)), index, index, amount, point);
    const property = fc.property(fc.array(call, { minLength: 15, maxLength: 30 }), (calls) => {
      const scene = cast();
      for (const [name, ...values] of calls) {
        try {
          CALLS[name](scene, ...values);
        } catch (error) {
          if (!(error instanceof HookeanError)) throw error;
        }
        if (values[0] % 3 > 0) scene.world.step();
        expect(isAllFinite(scene.world)).toBe(true);
      }
    });
    fc.assert(property, seeded(25));
  },
);
