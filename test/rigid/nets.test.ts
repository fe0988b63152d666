// Nets, and ragdolls in contact, which the soft joint solver takes.
import fc from 'fast-check';
import { describe, test } from 'vitest';
import { builderFor } from '../islands/scenes.ts';
import { DIMENSIONS, groundedWorld } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, sum, trace } from '../support/motion.ts';
import { LONG_AND_LIMITED } from '../support/tags.ts';

const widestGap = (joints): number => highest(joints.map(({ anchorA, anchorB }) => anchorA.distanceTo(anchorB)));

/** A square of bodies that hangs in the xy plane from its top row, which is joined to the world. */
function hangingNet(dimensions: number, side: number, link: number, options = {}, jointOptions = {}) {
  const world = groundedWorld(dimensions);
  const { body, box, at } = builderFor(world, 0);
  const type = dimensions === 3 ? 'ball' : 'hinge';
  const top = (side + 2) * link;
  const bodies = range(side * side).map((i) =>
    body(box(0.6 * link, 0.4 * link, 0.3 * link), at((i % side) * link, top - Math.floor(i / side) * link), {
      mass: 2,
      ...options,
    }),
  );
  const join = (a, b) => world.addJoint({ type, a, b, anchor: a.position.lerp(b.position, 0.5) });
  const hooks = range(side).map((i) =>
    world.addJoint({ type, b: bodies[i], anchor: at(i * link, top + link / 2), ...jointOptions }),
  );
  for (const [i, a] of bodies.entries()) {
    if ((i + 1) % side) join(a, bodies[i + 1]);
    if (i + side < bodies.length) join(a, bodies[i + side]);
  }
  return { world, bodies, hooks };
}

/** A row of eight capsules with limited joints between them. */
function limp(dimensions: number, size: number, spin: number) {
  const world = groundedWorld(dimensions);
  const { body, at, vector, hinge } = builderFor(world, 0);
  const shape = { type: 'capsule', radius: 0.15 * size, height: 0.6 * size };
  const bones = range(8).map((i) =>
    body(shape, at(0.2 * size * (i & 1), (1 + i) * size), { velocity: vector(spin * size * i) }),
  );
  const joints = range(7).map((i) => {
    const anchor = at(0.1 * size, (1.5 + i) * size);
    if (dimensions === 2 || i & 1) return hinge(bones[i], bones[i + 1], anchor);
    return world.addJoint({ type: 'ball', a: bones[i], b: bones[i + 1], anchor, axis: [0, 1, 0], swing: 0.8 });
  });
  for (const joint of joints) joint.limits = [-0.6, 0.9];
  return { world, bones, joints };
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each([0.03, 0.5, 10])('the hooks of a net with links of %s m bear its weight, and it sleeps', (link) => {
    const { world, bodies, hooks } = hangingNet(dimensions, 10, link);
    run(world, 8 * Math.sqrt(link) + 2);
    expect(sum(hooks.map(({ force }) => force.y))).toBeWithin(0.02, 100 * 2 * g);
    expect(widestGap(world.joints)).toBeAtMost(0.025 * link);
    expect(bodies[0].sleeping).toBe(true);
  });

  test.each([5, 50])('a net holds a body of %i times the mass of the rest', (ratio) => {
    const { world, bodies, hooks } = hangingNet(dimensions, 10, 0.5, { damping: 2 });
    bodies[95].mass = 2 * ratio;
    run(world, 3);
    expect(widestGap(world.joints)).toBeAtMost(0.025);
    expect(sum(hooks.map(({ force }) => force.y))).toBeWithin(0.02, (99 + ratio) * 2 * g);
  });

  test('a net holds a ball of 30 times the mass of a link that is tied to it, and then let fall', () => {
    const { world, bodies, hooks } = hangingNet(dimensions, 10, 0.5, { damping: 2 });
    const { body, ball, at } = builderFor(world, 0);
    const weight = body(ball(0.1), at(2.5, 1), { mass: 60, damping: 2 });
    world.addSpring(bodies[95], weight, { stiffness: 1e4, restLength: 0.7, damping: 500 });
    expect(highest(trace(world, 4, () => widestGap(hooks)))).toBeAtMost(0.025);
    expect(sum(hooks.map(({ force }) => force.y))).toBeWithin(0.02, 260 * g);
  });

  test('a long welded arm on a base that stands on the floor stays straight', () => {
    const world = groundedWorld(dimensions);
    const { body, box, at } = builderFor(world, 0);
    const parts = [
      body(box(2, 0.5, 2), at(0, 0.25), { mass: 60 }),
      ...range(12).map((i) => body(box(0.2, 0.05, 0.05), at(1.1 + 0.2 * i, 0.45), { mass: 1 })),
    ];
    for (const i of range(12)) world.addJoint({ type: 'fixed', a: parts[i], b: parts[i + 1] });
    expect(highest(trace(world, 2, () => Math.abs(parts[12].position.y - 0.45)))).toBeAtMost(0.001);
  });

  test('a net that is stretched further than it can go stays calm', LONG_AND_LIMITED, () => {
    const { world, bodies } = hangingNet(dimensions, 10, 0.5);
    const { at } = builderFor(world, 0);
    Object.assign(bodies[99], { type: 'static', position: at(12, 1) });
    expect(highest(trace(world, 2, () => highest(bodies.map(({ velocity }) => velocity.length()))))).toBeAtMost(30);
  });

  test('hooks break under more than their strength, and not under less', () => {
    const left = [0.7, 3].map((strength) => {
      const { world, hooks } = hangingNet(dimensions, 10, 0.5, {}, { breakForce: strength * 20 * g });
      run(world, 0.5);
      return hooks.filter(({ removed }) => !removed).length;
    });
    expect(left).toEqual([0, 10]);
  });

  test(
    'a net that is struck gains no energy, and one that is torn apart by an edit comes together again',
    LONG_AND_LIMITED,
    () => {
      const { world, bodies } = hangingNet(dimensions, 10, 0.5);
      const { vector } = builderFor(world, 0);
      bodies[94].velocity = vector(20, 5, 8);
      const start = world.energy().total;
      expect(highest(trace(world, 2, () => world.energy().total))).toBeAtMost(start);
      // A rigid grid in the plane could come back with a cell inside out.
      bodies[54].position = bodies[54].position.add(vector(dimensions === 3 ? 30 : 0.3));
      expect(highest(trace(world, 3, () => highest(bodies.map(({ velocity }) => velocity.length()))))).toBeAtMost(30);
      expect(widestGap(world.joints)).toBeAtMost(0.02);
    },
  );

  test('a ragdoll of any size falls, and keeps its joints and its limits', () => {
    const property = fc.property(fc.constantFrom(0.05, 0.3, 2), fc.integer({ min: -10, max: 10 }), (size, spin) => {
      const { world, bones, joints } = limp(dimensions, size, spin / 10);
      const start = world.energy().total;
      const states = trace(world, 3 + 14 * Math.sqrt(size), () => [widestGap(joints), world.energy().total]);
      expect(highest(states.map(([gap]) => gap))).toBeAtMost(0.1 * size);
      expect(highest(states.map(([, energy]) => energy))).toBeAtMost(1.002 * start);
      for (const { angle } of joints) expect(angle).toBeNear(0.76, 0.15);
      expect(widestGap(joints)).toBeAtMost(0.01 * size);
      expect(highest(bones.map(({ velocity }) => velocity.length()))).toBeAtMost(0.01 * Math.sqrt(g * size));
    });
    fc.assert(property, { seed: 15, numRuns: 8, endOnFailure: true });
  });

  test('the motor of a ragdoll that lies on the floor turns its joint at the speed asked for', () => {
    const { world, joints } = limp(dimensions, 0.3, 0.5);
    run(world, 3);
    const start = joints[5].angle;
    Object.assign(joints[5], { limits: null, motor: { speed: 0.5 } });
    run(world, 1);
    expect(joints[5].angle - start).toBeWithin(0.03, 0.5);
  });
});
