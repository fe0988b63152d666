import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAddress, readValue, writeAddress } from '../../playground/address.ts';
import { FIRST, GALLERY } from '../../playground/gallery/index.ts';

test('an address keeps what differs from the defaults, and nothing else', () => {
  const hash = '#integrators?timeStep=0.125&substeps=all%20five&show=';
  expect(readAddress(hash).values).toEqual({ timeStep: 0.125, substeps: 'all five' });
  expect(writeAddress(readAddress(hash))).toBe(hash);
  expect(writeAddress(readAddress('#projectile?speed=12&junk=1'))).toBe('#projectile');
});

test('a value is brought within its range and on to its step, and one that is no number keeps the default', () => {
  const { values, layers } = readAddress('#projectile?speed=1e9&angle=30.4&mass=%E0%A4%A&show=force,__proto__');
  expect(values).toEqual({ speed: 16, angle: 30, mass: 0.45 });
  expect([...layers]).toEqual(['force']);
  for (const hash of ['', '#', '#constructor', '#%', '#?speed=3']) expect(readAddress(hash).name).toBe(FIRST);
});

test('whatever follows a scene’s name, its values are ones that the controls can take', () => {
  const text = fc.oneof(fc.string(), fc.double().map(String));
  const check = (name, given) => {
    const { parameters } = GALLERY.get(name).scene;
    const { values } = readAddress(
      `#${name}?${Object.keys(parameters)
        .map((key) => `${key}=${given}`)
        .join('&')}`,
    );
    for (const [key, { options, min, max }] of Object.entries(parameters)) {
      expect(options ? options.includes(values[key]) : values[key] >= min && values[key] <= max).toBe(true);
    }
  };
  fc.assert(fc.property(fc.constantFrom(...GALLERY.keys()), text, check));
});

test.each([...GALLERY])(
  '%s names the file that holds it, and its sliders can rest on its defaults',
  (_, { scene, file }) => {
    expect(readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8')).toContain(`title: '${scene.title}'`);
    for (const [key, value] of Object.entries(scene.defaults)) {
      expect(readValue(scene.parameters[key], String(value)), key).toBe(value);
    }
  },
);

test('a diagram’s handles are kept, in hundredths and within reach, and what is no point is dropped', () => {
  const hash = '#geometry?query=triangle&triangle.A=1,-0.25,2&spheres.A%20at%201%20s=0,1,0';
  expect(writeAddress(readAddress(hash))).toBe(hash);
  expect(writeAddress(readAddress('#vectors?a=1.234,1e9&b=1,x,2&c=1&d=1,2,3,4&e=,'))).toBe('#vectors?a=1.23,6,0');
  expect(writeAddress(readAddress('#projectile?a=1,2,3'))).toBe('#projectile');
});

test('an address tells a name that no scene has from no name at all', () => {
  const hashes = ['', '#', '#flag', '#flagg?windSpeed=3'];
  expect(hashes.map((hash) => readAddress(hash).unknown)).toEqual([undefined, undefined, undefined, 'flagg']);
});
