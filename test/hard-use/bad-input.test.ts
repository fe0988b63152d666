// Every option, property and method of every kind. The messages' wording is tested beside each feature.
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { run } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
import {
  type Any,
  DEFORMABLES,
  emptyWorld,
  KINDS,
  type Kind,
  kindsThatAre,
  SPACES,
  sceneOf,
  stateOf,
} from './kinds.ts';
import { membersOf, optionsOf, propertiesOf } from './members.ts';

const TAKE_INFINITY: string[] = ['breakForce', 'breakTorque', 'tearStrain', 'lifetime', 'maxDistance'];
const TAKE_NULL: string[] = [
  'surface',
  'limits',
  'swing',
  'motor',
  'within',
  'a',
  'b',
  'localCenterOfMass',
  'inertia',
  'oneWay',
];
const TAKE_TEXT: string[] = ['surface', 'name'];
const POSITIVE: string[] = ['mass', 'timeStep', 'segments', 'cells', 'resolution', 'capacity', 'lifetime', 'cellSize'];

function badValuesOf(name: string, { at }: Kind['space']): unknown[] {
  return [
    ...[Number.NaN, -Infinity, 1n, at(0, Number.NaN), at(Infinity)],
    ...(TAKE_INFINITY.includes(name) ? [] : [Infinity]),
    ...(TAKE_NULL.includes(name) ? [] : [null]),
    ...(TAKE_TEXT.includes(name) ? [] : ['1']),
    ...(POSITIVE.includes(name) ? [0, -1] : []),
  ].filter((value) => !(name === 'limits' && Array.isArray(value) && value[0] === Infinity));
}

/** Makes bad calls on one scene, and checks that it is as a twin that never saw them, and then runs as that does. */
function expectNoTrace(kind: Kind, abuse: (scene: ReturnType<typeof sceneOf>) => void): void {
  const [abused, twin] = [sceneOf(kind), sceneOf(kind)];
  for (const { world } of [abused, twin]) run(world, 0.2);
  abuse(abused);
  expect(stateOf(abused.world)).toBe(stateOf(twin.world));
  for (const { world } of [abused, twin]) run(world, 0.1);
  expect(stateOf(abused.world)).toBe(stateOf(twin.world));
}

function expectOptionsChecked(call: (options: object) => unknown, space: Kind['space']): void {
  for (const option of optionsOf(call)) {
    for (const value of badValuesOf(option, space)) {
      expectRefusal(() => call({ [option]: value }), 'invalid-argument', option);
    }
  }
}

function expectPropertiesChecked(handle: Any, space: Kind['space']): void {
  for (const property of propertiesOf(handle)) {
    for (const value of badValuesOf(property, space)) {
      expectRefusal(() => Object.assign(handle, { [property]: value }), 'invalid-argument', property);
    }
  }
}

test.each(KINDS)('a $name refuses bad options, properties and arguments by name, and nothing changes', (kind) => {
  expectNoTrace(kind, ({ add, thing }) => {
    expectOptionsChecked(add, kind.space);
    expectPropertiesChecked(thing, kind.space);
    for (const [name, { value: method }] of membersOf(thing)) {
      if (!method?.length) continue;
      for (const value of [undefined, ...badValuesOf(name, kind.space)]) {
        expectRefusal(() => thing[name](value, value), 'invalid-argument', name);
      }
    }
  });
});

test.each(kindsThatAre('liquid'))(
  'a $name refuses bad options of fill and of its material, and nothing changes',
  (kind) => {
    expectNoTrace(kind, ({ add, thing }) => {
      expectOptionsChecked((options) => thing.fill({ shape: kind.space.ball(1), ...options }), kind.space);
      expectOptionsChecked((material) => add({ material }), kind.space);
      expectRefusal(() => thing.fill({ shape: { type: 'plane' } }), 'invalid-argument', 'shape');
      for (const [named, options] of Object.entries({
        'material.density': { material: { density: 0 } },
        'material.viscosity': { material: { viscosity: -1 } },
        honey: { material: 'treacle' },
        'open[1]': { open: ['left', kind.space.dimensions === 3 ? 'up' : 'front'] },
        'bounds.max': { bounds: { min: kind.space.at(), max: kind.space.at(1, 0, 1) } },
        cellSize: { cellSize: 1 },
      })) {
        expectRefusal(() => add(options), 'invalid-argument', named);
      }
    });
  },
);

test.each(DEFORMABLES)('a $name refuses a vertex that it lacks, and a holder from another world', (kind) => {
  expectNoTrace(kind, ({ world, add, thing }) => {
    const methods = ['vertex', 'pin', 'unpin', 'isHeld', 'moveVertex', 'attach', 'cut'].filter((name) => name in thing);
    for (const vertex of [-1, 0.5, thing.vertexCount]) {
      expectRefusal(() => add({ pins: [0, vertex] }), 'invalid-argument', 'pins[1]');
      for (const name of methods) {
        const second = name === 'attach' ? world.bodies[0] : kind.space.at();
        expectRefusal(() => thing[name](vertex, second), 'invalid-argument', `${name}: vertex`);
      }
    }
    expectRefusal(() => thing.attach(0, emptyWorld(kind.space).addParticle()), 'invalid-argument', 'another world');
  });
});

test.each(KINDS)(
  'a $name of another world, or that has been removed, is refused wherever a handle is taken',
  (kind) => {
    const { at, engine } = kind.space;
    const { world, thing, add } = sceneOf(kind);
    const [floor] = world.bodies;
    const rope = world.addRope({ from: at(2, 1), to: at(3, 1) });
    const gone = add();
    gone.remove();
    const before = stateOf(world);
    const calls = {
      'addSpring: b': (other) => world.addSpring(floor, other),
      'addRod: a': (other) => world.addRod(other, floor),
      'addJoint: b': (other) => world.addJoint({ type: 'fixed', b: other }),
      'on[0]': (other) => world.addForce(engine.drag(), { on: [other] }),
      'ignore[0]': (other) => world.raycast({ origin: at(), direction: at(1), ignore: [other] }),
      'attach: to': (other) => rope.attach(0, other),
    };
    const stranger = sceneOf(kind).thing;
    const isBody = 'shape' in thing;
    const isEnd = isBody || 'pinned' in thing;
    const isTarget = !/link|force|source/.test(kind.role);
    const suits = { 'addJoint: b': isBody, 'on[0]': isTarget, 'ignore[0]': isTarget };
    for (const [named, call] of Object.entries(calls)) {
      expectRefusal(() => call(stranger), 'invalid-argument', named);
      expectRefusal(() => call(gone), (suits[named] ?? isEnd) ? 'removed' : 'invalid-argument', named);
    }
    expect(stateOf(world)).toBe(before);
  },
);

describe.each(SPACES)('a $name world', (space) => {
  const { at, ball } = space;
  const kind = KINDS.find(({ name }) => name === `${space.name} box`) as Kind;

  test.each<[string, (world: Any, options: object) => unknown]>([
    ['World', (_, options) => emptyWorld(space, options)],
    ['raycast', (world, options) => world.raycast({ origin: at(0, 1), direction: at(0, -1), ...options })],
    ['shapecast', (world, options) => world.shapecast({ shape: ball(1), direction: at(0, -1), ...options })],
    ['overlap', (world, options) => world.overlap({ shape: ball(1), ...options })],
    ['closestPoint', (world, options) => world.closestPoint({ point: at(0, 1), ...options })],
    ['explode', (world, options) => world.explode({ impulse: 1, radius: 1, ...options })],
    ['setContact', (world, options) => world.setContact('a', 'b', options)],
    ['addForce', (world, options) => world.addForce(space.engine.drag(), options)],
  ])('refuses bad options of %s by name, and nothing changes', (_name, call) => {
    expectNoTrace(kind, ({ world }) => expectOptionsChecked((options) => call(world, options), space));
  });

  test('refuses bad settings, frames and snapshots by name, and nothing changes', () => {
    expectNoTrace(kind, ({ world }) => {
      expectPropertiesChecked(world, space);
      for (const value of [-1, ...badValuesOf('', space), emptyWorld(space).snapshot()]) {
        for (const call of ['advance', 'snapshot', 'restore', 'on']) {
          expectRefusal(() => world[call](value, value), 'invalid-argument', call);
        }
      }
    });
  });
});
