import { HookeanError } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import { FIELDS, fixture, packageOf } from './support.ts';

const MUTATIONS = Number(process.env.HOOKEAN_MUTATIONS ?? 500);
const ODD_VALUES = [
  undefined,
  null,
  true,
  false,
  0,
  1,
  2,
  -1,
  0.5,
  7,
  1e-300,
  1e-9,
  700,
  1e9,
  1e14,
  1e40,
  1e300,
  'NaN',
  'Infinity',
  '',
  'x',
  '__proto__',
  'constructor',
  [],
  [0],
  [[]],
  {},
  { length: 1e9 },
  { toString: 1, valueOf: 1 },
];

/** Each value as its holder and key. Of a long list it takes only a few. */
function slotsOf(holder, path = '') {
  const keys = Object.keys(holder).slice(0, typeof holder[0] === 'number' ? 2 : Infinity);
  return keys.flatMap((key) => [
    { holder, key, path: `${path}.${key}` },
    ...(typeof holder[key] === 'object' && holder[key] ? slotsOf(holder[key], `${path}.${key}`) : []),
  ]);
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const text = fixture(dimensions);
  const load = (data) => packageOf(dimensions).World.fromJSON(data, { fields: FIELDS });
  const placeOf = (name) => JSON.parse(text).things.findIndex(({ userData }) => userData === name);

  function edited(edit) {
    const file = JSON.parse(text);
    edit(file);
    return () => load(file);
  }

  test('what is not a whole stored world of this kind is refused with the cause', () => {
    expectRefusal(() => load(text.slice(0, 3000)), 'invalid-argument', 'cut short');
    expectRefusal(() => load(''), 'invalid-argument', 'cut short');
    expectRefusal(() => load(null), 'invalid-argument', 'data is null');
    expectRefusal(() => load({ name: 'package' }), 'invalid-argument', 'format is undefined');
    expectRefusal(
      () => load({ format: 'hookean', version: 3 }),
      'invalid-argument',
      'version is 3, but this release reads up to 2',
    );
    expectRefusal(
      () => load(fixture(5 - dimensions)),
      'invalid-argument',
      dimensions === 3 ? "'hookean/2d'" : "'hookean'",
    );
    expectRefusal(() => load(`${'['.repeat(1e5)}${']'.repeat(1e5)}`), 'invalid-argument', 'levels deep');
  });

  test.each([
    ['crate', { mass: -1 }, 'mass is -1, but it must not be negative'],
    ['crate', { mass: 0 }, 'mass is 0'],
    ['crate', { friction: '0,5' }, "friction is '0,5', but it must be a finite number"],
    ['crate', { friction: undefined }, 'friction is undefined, but it is required'],
    ['crate', { colour: 'red' }, "colour is 'red', but the format has no such key"],
    ['crate', { shape: 99 }, 'shape is 99'],
    ['crate', { kind: 'toString' }, "kind is 'toString'"],
    ['rod', { b: 999 }, 'b is 999'],
    ['axle', { motor: { speed: 'fast' } }, "motor.speed is 'fast'"],
    ['rope', { segments: 5 }, 'positions.length'],
    ['rope', { tears: [0, 2] }, 'tears[0] is 0'],
    ['rope', { holds: [{ vertex: 9 }] }, 'holds[0].vertex is 9'],
    ['sparks', { births: [] }, 'births.length is 0, but it must be 5'],
  ])('an edit of the %s to %j is refused with its place', (name, change, message) => {
    const place = placeOf(name);
    expectRefusal(
      edited(({ things }) => Object.assign(things[place], change)),
      'invalid-argument',
      `fromJSON: things[${place}].${message}`,
    );
  });

  test('the rest of the file has places too', () => {
    expectRefusal(
      edited(({ settings }) => Object.assign(settings, { timeStep: 0 })),
      'invalid-argument',
      'settings.timeStep is 0',
    );
    expectRefusal(
      edited(({ contacts }) => Object.assign(contacts[0], { friction: -1 })),
      'invalid-argument',
      'contacts[0].friction',
    );
    expectRefusal(
      edited(({ shapes }) => shapes.push({ type: 'compound', parts: [{ shape: shapes.length }] })),
      'invalid-argument',
      'parts[0].shape',
    );
  });

  test('a few lines cannot ask for a vast amount of memory', LONG, () => {
    const nest = ({ shapes }) => {
      const tenOf = (shape) => shapes.push({ type: 'compound', parts: range(10).map(() => ({ shape })) }) - 1;
      const thousand = tenOf(tenOf(tenOf(1)));
      for (const _ of range(5000)) tenOf(thousand);
    };
    expectRefusal(edited(nest), 'limit', 'nested parts');
    if (dimensions === 2) return;
    expectRefusal(
      edited(({ things }) => Object.assign(things[placeOf('flag')].grid, { columns: 700, rows: 700 })),
      'invalid-argument',
      'positions.length is 27',
    );
  });

  test('__proto__ is a key like any other', () => {
    const planted = '"__proto__":{"polluted":true},';
    for (const key of ['"kind"', '"gravity"', '"surfaces"', '"format"']) {
      expectRefusal(() => load(text.replace(key, planted + key)), 'invalid-argument', '__proto__');
    }
    const { userData } = load(text.replace('"tags"', `${planted}"tags"`)).particles[2];
    expect([Object.keys(userData), userData.polluted, {}.polluted]).toEqual([
      ['name', '__proto__', 'tags'],
      undefined,
      undefined,
    ]);
  });

  test('any one change gives a HookeanError, or a world that steps and saves', LONG, () => {
    const random = randomFrom(Number(process.env.HOOKEAN_SEED ?? 1));
    const pick = (items) => items[Math.floor(random() * items.length)];
    const faults = [];
    let refused = 0;
    for (const _ of range(MUTATIONS)) {
      const file = JSON.parse(text);
      const { holder, key, path } = pick(slotsOf(file));
      const value = pick(ODD_VALUES);
      holder[key] = value;
      let world = null;
      try {
        world = load(file);
        world.step();
        world.toJSON();
      } catch (error) {
        refused++;
        const isNamed = error instanceof HookeanError && (world || error.message.startsWith('fromJSON: '));
        if (!isNamed) faults.push(`${path} = ${JSON.stringify(value)}: ${error}`);
      }
    }
    expect(faults).toEqual([]);
    expect(refused).toBeAtLeast(MUTATIONS / 2);
  });
});
