// HOOKEAN_SEEDS=500 makes a long campaign of these. Build the kernel with --debug for it, to have its bounds checked.
import { HookeanError } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { crowdedWorld, DIMENSIONS, groundedWorld, meddler, thingsOf } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { highest, lowest, range, trace } from '../support/motion.ts';
import { LIMITED } from '../support/tags.ts';

const SEEDS = range(Number(process.env.HOOKEAN_SEEDS ?? 8));
const SCALARS = [Number.NaN, Infinity, -1, 0, 1e-300, 1e300, 2, 0.5, '1', null, undefined, true, {}, []];
const MEMBERS = `position velocity rotation angle angularVelocity mass density radius damping angularDamping friction
  restitution rollingFriction group mask surface sensor type pinned stiffness restLength length breakForce breakTorque
  limits motor collide thickness tearStrain selfCollision pressure lift rate lifetime spread seed level linear turbulence
  applyForce applyImpulse applyTorque moveTo wake pin unpin cut attach moveVertex vertex burst`.split(/\s+/);

/** Writes or calls a member of something with arguments that are mostly wrong. */
function blunder(world, random: () => number): void {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const things = thingsOf(world).filter(({ shape }) => shape?.type !== 'plane');
  const thing = pick(things);
  if (!thing) return;
  const name = pick(MEMBERS.filter((member) => member in thing));
  const value = () => pick([pick(SCALARS), pick(SCALARS), range(pick([2, 3])).map(() => pick(SCALARS)), pick(things)]);
  const [before, args] = [world.hash(), [value(), value()]];
  try {
    if (typeof thing[name] === 'function') thing[name](...args);
    else Reflect.set(thing, name, args[0]);
  } catch (error) {
    // Writing what can only be read is the language's to refuse.
    if (!/only a getter/.test(error.message)) expect(error, `${name}: ${error}`).toBeInstanceOf(HookeanError);
    expect(world.hash(), name).toBe(before);
  }
}

function boxOf(thing) {
  const points = thing.vertexCount ? range(thing.vertexCount).map((i) => thing.vertex(i)) : [thing.position];
  const room = thing.vertexCount ? 0.01 : (thing.radius ?? 0.3);
  return ['x', 'y', 'z']
    .map((axis) => points.map((point) => point[axis] ?? 0))
    .map((all) => [lowest(all) - room, highest(all) + room]);
}

/** What is made overlapping is moved apart, and the strain of that is energy from outside. */
function removeOverlaps(world): void {
  const boxes = [];
  for (const thing of [world.bodies, world.softBodies, world.cloths ?? [], world.particles, world.ropes].flat()) {
    const box = boxOf(thing);
    if (boxes.some((other) => other.every(([low, high], i) => low <= box[i][1] && high >= box[i][0]))) thing.remove();
    else boxes.push(box);
  }
}

/** No floor, gravity, forces or pins, and everything is on its way to the middle. */
function closedWorld(dimensions: number, seed: number) {
  const world = groundedWorld(dimensions);
  const { add } = meddler(world, seed);
  for (const _ of range(24)) add();
  world.gravity = world.gravity.multiply(0);
  for (const thing of [world.bodies[0], ...world.forces]) thing.remove();
  for (const thing of [...world.ropes, ...(world.cloths ?? [])]) for (const vertex of [0, 4]) thing.unpin(vertex);
  removeOverlaps(world);
  world.explode({ position: [0, 0.9, 0].slice(0, dimensions), impulse: -10, radius: 5, maxSpeed: 2 });
  return world;
}

function massOf(world): number {
  const things = [world.particles, world.bodies, world.ropes, world.cloths ?? [], world.softBodies].flat();
  return things.reduce((sum, { mass }) => sum + mass, 0);
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  campaign(SEEDS, 8)('right and wrong calls in any order leave the world finite (seed %i)', LIMITED, (seed) => {
    const world = crowdedWorld(dimensions, seed);
    const [{ change }, random] = [meddler(world, seed + 1e6), randomFrom(seed)];
    for (const _ of range(30)) {
      change();
      for (const _ of range(5)) blunder(world, random);
      world.step();
      expect(world.energy().total).toSatisfy(Number.isFinite);
    }
  });

  // In seed 390, two light bodies rub for thousands of substeps, which shows any rounding in their warm starts.
  test.each([...SEEDS, 390])('a closed system keeps its momentum, and gains no energy (seed %i)', (seed) => {
    const world = closedWorld(dimensions, seed);
    const momentum = world.momentum();
    const start = world.energy().total;
    const scale = Math.sqrt(2 * start * massOf(world));
    for (const [energy, now] of trace(world, 1, () => [world.energy().total, world.momentum()])) {
      expect(now.distanceTo(momentum) / scale, 'momentum').toBeAtMost(1e-5);
      expect(energy / start, 'energy').toBeAtMost(1.02);
    }
  });
});
