// What every kind of thing has.
import { runInNewContext } from 'node:vm';
import { describe, test } from 'vitest';
import { emptyWorld, FIELDS, KINDS, SPACES, sceneOf, stateOf, worldOfEverything } from '../hard-use/kinds.ts';
import { isReadOnly, membersOf } from '../hard-use/members.ts';
import { thingsOf } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { expectRefusal } from '../support/state.ts';

/** As a classic script or a CommonJS file does it, where JavaScript ignores an assignment that has no setter. */
const assignSloppily = runInNewContext('(handle, name, value) => { handle[name] = value; }');

const idsOf = (world) => thingsOf(world).map(({ kind, id }) => `${kind} ${id}`);

function expectAssignmentsTakenOrRefused(handle, world): void {
  // Anything else on the handle itself would take an assignment without the engine knowing.
  const fields = Object.entries(Object.getOwnPropertyDescriptors(handle)).filter(([, { get }]) => !get);
  expect(fields.map(([name]) => name).filter((name) => name !== 'userData')).toEqual([]);
  const before = stateOf(world);
  for (const [name, { get }] of membersOf(handle)) {
    if (get) expectRefusal(() => assignSloppily(handle, name, Symbol()), 'invalid-argument', name);
  }
  expect(stateOf(world)).toBe(before);
}

test.each(KINDS)('a $name is an instance of the exported class that its kind names', (kind) => {
  const { thing } = sceneOf(kind);
  const classes = Object.keys(kind.space.engine).filter(
    (name) => /^[A-Z][a-z]/.test(name) && thing instanceof kind.space.engine[name],
  );
  const own = thing.kind[0].toUpperCase() + thing.kind.slice(1);
  expect(classes.sort()).toEqual([own, 'Thing', ...(thing.vertexCount ? ['Deformable'] : [])].sort());
});

test.each(KINDS)('a $name refuses an assignment to what is read-only, and nothing changes', (kind) => {
  const { world, thing } = sceneOf(kind);
  expect(['kind', 'id', 'removed'].every((name) => isReadOnly(thing, name))).toBe(true);
  expectAssignmentsTakenOrRefused(thing, world);
});

describe.each(SPACES)('in $name', (space) => {
  test('so do a world and a snapshot', () => {
    const world = emptyWorld(space);
    for (const handle of [world, world.snapshot()]) expectAssignmentsTakenOrRefused(handle, world);
  });

  test('a body that is assigned a shape has that one, in rays and in files', () => {
    const world = emptyWorld(space);
    const body = world.addBody({ shape: { type: 'capsule', radius: 0.3, height: 1.2 } });
    assignSloppily(body, 'shape', { type: 'capsule', radius: 0.3, height: 0.4 });
    for (const each of [world, space.engine.World.fromJSON(JSON.stringify(world))]) {
      expect(each.bodies[0].shape.height).toBe(0.4);
      expect(each.raycast({ origin: space.at(0, 5), direction: space.at(0, -1) }).point.y).toBeNear(1e-6, 0.5);
    }
  });

  test('ids are unique, are not used again, and are the same after a restore and a load', () => {
    const world = worldOfEverything(space);
    const used = thingsOf(world).map(({ id }) => id);
    expect(new Set(used).size).toBe(used.length);
    const last = world.addParticle();
    for (const thing of [last, world.bodies[3], world.particles[1]]) thing.remove();
    const [ids, snapshot] = [idsOf(world), world.snapshot()];
    const loaded = space.engine.World.fromJSON(JSON.stringify(world), { fields: FIELDS });
    expect(idsOf(loaded)).toEqual(ids);
    expectRefusal(() => world.addParticle({ mass: -1 }), 'invalid-argument', 'mass');
    const next = world.addParticle().id;
    world.restore(snapshot);
    expect(idsOf(world)).toEqual(ids);
    expect([next, world.addParticle().id, loaded.addParticle().id]).toEqual(Array(3).fill(last.id + 1));
  });

  test('a file with a repeated id is refused', () => {
    const world = emptyWorld(space);
    for (const _ of [1, 2]) world.addParticle();
    const file = world.toJSON();
    expectRefusal(() => space.engine.World.fromJSON({ ...file, nextId: 2 }), 'invalid-argument', 'nextId is 2');
    file.things[1].id = file.things[0].id;
    expectRefusal(() => space.engine.World.fromJSON(file), 'invalid-argument', 'things[1].id is 1');
  });
});
