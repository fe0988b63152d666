import fc from 'fast-check';
import { Quat, Vec2, Vec3 } from 'hookean';
import { BoxGeometry, Mesh } from 'three';
import { describe, test } from 'vitest';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import { FIELDS, packageOf, reloaded } from './support.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World, field } = packageOf(dimensions);
  const at = (x, y = 0) => [x, y, 0].slice(0, dimensions);

  function keptOf(userData) {
    const world = new World();
    world.addParticle({ userData });
    return reloaded(world).particles[0].userData;
  }

  test('Infinity and −0 survive, and so do strings that look like them', () => {
    const world = new World();
    world.addEmitter({ damping: -0, lifetime: Infinity, surface: 'Infinity' }).burst(1);
    const [emitter] = reloaded(world).emitters;
    expect([emitter.damping, emitter.lifetime, emitter.lifetimes[0], emitter.surface]).toEqual([
      -0,
      Infinity,
      Infinity,
      'Infinity',
    ]);
    const odd = [-0, '-0', "'-0", -Infinity, NaN, 'NaN', null, false, ''];
    expect(keptOf(odd)).toEqual(odd);
  });

  test('userData comes back as it was, with its vectors, dates, collections and typed arrays', () => {
    const userData = {
      name: 'crate',
      spawn: [new Vec3(1, -0, 3), new Vec2(4, 5), new Quat(0, 0, 2, 1)],
      dates: [new Date(2027, 0, 1), new Date(Number.NaN)],
      loot: new Map([
        [{ id: 1 }, new Set(['gold', 'NaN', Number.NaN])],
        [2n ** 70n, undefined],
      ]),
      arrays: [Float32Array.of(0.1, Infinity), Int16Array.of(-3), BigUint64Array.of(7n), Uint8Array.of(1, 2).buffer],
      view: new DataView(Uint8Array.of(1, 2, 3).buffer, 1),
      pattern: /a\/b/gi,
      lookalikes: [{ $type: 'Date', value: 0 }, { $type: { $type: 1 } }, JSON.parse('{ "__proto__": 1 }')],
    };
    const kept = keptOf(userData);
    expect(kept).toStrictEqual(userData);
    expect([kept.spawn[0] instanceof Vec3, kept.view.getUint8(0), kept.view.byteLength]).toEqual([true, 2, 2]);
    for (const value of Object.values(userData)) expect(keptOf(value)).toStrictEqual(value);
  });

  test('any data at all comes back as it was', LONG, () => {
    const all = { withBigInt: true, withDate: true, withMap: true, withSet: true, withTypedArray: true };
    const key = fc.constantFrom('$type', 'value', 'a', 'NaN');
    fc.assert(
      fc.property(fc.anything({ ...all, key }), (value) => void expect(keptOf([value])).toEqual([value])),
      { seed: 1, numRuns: 150 },
    );
  });

  test('userData leaves out functions and live objects', () => {
    const mesh = new Mesh(new BoxGeometry());
    const userData = { mesh, hit() {}, list: [mesh, 2], byName: new Map(Object.entries({ mesh, hp: 3 })) };
    expect(keptOf(userData)).toStrictEqual({ list: [null, 2], byName: new Map([['hp', 3]]) });
    expect([keptOf(mesh), keptOf(new World()), keptOf(new World().addParticle())]).toEqual(Array(3).fill(undefined));
  });

  test('an object that is reached twice, round a circle or from two things, comes back as one', () => {
    const world = new World();
    const players = range(50).map((id) => ({ id, seen: new Set() }));
    for (const player of players) {
      Object.assign(player, { friends: players }).seen.add(player);
      world.addParticle({ userData: player });
    }
    const kept = reloaded(world).particles.map(({ userData }) => userData);
    expect(kept.every((player, i) => player.id === i && kept[0].friends[i] === player && player.seen.has(player))).toBe(
      true,
    );
  });

  test('a linked list of any length comes back whole', LONG, () => {
    let length = 0;
    for (let link = keptOf(range(100_000).reduce((next) => ({ next }), null)); link; link = link.next) length++;
    expect(length).toBe(100_000);
  });

  test.each([
    [{ $type: 'Mesh', value: 1 }, "userData.$type is 'Mesh'"],
    [{ $type: 'Vec3', value: [1] }, 'userData.value is [1]'],
    [{ list: [{ $type: 'Shared', value: 0 }] }, 'userData.list[0].value is 0'],
    [{ $type: 'Map', value: [[1]] }, 'userData.value[0] is [1]'],
    [{ $type: 'Uint8Array', value: 1e9 }, 'userData.value is 1000000000'],
  ])('a damaged tag in userData is refused by its place: %j', (userData, named) => {
    const world = new World();
    world.addParticle();
    const file = world.toJSON();
    file.things[0].userData = userData;
    expectRefusal(() => World.fromJSON(file), 'invalid-argument', `things[0].${named}`);
  });

  test('a loaded world shares nothing with its data, and a shared shape is stored once and shared again', () => {
    const world = new World();
    const { shape } = world.addBody({ shape: { type: 'capsule', radius: 1, height: 1 }, userData: { n: 1 } });
    world.addBody({ shape });
    const file = world.toJSON();
    const [a, b] = World.fromJSON(file).bodies;
    a.userData.n = 2;
    expect([file.shapes.length, file.things[0].userData.n, a.shape === b.shape]).toEqual([1, 1, true]);
  });

  test('a field is stored by its name, and its function is given again', () => {
    const world = new World({ gravity: at(0) });
    world.addParticle();
    world.addForce(field(() => at(0), { name: 'gale' }));
    const text = JSON.stringify(world);
    expectRefusal(
      () => World.fromJSON(text),
      'invalid-argument',
      "things[1].name is 'gale', but that field needs its function: World.fromJSON(data, { fields: { 'gale': callback } })",
    );
    expectRefusal(
      () => World.fromJSON(text.replace('gale', 'toString'), { fields: {} }),
      'invalid-argument',
      'needs its function',
    );
    const loaded = World.fromJSON(text, { fields: FIELDS });
    for (const _ of range(60)) loaded.step();
    expect(loaded.particles[0].velocity.x).toBeNear(1e-9, 0.5);
  });

  test('a field with no name cannot be saved, and the world is left as it was', () => {
    const world = new World();
    world.addForce(field(() => at(0)));
    const hash = world.hash();
    expectRefusal(() => JSON.stringify(world), 'invalid-argument', 'field(callback, { name:');
    expect(world.hash()).toBe(hash);
  });

  test('a field cannot save the world in the middle of a step', () => {
    const world = new World();
    world.addParticle();
    world.addForce(field(() => world.toJSON(), { name: 'spy' }));
    expectRefusal(() => world.step(), 'busy', 'toJSON');
  });
});
