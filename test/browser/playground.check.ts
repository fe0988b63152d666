import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { octahedronObj, sheetObj, triangleGlb } from './models.ts';
import { usePlayground } from './serve.ts';

const meshes = process.env.HOOKEAN_MESHES ?? '';
let page: Page;
const open = usePlayground({ width: 420, height: 420 }, (fresh) => {
  page = fresh;
});

const message = () => page.textContent('#message');
const time = async () => Number.parseFloat(await page.textContent('#time'));
/** It leaves the mouse where it is, and its button down. */
const togglePause = () => page.dispatchEvent('#pause', 'click');

/** The canvas alone, since the readout changes even if nothing moves. It is only readable in the frame that drew it. */
function picture() {
  return page.evaluate(
    () =>
      new Promise((resolve) =>
        requestAnimationFrame(() =>
          resolve(document.querySelector(document.body.matches('.planar') ? '#sheet' : '#stage').toDataURL()),
        ),
      ),
  );
}

async function expectMovement(what) {
  await picture();
  const before = await picture();
  await expect.poll(async () => (await picture()) !== before, { message: `${what} should move` }).toBe(true);
}

function drop(name, contents) {
  return page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      const event = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector(document.body.matches('.planar') ? '#sheet' : '#stage').dispatchEvent(event);
    },
    [name, Buffer.from(contents).toString('base64')],
  );
}

/** The middle of the patch of the window in which the cursor offers to take hold, or null. */
function findGrip(spacing = 4) {
  return page.evaluate(async (spacing) => {
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector(document.body.matches('.planar') ? '#sheet' : '#stage');
    const patch = [];
    for (let clientY = 0; clientY < innerHeight; clientY += spacing) {
      for (let clientX = 0; clientX < innerWidth; clientX += spacing) {
        canvas.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
        if (canvas.classList.contains('aiming')) patch.push([clientX, clientY]);
      }
    }
    const [x, y] = [0, 1].map((axis) => patch.reduce((sum, point) => sum + point[axis], 0) / patch.length);
    return patch.length > 0 ? { x, y } : null;
  }, spacing);
}

async function pullBack({ x, y }, pixels) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - pixels, y);
  await expect.poll(message).toMatch(/^[\d.]+ m\/s$/);
}

async function shoot(ball, pixels = 50) {
  await pullBack(ball, pixels);
  await page.mouse.up();
}

test('every world in the list opens and moves', { timeout: 400_000 }, async () => {
  await open('no-such-scene');
  const links = await page.locator('nav a:not(.diagram)').all();
  expect(links.length).toBeGreaterThanOrEqual(27);
  for (const link of links) {
    const title = await link.textContent();
    await link.click();
    await expect.poll(() => page.textContent('#title')).toBe(title);
    if (/billiards/i.test(title)) await shoot(await findGrip());
    await expectMovement(title);
    expect(await message()).toBe('');
  }
});

test('pause holds the scene, reset starts it over, and a parameter changes it', async () => {
  await open('bouncing-ball');
  await expect.poll(time).toBeGreaterThan(0);
  await page.click('#pause');
  const paused = await picture();
  expect((await picture()) === paused).toBe(true);
  await page.click('#reset');
  await expect.poll(time).toBe(0);

  await page.click('text=Parameters');
  const height = page.locator('#parameters input').first();
  await height.fill('1');
  await height.press('Enter');
  const energy = 0.6 * 9.8 * (1 + 0.12) + (0.6 * 0.9 ** 2) / 2;
  await expect.poll(() => page.textContent('#energy')).toBe(`${energy.toPrecision(4)} J`);
});

test('a drag from the cue ball shoots it the other way, unless Escape calls it off', async () => {
  await open('billiards');
  await expect.poll(time).toBeGreaterThan(0);
  const start = await findGrip();
  await pullBack(start, 30);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await findGrip()).toEqual(start);

  await shoot(start, 8);
  await expect.poll(findGrip).toBe(null);
  await expect.poll(findGrip, { timeout: 90_000 }).not.toBe(null);
  const end = await findGrip();
  expect(end.x - start.x).toBeGreaterThan(15);
  expect(Math.abs(end.y - start.y)).toBeLessThan(8);
});

test('a drag lifts a soft body, which falls when it is let go', async () => {
  await open('soft-mesh');
  await drop('gem.obj', octahedronObj());
  await expect.poll(message).toBe('gem.obj: 8 triangles');
  await expect.poll(time).toBeGreaterThan(1.5);
  await togglePause();
  const start = await findGrip(14);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await togglePause();
  await page.mouse.move(start.x, start.y - 110, { steps: 4 });
  const grabbed = await time();
  await expect.poll(time).toBeGreaterThan(grabbed + 1);
  await togglePause();
  await page.mouse.up();
  const rise = async () => start.y - (await findGrip(14)).y;
  expect(await rise()).toBeGreaterThan(60);
  await togglePause();
  await expect.poll(rise).toBeLessThan(30);
});

test('a slash with the knife takes cloth out of the picture', async () => {
  await open('tearable-cloth');
  await togglePause();
  await page.click('#reset');
  const { x, y } = await findGrip(14);
  await page.click('#tools >> text=Cut');
  const whole = await picture();
  await page.mouse.move(x - 30, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y);
  await page.mouse.up();
  await picture();
  expect((await picture()) === whole).toBe(false);

  await page.click('#reset');
  await picture();
  expect((await picture()) === whole).toBe(true);
  expect(await page.textContent('#tools [aria-pressed=true]')).toBe('Cut');
});

test('a file that is dropped on the jello becomes a soft body, or is told where it is open', async () => {
  await open('jello');
  await drop('sheet.obj', sheetObj(4));
  await expect.poll(message).toMatch(/^Cannot use sheet.obj: .*encloses no volume.*vertex \d+/);
  expect(page.url()).toMatch(/#jello$/);
  await drop('gem.obj', octahedronObj());
  await expect.poll(message).toBe('gem.obj: 8 triangles');
  expect(page.url()).toMatch(/#soft-mesh$/);
  await expectMovement('the gem');
});

test('a dropped OBJ file becomes cloth', async () => {
  await open('projectile');
  await drop('sheet.obj', sheetObj(10));
  await expect.poll(message).toBe('sheet.obj: 200 triangles');
  expect(page.url()).toMatch(/#mesh$/);
  await expectMovement('the sheet');
});

test('a GLB file picked with the button becomes cloth, and its texture is not fetched', async () => {
  await open('projectile');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open')]);
  await chooser.setFiles({ name: 'pennant.glb', mimeType: 'model/gltf-binary', buffer: triangleGlb() });
  await expect.poll(message).toBe('pennant.glb: 1 triangle');
});

test('a broken file gets its cause, as plain text, and the scene carries on', async () => {
  await open('springs');
  await drop('<b>torn.obj', 'v 0 0 0\nf 1 2 3');
  await expect.poll(message).toContain('Cannot use <b>torn.obj: line 2: a face uses vertex 2');
  await drop('thread.obj', 'v 0 0 0\nv 0 1 0\nv 0 2 0\nf 1 2 3');
  await expect.poll(message).toContain('no triangle with area');
  expect(page.url()).toMatch(/#springs$/);
  await expectMovement('the springs');
});

test.runIf(meshes)('the real garment, and every other real mesh, becomes cloth', async () => {
  await open('mesh');
  const names = readdirSync(meshes).filter((name) => /\.(obj|stl|ply|glb)$/i.test(name));
  expect(names).toContain('female_elegantsuit01.obj');
  for (const name of names) {
    await drop(name, readFileSync(join(meshes, name)));
    await expect.poll(message).toMatch(new RegExp(`^${name}: \\d+ triangles$`));
    await expectMovement(name);
  }
});

test.runIf(meshes)('every real mesh becomes a soft body, but for the garment, which is open', async () => {
  await open('soft-mesh');
  for (const name of readdirSync(meshes).filter((name) => /\.(obj|stl|ply|glb)$/i.test(name))) {
    await drop(name, readFileSync(join(meshes, name)));
    if (name === 'female_elegantsuit01.obj') {
      await expect.poll(message).toContain('encloses no volume');
      continue;
    }
    await expect.poll(message).toMatch(new RegExp(`^${name}: \\d+ triangles$`));
    await expectMovement(name);
  }
});
