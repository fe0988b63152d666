import { World } from 'hookean';
import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { LONG_AND_LIMITED } from '../support/tags.ts';
import { AT_REST } from './scenes.ts';
import { meddledWorld, packageOf, placesIn, reloaded } from './support.ts';

function step(world, steps: number) {
  for (const _ of range(steps)) world.step();
  return world;
}

/** The most by which any coordinate of a loaded world differs from the original's in the next steps, in m. */
function drift(world, steps: number): number {
  const loaded = reloaded(world);
  const gaps = range(steps).map(() => {
    const [a, b] = [world, loaded].map((each) => placesIn(step(each, 1)));
    return Math.max(...a.map((value, i) => Math.abs(value - b[i])));
  });
  return Math.max(...gaps);
}

function heard(world, ...names: string[]): string[] {
  const events: string[] = [];
  for (const name of names) world.on(name, () => events.push(name));
  return events;
}

campaign(Object.entries(AT_REST), 5)('%s does not jump', (_name, [allowed, make]) => {
  expect(drift(step(make(), 240), 60)).toBeAtMost(allowed);
});

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { World } = packageOf(dimensions);
  const at = (x, y = 0) => [x, y, 0].slice(0, dimensions);
  const ball = { type: dimensions === 3 ? 'sphere' : 'circle', radius: 0.1 };

  test('random worlds in mid-collision take the next step as the originals do', LONG_AND_LIMITED, () => {
    const drifts = range(11).map((seed) => drift(meddledWorld(dimensions, seed), 1));
    expect(drifts.toSorted((a, b) => a - b)[5]).toBeAtMost(1e-3);
    expect(Math.max(...drifts)).toBeAtMost(1e-2);
  });

  test('a throw that is saved at every step keeps to its parabola', () => {
    let world = new World();
    world.addParticle({ velocity: at(3, 4) });
    world.addBody({ shape: ball, position: at(0, 10), velocity: at(3, 4) });
    world.addRope({ from: at(0, 20), to: at(1, 20), velocity: at(3, 4) });
    for (const _ of range(60)) world = reloaded(step(world, 1));
    expect(world.particles[0].position).toBeNear(1e-12, at(3, 4 - 4.9));
    expect(world.bodies[0].position).toBeNear(1e-12, at(3, 14 - 4.9));
    expect(world.ropes[0].center).toBeNear(1e-4, at(3.5, 24 - 4.9));
  });

  test('a mass on a spring that is saved at every step follows its cosine', () => {
    let world = new World({ gravity: at(0) });
    world.addSpring(world.addParticle({ pinned: true }), world.addParticle({ position: at(1.2) }), {
      stiffness: 25,
      restLength: 1,
    });
    for (const _ of range(60)) world = reloaded(step(world, 1));
    expect(world.particles[1].position.x).toBeNear(2e-4, 1 + 0.2 * Math.cos(5));
  });

  test('a winch goes on counting whole turns, and stops at its limit', () => {
    const world = new World();
    const settings = { motor: { speed: 10 }, limits: [0, 25], ...(dimensions === 3 && { axis: [0, 0, 1] }) };
    world.addJoint({ type: 'hinge', a: world.addBody({ shape: ball }), ...settings });
    const loaded = reloaded(step(world, 120));
    expect(loaded.joints[0].angle).toBeNear(1e-2, 20);
    expect(step(loaded, 60).joints[0].angle).toBeNear(1e-2, 25);
  });

  test('an emitter goes on with the same random stream, bit for bit', () => {
    const world = new World();
    world.addEmitter({
      velocity: at(1, 3),
      rate: 77,
      lifetime: 0.4,
      spread: 1,
      lifetimeVariation: 0.5,
      speedVariation: 0.5,
    });
    const [original, loaded] = [world, reloaded(step(world, 31))].map((each) => step(each, 17).emitters[0]);
    expect(loaded.count).toBeAtLeast(20);
    for (const name of ['ids', 'positions', 'velocities', 'lifetimes']) expect(loaded[name]).toEqual(original[name]);
  });

  function sleepingStacks() {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const shape = { type: 'box', size: [0.5, 0.5, 0.5].slice(0, dimensions) };
    for (const i of range(6)) world.addBody({ shape, position: at(i < 3 ? 0 : 5, 0.25 + 0.5 * (i % 3)), mass: 1 });
    world.addRope({ from: at(9, 2), to: at(9, 1), pins: [0] });
    return step(world, 180);
  }
  const sleepers = (world) => [...world.bodies.slice(1), ...world.ropes].map(({ sleeping }) => +sleeping).join('');

  test('sleepers stay asleep without a word, and wake with those that they fell asleep with', () => {
    const world = reloaded(sleepingStacks());
    const [places, events] = [placesIn(world), heard(world, 'sleep', 'wake')];
    expect(placesIn(step(world, 5))).toEqual(places);
    expect([sleepers(world), events]).toEqual(['1111111', []]);
    world.bodies[1].remove();
    expect(sleepers(step(world, 1))).toMatch(/^00111/);
    expect(step(world, 60).bodies[1].position.y).toBeNear(1e-3, 0.25);
  });

  test('sleeping particles stay asleep, and wake as the originals do', () => {
    const world = sleepingStacks();
    const beads = [1.6, 1.8].map((y) => world.addParticle({ position: at(5, y), radius: 0.1 }));
    const hook = world.addParticle({ position: at(20, 3), pinned: true });
    world.addSpring(hook, world.addParticle({ position: at(20, 2) }), { stiffness: 100, damping: 15 });
    const loaded = step(reloaded(step(world, 300)), 5);
    expect(loaded.particles.map(({ sleeping }) => sleeping)).toEqual([true, true, true, true]);
    expect(sleepers(loaded)).toBe('1111111');
    loaded.bodies[6].remove();
    loaded.particles[2].position = at(20, 4);
    const [lower, upper, , bob] = step(loaded, 200).particles;
    expect(lower.position.y).toBeNear(2e-3, beads[0].position.y - 0.5);
    expect(upper.position.y).toBeAtMost(beads[1].position.y - 0.49);
    expect(bob.position.y).toBeNear(1e-3, 3 - 0.098);
  });

  test('a sleeping stack that is struck answers as the original does', () => {
    const world = sleepingStacks();
    world.addBody({ shape: ball, position: at(0, 2.5), velocity: at(0, -7), mass: 2 });
    expect(sleepers(reloaded(world))).toMatch(/^1111110/);
    // The loaded stack's loads are unknown, so it takes more substeps, and the ball goes 3.6 mm in one of the original's.
    expect(drift(world, 30)).toBeAtMost(3.7e-3);
  });

  test('sleepers that an edit was about to wake are saved awake, and the original is left asleep', () => {
    const world = sleepingStacks();
    world.gravity = at(0, 9.8);
    const loaded = reloaded(world);
    expect([sleepers(world), sleepers(loaded)]).toEqual(['1111111', '0000000']);
    expect(step(loaded, 30).bodies[3].position.y).toBeNear(1e-3, 1.25 + 4.9 * 0.25);
  });

  test('a joint whose bodies have all been made static is kept, and holds when they move again', () => {
    const world = new World();
    const body = world.addBody({ shape: ball, position: at(1) });
    world.addJoint({ type: 'distance', b: body, anchorA: at(0) });
    body.type = 'static';
    const loaded = reloaded(world);
    loaded.bodies[0].type = 'dynamic';
    const { position } = step(loaded, 20).bodies[0];
    expect(position.length()).toBeNear(1e-4, 1);
    expect(position.y).toBeAtMost(-0.4);
  });

  test('a joint and a spring on a plane that faces down keep their places', () => {
    const world = new World();
    const roof = world.addBody({
      type: 'static',
      shape: { type: 'plane', ...(dimensions === 2 && { normal: [0, -1] }) },
      mask: 0,
    });
    const body = world.addBody({ shape: ball, position: at(2, -1) });
    world.addJoint({
      type: 'hinge',
      a: roof,
      b: body,
      anchor: at(1, -0.5),
      ...(dimensions === 3 && { axis: [0, 0, 1] }),
    });
    world.addSpring(roof, body, { anchorA: at(3, -0.2) });
    expect(drift(step(world, 10), 30)).toBeAtMost(1e-4);
  });
});

test('a sleeping hammock springs back when the sleeper in it is removed', () => {
  const world = new World();
  const cloth = world.addCloth({ grid: level(1, 8, [0, 2, 0]), material: 'jersey', pins: [0, 7, 56, 63], damping: 5 });
  world.addBody({
    shape: { type: 'box', size: [0.3, 0.1, 0.3] },
    position: cloth.center.add([0, 0.06, 0]),
    mass: 0.5,
    damping: 5,
  });
  const loaded = step(reloaded(step(world, 400)), 2);
  const { center } = loaded.cloths[0];
  expect([loaded.cloths[0].sleeping, loaded.bodies[0].sleeping]).toEqual([true, true]);
  loaded.bodies[0].remove();
  expect(step(loaded, 30).cloths[0].center.y).toBeAtLeast(center.y + 0.01);
});

test('old tears are not reported again, and the scrap that they freed falls', () => {
  const world = new World();
  world.addRope({ from: [0, 0, 0], to: [0, -1, 0], segments: 4, pins: [0] }).cut(2, 3);
  const loaded = reloaded(step(world, 1));
  const events = heard(loaded, 'tear');
  const rope = step(loaded, 29).ropes[0];
  expect(events).toEqual([]);
  expect(rope.vertex(2).y).toBeNear(1e-3, -0.5);
  expect(rope.vertex(4).y).toBeNear(1e-3, -1 - 4.9 * 0.25);
});
