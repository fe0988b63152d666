import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gltfOf, objOf, plyOf, prism, U } from '../mesh-file/support.ts';
import { octahedronObj, sheetObj, torusObj, triangleGlb } from './models.ts';
import { drop, expectMovement, message, page, press, usePhone } from './user.ts';

const meshes = process.env.HOOKEAN_MESHES ?? '';
const open = usePhone();
const MODES = { Cloth: 'cloth', Soft: 'a soft body', Rigid: 'a rigid body' };
const choose = (mode) => press(`#modes >> text=${mode}`);

test('a dropped file shows its progress, and becomes cloth, a soft body or a rigid one', async () => {
  await open('pendulum-2d');
  await page.evaluate(() => {
    window.stages = [];
    const note = () =>
      document.getElementById('progress').hidden || stages.push(document.getElementById('message').textContent);
    new MutationObserver(note).observe(document.getElementById('message'), { childList: true });
  });
  await drop('gem.obj', octahedronObj());
  await expect.poll(message).toBe('gem.obj: 8 triangles, as cloth');
  expect(await page.evaluate(() => [...new Set(stages)])).toEqual(['Reading gem.obj…', 'Turning gem.obj into cloth…']);
  for (const [mode, result] of Object.entries(MODES)) {
    await choose(mode);
    await expect.poll(message).toBe(`gem.obj: 8 triangles, as ${result}`);
    await expectMovement(mode);
  }
  expect(await page.isVisible('#progress')).toBe(false);
});

test('a sheet is told why it cannot be soft, and is kept for the other modes', async () => {
  await open('soft-mesh');
  await drop('sheet.obj', sheetObj(4));
  await expect.poll(message).toMatch(/^Cannot make a soft body of sheet.obj.*encloses no volume.*no inside to fill/);
  await choose('Rigid');
  await expect.poll(message).toBe('sheet.obj: 32 triangles, as a rigid body');
});

test('a GLB file is picked with the button, and its missing texture is not fetched', async () => {
  await open('pendulum-2d');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open')]);
  await chooser.setFiles({ name: 'pennant.glb', mimeType: 'model/gltf-binary', buffer: triangleGlb() });
  await expect.poll(message).toBe('pennant.glb: 1 triangle, as cloth');
  await page.keyboard.press('Space');
  await expect.poll(() => page.textContent('#pause')).toBe('Play');
});

test('the scene runs on while a large model is prepared, and a later file takes its place', async () => {
  await open('pendulum-2d');
  const ring = torusObj(300);
  await page.evaluate(() => {
    window.times = new Set();
    const note = () =>
      document.getElementById('message').textContent.startsWith('Reading') &&
      times.add(document.getElementById('time').textContent);
    new MutationObserver(note).observe(document.getElementById('time'), { childList: true });
  });
  await drop('first.obj', ring);
  await drop('ring.obj', ring);
  await expect.poll(message).toMatch(/^ring.obj: 180000 triangles, simplified to \d+, as cloth$/);
  expect(await page.evaluate(() => times.size)).toBeGreaterThan(2);
});

test('the scene runs on while a model is filled with cells, and a later choice takes its place', async () => {
  await open('pendulum-2d');
  await drop('ring.obj', torusObj(70));
  await expect.poll(message).toBe('ring.obj: 9800 triangles, as cloth');
  await choose('Soft');
  await choose('Rigid');
  await expect.poll(message).toBe('ring.obj: 9800 triangles, as a rigid body');
  const frames = await page.evaluate(async () => {
    location.hash = '#soft-mesh';
    const text = () => document.getElementById('message').textContent;
    let frames = 0;
    while (!text().endsWith('triangles, as a soft body')) {
      await new Promise(requestAnimationFrame);
      if (text().startsWith('Turning')) frames++;
    }
    return frames;
  });
  expect(frames).toBeGreaterThan(1);
});

test('concave, compressed and embedded files open as closed solids, with nothing fetched', async () => {
  await open('soft-mesh');
  const files = {
    'u.obj': objOf(prism(U)),
    'u.ply': Buffer.from(plyOf(prism(U)).replace('element', 'comment Müller\nelement'), 'latin1'),
    'draco.glb': await gltfOf({ packing: 'draco' }),
    'meshopt.glb': await gltfOf({ packing: 'meshopt', quantized: true }),
    'embedded.gltf': await gltfOf({ packing: 'draco', isText: true }),
  };
  await expect.poll(() => page.workers().length).toBe(2);
  await page.context().setOffline(true);
  for (const [name, contents] of Object.entries(files)) {
    await drop(name, contents);
    await expect.poll(message).toBe(`${name}: 28 triangles, as a soft body`);
  }
});

test('a broken file gets its cause, as plain text, and the scene carries on', async () => {
  await open('pendulum-2d');
  await drop('<b>torn.obj', 'v 0 0 0\nf 1 2 3');
  await expect.poll(message).toContain('Cannot use <b>torn.obj: line 2: a face uses vertex 2');
  expect(page.url()).toMatch(/#pendulum-2d$/);
  await expectMovement('the pendulum');
  await drop('thread.obj', 'v 0 0 0\nv 0 1 0\nv 0 2 0\nf 1 2 3');
  await expect.poll(message).toContain('no triangle with area');
});

test.runIf(meshes).each(Object.keys(MODES))(
  'every real mesh works as %s, but for the open garment as a solid',
  async (mode) => {
    await open('mesh');
    await choose(mode);
    const names = readdirSync(meshes).filter((name) => /\.(obj|stl|ply|glb)$/i.test(name));
    expect(names).toContain('female_elegantsuit01.obj');
    for (const name of names) {
      await drop(name, readFileSync(join(meshes, name)));
      if (mode === 'Soft' && name === 'female_elegantsuit01.obj') {
        await expect.poll(message).toContain('encloses no volume');
        continue;
      }
      await expect.poll(message).toMatch(new RegExp(`^${name}: \\d+ triangles, as ${MODES[mode]}$`));
      await expectMovement(name);
    }
  },
);
