// The user's code goes wrong in the middle of a step or after it, or the numbers run away.
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { highest, range, run } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
import { LIMITED } from '../support/tags.ts';
import {
  type Any,
  emptyWorld,
  isAllFinite,
  KINDS,
  type Kind,
  kindsThatAre,
  moversOf,
  pointsOf,
  SPACES,
  sceneOf,
  worldOfEverything,
} from './kinds.ts';
import { propertiesOf } from './members.ts';

const error = new Error('from the user');

function fail(): never {
  throw error;
}

/** A scene that is landing, with a field that gives `fault()` part way through the next step for as long as there is one. */
function sabotage(kind: Kind) {
  const { engine, at } = kind.space;
  const scene: Any = sceneOf(kind);
  // Scenery gives a field nothing to be asked about.
  scene.world.addParticle({ position: at(5, 5) });
  const field = engine.field((_position, _velocity, time) => (time > 0.305 && scene.fault ? scene.fault() : at()));
  scene.world.addForce(field);
  run(scene.world, 0.3);
  return scene;
}

function pointsIn({ world }: Any, { space }: Kind): Any[] {
  return moversOf(world).flatMap((thing) => pointsOf(thing, space));
}

describe.each(KINDS)('with a $name, a field', (kind) => {
  const { at } = kind.space;

  test('that throws or returns NaN has the step undone, and the world goes on as if it had not', () => {
    const [scene, twin] = [sabotage(kind), sabotage(kind)];
    const { world } = scene;
    scene.fault = fail;
    expect(() => world.step()).toThrow(error);
    for (const value of [at(Number.NaN), at(0, Infinity), undefined]) {
      scene.fault = () => value;
      expectRefusal(() => world.advance(1 / 60), 'invalid-argument', 'field');
    }
    expect(world.hash()).toBe(twin.world.hash());
    scene.fault = undefined;
    for (const each of [scene, twin]) run(each.world, 0.1);
    const expected = pointsIn(twin, kind);
    expect(highest(pointsIn(scene, kind).map((point, i) => point.distanceTo(expected[i])))).toBeAtMost(0.001);
  });

  test('that adds, changes or removes one is refused', () => {
    const scene = sabotage(kind);
    const { world, thing, add } = scene;
    const before = world.hash();
    const writes = propertiesOf(thing).map((name) => ({ [name]: thing[name] }));
    for (const fault of [add, () => thing.remove(), ...writes.map((write) => () => Object.assign(thing, write))]) {
      scene.fault = fault;
      expectRefusal(() => world.step(), 'busy', 'middle of a step');
    }
    expect([world.hash(), thing.removed]).toEqual([before, false]);
  });
});

describe.each(SPACES)('in a $name world of everything', (space) => {
  const { at, engine } = space;

  test('a listener that throws costs no step and no other listener its events', () => {
    const [faulty, plain] = [true, false].map((throws) => {
      const world = worldOfEverything(space);
      let [events, errors] = [0, 0];
      for (const name of ['contact', 'separate']) {
        if (throws) world.on(name, fail);
        world.on(name, () => events++);
      }
      for (const _ of range(30)) {
        const before = events;
        try {
          world.step();
        } catch (thrown) {
          expect(thrown).toBe(error);
          errors++;
        }
        if (!throws && events > before) errors++;
      }
      return { hash: world.hash(), events, errors };
    });
    expect(plain.errors).toBeAtLeast(1);
    expect(faulty).toEqual(plain);
  });

  test('a field that steps, queries, saves or restores is refused', () => {
    const world = worldOfEverything(space);
    const snapshot = world.snapshot();
    const calls = {
      step: [],
      advance: [1],
      snapshot: [],
      restore: [snapshot],
      toJSON: [],
      energy: [],
      explode: [{ impulse: 1, radius: 1 }],
      raycast: [{ origin: at(), direction: at(1) }],
      shapecast: [{ shape: space.ball(1), direction: at(1) }],
      overlap: [{ shape: space.ball(1) }],
      closestPoint: [{ point: at() }],
    };
    const before = world.hash();
    for (const [call, given] of Object.entries(calls)) {
      const force = world.addForce(engine.field(() => world[call](...given)));
      expectRefusal(() => world.step(), 'busy', call);
      force.remove();
    }
    expect(world.hash()).toBe(before);
  });

  test('Euler’s method run until it overflows says so, and leaves a finite world that carries on', LIMITED, () => {
    const world = worldOfEverything(space);
    // A link on a body keeps the world to Verlet's method.
    for (const link of [...world.springs, ...world.rods]) if (link.a.shape) link.remove();
    Object.assign(world, { integrator: 'euler', substeps: 1 });
    const [pivot, bob] = [0, 2].map((x) => world.addParticle({ position: at(x, 50), pinned: x === 0, mask: 0 }));
    world.addSpring(pivot, bob, { stiffness: 1e12, restLength: 1 });
    expectRefusal(() => run(world, 10), 'diverged', 'euler');
    expect(isAllFinite(world, space)).toBe(true);
    bob.remove();
    Object.assign(world, { integrator: 'verlet', substeps: undefined });
    run(world, 0.2);
    expect(isAllFinite(world, space)).toBe(true);
  });
});

test.each(kindsThatAre('matter', 'emitter', 'liquid'))(
  'a $name under 10⁵⁰ N stays finite, or has the step undone',
  (kind) => {
    const { at, engine } = kind.space;
    const world = emptyWorld(kind.space);
    kind.prepare(world, 0, 0)();
    const force = world.addForce(engine.field(({ x }) => at(x > 0 ? -1e50 : 1e50, 1e50)));
    for (const _ of range(3)) {
      const before = world.hash();
      try {
        world.step();
      } catch ({ code }) {
        expect([code, world.hash()]).toEqual(['diverged', before]);
      }
      expect(isAllFinite(world, kind.space)).toBe(true);
    }
    force.remove();
    world.step();
    expect(isAllFinite(world, kind.space)).toBe(true);
  },
);
