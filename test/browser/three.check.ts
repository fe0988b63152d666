import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { gltfOf } from '../mesh-file/support.ts';
import { sheetObj } from './models.ts';
import { usePlayground } from './serve.ts';

const meshes = process.env.HOOKEAN_MESHES ?? '';
let page: Page;
const use = (folder) => usePlayground({ width: 640, height: 440 }, (fresh) => (page = fresh), folder);

/** To look at, if HOOKEAN_PICTURES names a folder. */
async function keepPicture(name) {
  if (process.env.HOOKEAN_PICTURES) await page.screenshot({ path: join(process.env.HOOKEAN_PICTURES, `${name}.png`) });
}

describe('the example', () => {
  const open = use('examples/three');

  /** The canvas is only readable in the frame that drew it. */
  const picture = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return document.querySelector('canvas').toDataURL();
    });

  async function expectFlapping(name) {
    const pictures = new Set();
    for (let frame = 0; frame < (process.env.HOOKEAN_PICTURES ? 100 : 16); frame++) pictures.add(await picture());
    await keepPicture(name);
    expect(await page.textContent('output')).toBe('');
    expect(pictures.size).toBeGreaterThan(8);
  }

  /** Resolves once the page has dealt with the file. */
  async function choose(name, buffer) {
    await page.evaluate(() => {
      document.querySelector('output').value = 'waiting';
    });
    await page.setInputFiles('input', { name, mimeType: 'application/octet-stream', buffer });
    await expect.poll(() => page.textContent('output')).not.toBe('waiting');
  }

  test('takes at most ten lines of ours', () => {
    const read = (name) => readFileSync(new URL(`../../examples/three/${name}.ts`, import.meta.url), 'utf8');
    const ours = read('main')
      .split('\n')
      .filter((line) => /\w/.test(line) && !/^\/\/|stage\.ts|^\s*renderer\./.test(line));
    expect(ours.length).toBeLessThanOrEqual(10);
    expect(read('stage')).not.toMatch(/hookean/i);
  });

  test('flaps a banner, shows why a file is refused, and then flaps a model', async () => {
    await open('');
    await expectFlapping('banner');
    await choose('empty.obj', Buffer.from('# nothing'));
    expect(await page.textContent('output')).toContain('has no faces');
    await choose('sheet.obj', Buffer.from(sheetObj(12)));
    await expectFlapping('sheet');
    await choose('flat.obj', Buffer.from(sheetObj(12, true)));
    await expectFlapping('flat');
  });

  test('flaps a Draco model in its own texture', async () => {
    await open('');
    const image = await page.screenshot({ clip: { x: 0, y: 60, width: 8, height: 8 } });
    const arrange = ({ document }) => {
      const texture = document.createTexture().setImage(image).setMimeType('image/png');
      document
        .getRoot()
        .listMeshes()[0]
        .listPrimitives()[0]
        .setMaterial(document.createMaterial().setBaseColorTexture(texture));
    };
    page.removeAllListeners('request');
    const [request] = await Promise.all([
      page.waitForRequest(/./),
      choose('u.glb', await gltfOf({ packing: 'draco', arrange })),
    ]);
    expect(request.url()).toMatch(/^blob:/);
    await expectFlapping('draco');
  });

  const files = meshes ? readdirSync(meshes).filter((name) => /\.(obj|glb|stl)$/i.test(name)) : [];
  test.each(files)('flaps %s', async (name) => {
    await open('');
    await choose(name, readFileSync(join(meshes, name)));
    await expectFlapping(name);
  });
});

describe('dragging', () => {
  const open = use('test/browser/three-page');
  const run = (seconds) => page.evaluate((seconds) => window.page.run(seconds), seconds);
  const eye = () => page.evaluate(() => window.page.camera.position.toArray().map((part) => part.toFixed(6)));
  const held = () =>
    page.evaluate(() => window.page.dragging.grabs.map(({ position }) => window.page.pixelOf(position)));

  /** Of a body's origin, or a low vertex. */
  function pixelOn(name) {
    return page.evaluate((name) => {
      const thing = window.page.things[name];
      const vertex = { rope: 17, cloth: 112 }[name];
      return window.page.pixelOf(vertex ? thing.vertex(vertex) : (thing.center ?? thing.position));
    }, name);
  }

  async function touch(type, touchPoints) {
    page.touchSession ??= await page.context().newCDPSession(page);
    await page.touchSession.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 });
    await page.touchSession.send('Input.dispatchTouchEvent', { type, touchPoints });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }

  test.each(['orbit', 'flat-orbit'])('%s: the mouse drags each thing, and the camera only elsewhere', async (view) => {
    await open(view);
    const start = await eye();
    for (const name of ['body', 'particle', 'rope', 'cloth', 'softBody']) {
      const { x, y } = await pixelOn(name);
      await page.mouse.move(x, y);
      expect([name, await page.evaluate(() => document.querySelector('canvas').style.cursor)]).toEqual([name, 'grab']);
      await page.mouse.down();
      await page.mouse.move(x - 20, y - 70, { steps: 3 });
      await run(1.5);
      const [grip] = await held();
      // It sags by 6 cm, or 7 pixels, and a vertex can be as far again from the pointer.
      expect(Math.hypot(grip.x - (x - 20), grip.y - (y - 70)), name).toBeLessThan(20);
      await keepPicture(`${view}-${name}`);
      await page.mouse.up();
      expect([await held(), await eye()]).toEqual([[], start]);
    }
    await page.mouse.move(30, 30);
    await page.mouse.down();
    await page.mouse.move(90, 40);
    expect(await eye()).not.toEqual(start);
  });

  test.each(['orbit', 'plain'])('%s: two fingers drag two things, and neither page nor camera moves', async (view) => {
    await open(view);
    const start = await eye();
    const fingers = [await pixelOn('body'), await pixelOn('softBody')];
    const raised = (by) => fingers.map(({ x, y }, id) => ({ x, y: y - by, id }));
    await touch('touchStart', raised(0));
    for (const by of [30, 60, 90]) await touch('touchMove', raised(by));
    await run(1.5);
    const grips = await held();
    expect(grips).toHaveLength(2);
    for (const [i, { y }] of raised(90).entries()) expect(Math.abs(grips[i].y - y)).toBeLessThan(20);
    await touch('touchEnd', []);
    expect([await held(), await eye(), await page.evaluate(() => scrollY)]).toEqual([[], start, 0]);
  });

  test('disposing in mid-drag leaves nothing in the world or on the graphics card', async () => {
    await open('orbit');
    const { x, y } = await pixelOn('cloth');
    await page.mouse.move(x, y);
    await page.mouse.down();
    const left = await page.evaluate(() => {
      const { dragging, binding, debug, renderer } = window.page;
      const grabs = dragging.grabs.length;
      for (const part of [dragging, debug, binding]) part.dispose();
      const { particles, springs, forces, cloths } = binding.world;
      return [grabs, particles.length, springs.length + forces.length + cloths.length, renderer.info.memory.geometries];
    });
    // The page's own particle stays, as does the geometry of its box.
    expect(left).toEqual([1, 1, 0, 1]);
  });
});
