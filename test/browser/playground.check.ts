import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GALLERY } from '../../playground/gallery/index.ts';
import {
  drag,
  expectMovement,
  exportCsv,
  findGrip,
  message,
  page,
  picture,
  press,
  rewind,
  step,
  time,
  usePhone,
} from './user.ts';

const open = usePhone();
const choose = (name) => page.selectOption('#menu', name);

/** The white ball of the 2D table is left of the rack, and the only one that the 3D cue takes. */
async function findCueBall() {
  if (!page.url().endsWith('2d')) return findGrip(3, true);
  const { x, y, width, height } = await page.locator('#sheet').boundingBox();
  return { x: x + width / 2 - (0.635 * width) / 3.2, y: y + height / 2 };
}

async function aim(pixels) {
  await drag(await findCueBall(), -pixels, 0);
  await expect.poll(message).toMatch(/^[\d.]+ m\/s$/);
}

test('every scene opens, shows its source and moves, and nothing is wider than a phone', {
  timeout: 600_000,
}, async () => {
  await open('no-such-scene');
  await expect.poll(message).toBe('Cannot open the link: there is no scene named "no-such-scene". This is Flag.');
  const options = await page.$$eval('#menu option', (all) => all.map(({ value, text }) => [value, text]));
  expect(options.length).toBeGreaterThanOrEqual(44);
  for (const [name, title] of options) {
    await choose(name);
    await expect.poll(() => page.textContent('#title')).toBe(title);
    const { source, isDiagram, width } = await page.evaluate(() => ({
      source: document.querySelector('#source code').textContent,
      isDiagram: document.body.matches('.diagram'),
      width: document.documentElement.scrollWidth,
    }));
    expect(source).toContain(`title: '${title}'`);
    expect(width, title).toBe(400);
    if (name.startsWith('billiards')) {
      await aim(50);
      await page.mouse.up();
    }
    if (!isDiagram) await expectMovement(title);
    expect(await message()).toBe('');
  }
});

test('the keyboard pauses, steps, resets, moves a slider and turns the page, and the URL keeps the values', async () => {
  await open('bouncing-ball?height=1&restitution=%E0%A4%A&gravity=-4e400&&=');
  await expect.poll(time).toBeGreaterThan(0);
  await page.keyboard.press('Space');
  const paused = await picture();
  expect((await picture()) === paused).toBe(true);
  for (const key of 'r...') await page.keyboard.press(key);
  await expect.poll(time).toBe(0.05);

  await page.getByRole('slider', { name: 'drop, in m' }).press('ArrowRight');
  await page.getByLabel('Velocity').check();
  expect(page.url()).toMatch(/#bouncing-ball\?height=1.1&show=theory,trails,velocity$/);
  const energy = 0.6 * 9.8 * (1.1 + 0.12) + (0.6 * 0.9 ** 2) / 2;
  await expect
    .poll(() => page.textContent('figure:has-text("Energy") tr:has-text("total") td'))
    .toBe(energy.toPrecision(4));
  await page.keyboard.press(']');
  await expect.poll(() => page.textContent('#title')).toBe('Springs and pendulums');
});

test('the CSV file holds the plots, with units, and the source is the file that runs', async () => {
  await open('projectile?speed=10&angle=30');
  await rewind();
  await step(30);
  const { name, columns } = await exportCsv();
  expect(name).toBe('projectile.csv');
  expect(Object.keys(columns)).toEqual(
    expect.arrayContaining(['Energy of both balls: total (J)', 'Momentum of both balls: x (kg·m/s)']),
  );
  expect([columns['Setting: speed (m/s)'][30], columns['Setting: angle (°)'][0]]).toEqual([10, 30]);

  expect(columns['Time (s)']).toHaveLength(31);
  for (const line of ['simulated', 'exact']) {
    expect(columns[`Height in a vacuum: ${line} (m)`][30]).toBeCloseTo(5 * 0.5 - 4.9 * 0.25, 3);
    expect(columns[`Distance x in a vacuum: ${line} (m)`][30]).toBeCloseTo(5 * Math.sqrt(3) * 0.5, 3);
  }

  await page.click('#show-source');
  const file = readFileSync(new URL('../../scenes/projectile.ts', import.meta.url), 'utf8');
  expect([await page.isVisible('#source code'), await page.textContent('#source code')]).toEqual([true, file]);
});

test.each([
  ['rigid-mesh?copies=1', ['trails', 'velocity', 'force', 'debug']],
  ['pendulum-2d?show=', ['theory', 'trails', 'velocity', 'force']],
])('in %s, each switch draws something, and takes it away again', async (address, layers) => {
  await open(address);
  await rewind();
  await step(20);
  const pictures = async () => (await picture()) + (await picture('#overlay'));
  // The overlay takes its size when it is first drawn on.
  for (let i = 0; i < 2; i++) await press('#layers [name=velocity]').then(pictures);
  const plain = await pictures();
  for (const layer of layers) {
    await press(`#layers [name=${layer}]`);
    expect((await pictures()) === plain, layer).toBe(false);
    await press(`#layers [name=${layer}]`);
    expect((await pictures()) === plain, layer).toBe(true);
  }
});

test.each([
  ['a body', 'rigid-mesh?copies=1', 200],
  ['a particle', 'bouncing-ball?restitution=0', 60],
  ['a soft body', 'soft-mesh', 120],
  ['a cloth', 'mesh?windSpeed=0', 1],
  ['a 2D rope', 'rope-2d', 240],
  ['a 2D blob', 'blobs-2d?count=1', 120],
])('a drag lifts %s, which falls when it is let go', async (_, address, settling) => {
  await open(address);
  await rewind();
  await step(settling);
  await drag(await findGrip(10), 0, -90);
  await step(40);
  await page.mouse.up();
  await step(25);
  const potential = (await exportCsv()).columns['Energy: potential (J)'];
  const [before, held, after] = [0, 40, 65].map((steps) => potential[settling + steps]);
  expect(held).toBeGreaterThan(1.03 * before);
  expect(after).toBeLessThan(held);
});

test.each(['billiards', 'billiards-2d'])(
  'in %s, the cue shoots away from the pull, unless Escape calls it off',
  async (name) => {
    await open(name);
    await rewind();
    await aim(30);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await step(1);
    await aim(30);
    await page.mouse.up();
    await step(1);
    const momentum = (await exportCsv()).columns['Momentum: x (kg·m/s)'];
    expect(momentum[1]).toBeCloseTo(0, 3);
    expect(momentum[2]).toBeGreaterThan(0.1);
  },
);

test('a slash with the knife takes cloth out of the picture', async () => {
  await open('tearable-cloth');
  await rewind();
  const { x, y } = await findGrip(20);
  await page.click('#tools >> text=Cut');
  const whole = await picture();
  await drag({ x: x - 30, y }, 60, 0);
  await page.mouse.up();
  expect((await picture()) === whole).toBe(false);

  await press('#reset');
  await expect.poll(async () => (await picture()) === whole).toBe(true);
  expect(await page.textContent('#tools [aria-pressed=true]')).toBe('Cut');
});

test('in the lab a long step explodes the textbook methods, and not the default', async () => {
  await open('integrators');
  await rewind();
  await page.getByRole('slider').fill('0.5');
  await step(20);
  const { columns } = await exportCsv();
  const worst = Object.entries(columns).flatMap(([name, errors]) =>
    name.startsWith('Spring') ? [Math.max(...errors.map(Math.abs))] : [],
  );
  expect(worst.map((percent) => percent > 1000)).toEqual([true, true, true, true, false]);
  expect(worst[4]).toBeLessThan(0.2);
});

test('a scene starts over at its end and exports that whole run; without Repeat it pauses there, until that is ticked again', async () => {
  await open('recoil');
  const playToEnd = async () => {
    await rewind();
    await step(178);
    // The scene may have come round again by the time that the test looks, so the page keeps watch.
    await page.evaluate(() => {
      const clock = document.getElementById('time');
      window.hasRepeated = false;
      let last = 0;
      const note = () => {
        hasRepeated ||= Number.parseFloat(clock.textContent) < last;
        last = Number.parseFloat(clock.textContent);
      };
      window.watcher?.disconnect();
      window.watcher = new MutationObserver(note);
      watcher.observe(clock, { childList: true });
    });
    await press('#pause');
  };
  const expectRepeat = () => expect.poll(() => page.evaluate(() => hasRepeated)).toBe(true);
  await playToEnd();
  await expectRepeat();
  const times = (await exportCsv()).columns['Time (s)'];
  expect([times[0], times.at(-1) > 2.999]).toEqual([0, true]);
  await press('#repeat');
  await playToEnd();
  await expect.poll(async () => [await page.textContent('#pause'), (await time()) >= 3]).toEqual(['Play', true]);
  await press('#repeat');
  await expectRepeat();
  expect(await page.textContent('#pause')).toBe('Pause');
});

test('at 1366×650 the formula and the sliders are in view without scrolling', async () => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await open('');
  for (const [name, { scene, theory }] of GALLERY) {
    if (!theory && name !== 'integrators') continue;
    await page.click(`#scenes [href="#${name}"]`);
    await expect.poll(() => page.textContent('#title')).toBe(scene.title);
    const [formula, sliders, panel] = await page.evaluate(() =>
      ['#statement', '#parameters', 'aside'].map((part) =>
        document.querySelector(part).getBoundingClientRect().toJSON(),
      ),
    );
    expect(formula.height, name).toBeGreaterThan(0);
    expect(Math.max(formula.bottom, sliders.bottom), name).toBeLessThan(Math.min(650, panel.bottom));
  }
});

test('the threads switch gives the same figures, and says what a page that is not isolated lacks', async () => {
  await open('pile?side=6&layers=6');
  const energies = async () => {
    await rewind();
    await step(40);
    return (await exportCsv()).columns['Energy: total (J)'];
  };
  const alone = await energies();
  page.removeAllListeners('request');
  await press('#threads');
  const cores = Math.min(8, await page.evaluate(() => navigator.hardwareConcurrency));
  await expect.poll(() => page.textContent('#threading')).toBe(`Threads: ${cores}`);
  expect(await energies()).toEqual(alone);
  // Two of the page's workers prepare models, and the page itself is one of the threads.
  await expect.poll(() => page.workers().length).toBe(cores + 1);
  await press('#threads');
  await expect.poll(() => page.workers().length).toBe(2);

  await page.route(page.url().split('#')[0], async (route) =>
    route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).body() }),
  );
  await page.reload();
  await press('#threads');
  await expect.poll(message).toMatch(/^Cannot use threads: .*Cross-Origin-Opener-Policy/);
  expect(await page.isChecked('#threads')).toBe(false);
});
