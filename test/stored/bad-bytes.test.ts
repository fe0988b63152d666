import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { HookeanError } from 'hookean';
import { describe, test } from 'vitest';
import { checksumOf, seal } from '../../src/stored/bytes.ts';
import { writeValue } from '../../src/stored/values.ts';
import { WordReader, WordWriter } from '../../src/stored/words.ts';
import { randomFrom } from '../mesh/support.ts';
import { DIMENSIONS, groundedWorld } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
import { oneOfEverything } from './everything.ts';
import { differences, FIELDS, fixture, packageOf, reloaded } from './support.ts';
import { expectSameFuture } from './twins.ts';

// The places of the header's words.
const [VERSION, BUILD, CODE_COUNT] = [2, 4, 6];

/** A copy with another word in its header, and the checksum to match. */
function withHeader(bytes: Uint8Array, place: number, change: (word: number) => number): Uint8Array {
  const words = new Int32Array(bytes.slice().buffer);
  words[place] = change(words[place]);
  words[1] = checksumOf(words);
  return new Uint8Array(words.buffer);
}

function written(write: (writer: WordWriter) => void): Uint8Array {
  const writer = new WordWriter(0);
  write(writer);
  return seal(writer);
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World } = packageOf(dimensions);
  const open = (bytes) => World.fromBytes(bytes, { fields: FIELDS });
  const refuses = (bytes, named) => expectRefusal(() => open(bytes), 'invalid-argument', named);

  function small() {
    const world = groundedWorld(dimensions);
    world.addParticle({ position: [0.123456, 1, 0].slice(0, dimensions), userData: 'a' });
    world.step();
    return world;
  }

  test('bytes open from any view or buffer, and are not changed or kept', () => {
    const world = small();
    const bytes = world.toBytes();
    const padded = new Uint8Array(bytes.length + 8);
    padded.set(bytes, 3);
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    const views = [padded.subarray(3, -5), new DataView(padded.buffer, 3, bytes.length), Buffer.from(bytes), shared];
    const foreign = runInNewContext('Uint8Array.from(bytes).buffer', { bytes });
    const worlds = [...views, bytes.buffer, shared.buffer, foreign].map(open);
    expect(padded.subarray(3, -5)).toEqual(world.toBytes());
    for (const array of [bytes, padded, shared]) array.fill(0);
    expectSameFuture([world, ...worlds], 3);
  });

  test('bytes that are cut anywhere, run on, or have any bit flipped are refused', () => {
    const bytes = small().toBytes();
    for (const length of range(bytes.length)) refuses(bytes.subarray(0, length), 'fromBytes: bytes are cut short');
    refuses(Uint8Array.of(...bytes, 0), 'fromBytes: bytes run on');
    for (const at of range(bytes.length)) refuses(bytes.with(at, bytes[at] ^ (1 << (at % 8))), 'fromBytes: ');
  });

  test('what is not bytes of this space and version is refused by name', () => {
    const text = JSON.stringify(small());
    for (const value of [text, new TextEncoder().encode(text), Buffer.from(`\ufeff ${text}`)])
      refuses(value, 'World.fromJSON');
    for (const value of [undefined, null, 7, {}, [...small().toBytes()], small().snapshot()])
      refuses(value, 'must be a Uint8Array');
    refuses(new Uint8Array(100), 'are not from world.toBytes()');
    refuses(groundedWorld(5 - dimensions).toBytes(), `fromBytes: dimensions is ${5 - dimensions}`);
    refuses(
      withHeader(small().toBytes(), VERSION, () => 99),
      'fromBytes: version is 99, but this release reads up to',
    );
    refuses(
      withHeader(small().toBytes(), VERSION, () => 0),
      'fromBytes: version is 0',
    );
    const sent = small().toBytes();
    structuredClone(sent, { transfer: [sent.buffer] });
    refuses(sent, 'cut short');
    expectRefusal(() => World.fromBytes(small().toBytes(), { field: {} }), 'invalid-argument', 'fromBytes: ');
    expectRefusal(() => World.fromJSON(small().toBytes()), 'invalid-argument', 'World.fromBytes');
  });

  test('counts that promise more than the bytes hold are refused before anything is allocated for them', () => {
    const vast = (writer) => {
      writer.bytes(new TextEncoder().encode('2e-5'));
      for (const count of [1, 2 ** 28]) writer.count(count);
    };
    refuses(written(vast), 'damaged: The codes end too soon');
    refuses(
      written((writer) => writer.count(2 ** 31 - 1)),
      'damaged',
    );
    refuses(
      written((writer) => writeValue(writer, small().toJSON(), dimensions)),
      'damaged',
    );
    for (const count of [-1, 0, 40])
      refuses(
        withHeader(small().toBytes(), CODE_COUNT, () => count),
        'damaged',
      );
    const { arrayBuffers } = process.memoryUsage();
    expect(open(withHeader(small().toBytes(), CODE_COUNT, () => 2 ** 31 - 1)).hash()).toBe(small().hash());
    expect(process.memoryUsage().arrayBuffers - arrayBuffers).toBeLessThan(2e7);
  });

  test('edited bytes whose checksum has been put right open, or get a named error', () => {
    const bytes = small().toBytes();
    const random = randomFrom(dimensions);
    let refusals = 0;
    for (const _ of range(150)) {
      try {
        open(
          withHeader(bytes, 5 + Math.floor(random() * (bytes.length / 4 - 5)), (word) => word ^ (1 << (32 * random()))),
        );
      } catch (error) {
        expect(error).toBeInstanceOf(HookeanError);
        refusals++;
      }
    }
    expect(refusals).toBeGreaterThan(50);
  });

  test('a field needs its name and its function, and cannot take bytes', () => {
    expectRefusal(
      () => World.fromBytes(oneOfEverything(dimensions).toBytes()),
      'invalid-argument',
      'World.fromBytes(data',
    );
    const world = small();
    world.addForce(packageOf(dimensions).field(() => world.toBytes()));
    expectRefusal(() => world.toBytes(), 'invalid-argument', 'toBytes: a field has no name');
    expectRefusal(() => world.step(), 'busy', 'toBytes');
  });

  test('another build opens them just as it opens JSON', () => {
    const world = oneOfEverything(dimensions);
    // Bytes keep heights as f32.
    world.bodies.find(({ shape }) => shape.heights)?.remove();
    const worlds = [reloaded(world), open(withHeader(world.toBytes(), BUILD, (build) => ~build))];
    expect(JSON.stringify(worlds[1])).toBe(JSON.stringify(worlds[0]));
    expectSameFuture(worlds, 10);
  });

  // These bytes hold the JSON fixture. They are never written again, and every release must open them.
  test('bytes with an earlier stored form go through the migrations', () => {
    const bytes = readFileSync(new URL(`fixtures/version-1-${dimensions}d.bin`, import.meta.url));
    const worlds = [World.fromJSON(fixture(dimensions), { fields: FIELDS }), open(bytes)];
    expect(differences(...worlds)).toEqual([]);
    expectSameFuture(worlds, 10);
  });
});

test('any words come back as they were written, whatever predicts them', () => {
  const random = randomFrom(1);
  const below = (most) => Math.floor(random() * most);
  for (const _ of range(60)) {
    const words = new Int32Array(below(3000));
    for (const i of range(words.length)) {
      const earlier = words[i - 1 - below(2 ** below(10))] ?? 0;
      words[i] = [0, words[i - 1] ?? 0, earlier, earlier + below(2 ** 22) - 2 ** 21, below(2 ** 32), 2 ** 31][
        below(i % 500 < 100 ? 1 : 6)
      ];
    }
    const cuts = [0, ...range(8).map(() => below(words.length)), words.length].sort((a, b) => a - b);
    const parts = range(9).map((i) => [cuts[i], cuts[i + 1] - cuts[i], 1 + below(2 ** below(12))]);
    const writer = new WordWriter(0);
    for (const part of parts) writer.write(words, ...part);
    const reader = new WordReader(writer.codes, writer.literals);
    for (const [, length, distance] of parts) reader.read(length, distance);
    expect(reader.history.slice(1, reader.position).join()).toBe(words.join());
  }
});
