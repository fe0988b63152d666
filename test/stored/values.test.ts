import { BoxGeometry, Mesh } from 'three';
import { describe, test } from 'vitest';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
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

  test('userData keeps its plain data, and leaves out the rest', () => {
    const shared = { red: 1 };
    const userData = {
      name: 'crate',
      skin: [shared, shared],
      mesh: new Mesh(new BoxGeometry()),
      hit() {},
      big: 1n,
      list: [new Date(), 2],
    };
    expect(keptOf(userData)).toEqual({ name: 'crate', skin: [shared, shared], list: [null, 2] });
    expect(keptOf(userData.mesh)).toBeUndefined();
    expect(keptOf(new World())).toBeUndefined();
  });

  test('userData leaves out what leads round in a circle, however much that is', () => {
    const players = range(50).map((id) => ({ id }));
    for (const player of players) Object.assign(player, { friends: players, self: player, stats: { hp: 3 } });
    expect(keptOf(players[7])).toEqual({ id: 7, stats: { hp: 3 } });
    const chain = range(100_000).reduce((next) => ({ next }), null);
    expect(keptOf({ id: 1, chain })).toEqual({ id: 1 });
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
