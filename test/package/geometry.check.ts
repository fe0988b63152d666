import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { exampleOf, project, run, typeErrors } from './project.ts';

async function bundle(names) {
  const root = project({ 'main.js': `export ${names} from 'hookean/geometry';` });
  const rolldownOptions = { input: join(root, 'main.js'), preserveEntrySignatures: 'strict' };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions },
  });
  return { code: output[0].code, kilobytes: gzipSync(output[0].code).length / 1000 };
}

test('geometry runs with the engine’s files deleted and WebAssembly gone', () => {
  const folder = project({
    'main.js': `delete globalThis.WebAssembly;
    const { raycastSphere } = await import('hookean/geometry');
    console.log(raycastSphere({ origin: [0, 0, 5], direction: [0, 0, -1] }, { center: [0, 0, 0], radius: 2 }).distance);`,
  });
  for (const file of ['index.js', 'engine.js']) rmSync(join(folder, 'node_modules/hookean/dist', file));
  expect(run(folder, 'node', 'main.js')).toBe('3');
});

test('the manual’s example prints what it says', () => {
  const { source, printed } = exampleOf('geometry.md');
  expect(run(project({ 'main.js': source }), 'node', 'main.js')).toBe(printed);
});

test('both entries give the same classes', () => {
  const folder = project({
    'main.js': `import * as engine from 'hookean';
    import * as geometry from 'hookean/geometry';
    console.log(Object.keys(engine).filter((name) => engine[name] === geometry[name]).join());`,
  });
  expect(run(folder, 'node', 'main.js')).toBe('HookeanError,Quat,Vec2,Vec3');
});

test('a bundle holds no kernel, and only the queries that it imports', async () => {
  const [all, one] = [await bundle('*'), await bundle('{ raycastSphere }')];
  expect(all.code).not.toContain('WebAssembly');
  expect(all.kilobytes).toBeLessThan(13);
  expect(one.kilobytes).toBeLessThan(5);
  for (const other of ['raycastBox', 'raycastCapsule', 'closestPointOn', 'intersect', 'launchAngles', 'Quat']) {
    expect([other, all.code.includes(other), one.code.includes(other)]).toEqual([other, true, false]);
  }
});

test('the types follow the dimension of the arguments, and the case of the result', () => {
  const source = `import type { Vec2, Vec3 } from 'hookean';
    import * as g from 'hookean/geometry';
    declare function exactly<A>(): <B>(value: B, ...same: [A, B] extends [B, A] ? [] : [never]) => void;
    declare const sketched: { x: number; y: number; z: number };
    declare const unknown: number[];
    declare const corners: Vec2[];
    exactly<Vec2>()(g.reflect([1, 2], { x: 0, y: 1 }));
    exactly<Vec2>()(g.reflect(sketched, [0, 1]));
    exactly<Vec3>()(g.reflect(sketched, sketched));
    exactly<Vec2 | Vec3>()(g.reflect(unknown, unknown));
    exactly<number>()(g.torque([1, 2], [3, 4]));
    exactly<Vec3>()(g.torque([1, 2, 3], unknown));
    exactly<Vec3>()(g.closestPointOnBox(unknown, { center: [0, 0, 0], size: unknown, rotation: [0, 0, 0, 1] }).point);
    exactly<Vec2>()(g.collide({ mass: 1, velocity: [1, 0] }, { mass: 1, velocity: [0, 0] }).impulse);
    const cast = g.raycastPolygon({ origin: sketched, direction: unknown }, corners);
    if (cast.type === 'hit') exactly<Vec2>()(cast.exit.point);
    // @ts-expect-error A miss has no point.
    cast.point;
    const launch = g.launchAngles({ to: [1, 2, 3], speed: 9, gravity: 2 });
    if (launch.type === 'two') exactly<Vec3>()(launch.low.velocity);`;
  expect(typeErrors(source)).toBe('');
});
