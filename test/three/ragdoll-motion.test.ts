import { World } from 'hookean';
import { Grab } from 'hookean/three';
import { Ray, Vector3 } from 'three';
import { test } from 'vitest';
import { idle, mannequin } from '../../scenes/mannequin.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { LONG } from '../support/tags.ts';
import { beast, inCentimetres, onFloor, performing, placeOf } from './ragdoll-support.ts';
import { catchUp, drawnVertices, run, STEP, setUp, worstGap } from './support.ts';

campaign(
  [
    ['a walk', {}],
    ['a walk in centimetres', { make: inCentimetres }],
    ['a walk at a tenth of the size', { scale: 0.1 }],
    ['a walk in pixels', { scale: 100, gravity: [0, -980, 0] }],
    ['a walk under sideways gravity', { gravity: [9.8, 0, 0] }],
    ['a walk with no gravity', { gravity: [0, 0, 0] }],
  ],
  6,
)('at full strength it follows %s to a hundredth of its height', (_, options) => {
  const { play } = performing({ strength: 1, ...options });
  play(0.4);
  expect(play(0.8)).toBeAtMost(0.0177);
});

campaign([24, 144], 2)('at %i frames a second its bones are one step behind a model that is carried along', (rate) => {
  const { binding } = setUp();
  const mesh = beast();
  binding.addRagdoll(mesh, { strength: 1 });
  for (let frame = 1; frame <= 2 * rate; frame++) {
    mesh.position.x = (3 * frame) / rate;
    binding.advance(1 / rate);
    if (frame > rate) expect(placeOf(mesh, 'trunk').x).toBeNear(0.005, mesh.position.x - 3 * STEP);
  }
});

test('it follows an arm right round, a knee the wrong way, and a bone that has no body', LONG, () => {
  const { binding } = setUp();
  const [mesh, twin] = [mannequin(), mannequin()];
  const ragdoll = binding.addRagdoll(mesh, { strength: 1 });
  for (let step = 1; step <= 150; step++) {
    for (const root of [mesh, twin]) {
      root.getObjectByName('leftArm').rotation.z = 0.05 * step;
      root.getObjectByName('leftShin').rotation.x = -0.005 * step;
      root.getObjectByName('neck').rotation.x = 0.006 * step;
    }
    binding.advance(STEP);
    // The clip starts at full speed, which nothing with mass can.
    if (step < 15) continue;
    for (const name of ['leftHand', 'leftFoot', 'head'])
      expect(ragdoll.bodyOf(name).position).toBeNear(0.025, placeOf(twin, name));
  }
});

test('at full strength it pushes a crate ahead of it', () => {
  const { world, model, play } = performing({ strength: 1, clip: idle });
  const crate = world.addBody({ shape: { type: 'box', size: [1, 1.2, 1] }, position: [0, 0.6, 0.8], mass: 30 });
  play(1.5, () => model.translateZ(STEP).position.z);
  expect(placeOf(model, 'hips').z).toBeNear(0.05, 1.5);
  expect(crate.position.z).toBeAtLeast(2);
});

test('the weaker it is the further a blow moves it, and it gets its pose back', LONG, () => {
  const reels = [1, 0.6, 0.35].map((strength) => {
    const { ragdoll, play, error } = performing({ strength, clip: idle });
    ragdoll.bodyOf('chest').applyImpulse([0, 0, -120]);
    const reel = play(2.5);
    expect(error()).toBeAtMost(0.05);
    return reel;
  });
  expect(reels[1]).toBeAtLeast(1.5 * reels[0]);
  expect(reels[2]).toBeAtLeast(Math.max(0.2, 1.5 * reels[1]));
});

test.each([1, 0.5])(
  'limp, it falls and sleeps while its clip plays on, and at %f it stands up gently',
  LONG,
  (strength) => {
    const { world, ragdoll, play, error } = performing({ strength, clip: idle });
    play(0.25);
    ragdoll.strength = 0;
    while (world.time < 8 && !ragdoll.bodies[0].sleeping) play(0.25);
    expect(ragdoll.bodies[0].sleeping).toBe(true);
    expect(ragdoll.bodyOf('head').position.y).toBeAtMost(0.5);

    ragdoll.strength = strength;
    let highest = 0;
    const speed = play(2.5, () => {
      highest = Math.max(highest, ragdoll.bodyOf('hips').position.y);
      return world.momentum().length() / 70;
    });
    expect(speed).toBeAtMost(2.5);
    expect(highest).toBeAtMost(0.98 + 0.03);
    expect(error()).toBeAtMost(0.04);
  },
);

test('limp, it falls as a stone does', () => {
  const { world, binding } = setUp();
  binding.addRagdoll(beast(), { mass: 30, strength: 1 }).strength = 0;
  run(binding, 1);
  expect(world.momentum()).toBeWithin(1e-6, [0, -30 * 9.8, 0]);
});

test('a model that jumps away is walked after, unless the ragdoll is reset; and a still one sleeps', () => {
  const { world, binding } = onFloor();
  const mesh = beast();
  const ragdoll = binding.addRagdoll(mesh, { strength: 1 });
  run(binding, 0.1);
  mesh.position.x = 100;
  run(binding, 0.5);
  expect(world.momentum().length() / ragdoll.mass).toBeAtMost(2);
  ragdoll.reset();
  run(binding, 3);
  expect(placeOf(mesh, 'trunk')).toBeNear(0.005, [100, 0.6, -0.25]);
  expect(ragdoll.bodies[0].sleeping).toBe(true);
  mesh.getObjectByName('tail').rotation.y = 0.5;
  run(binding, 1);
  expect(placeOf(mesh, 'tip').x).toBeNear(0.005, 100 - 0.3 * Math.sin(0.5));
});

test('the bones are drawn between steps, keep the animation in their own fields, and are given back', () => {
  const { world, binding } = setUp({ gravity: [0, 0, 0] });
  const mesh = beast();
  const fields = () => mesh.skeleton.bones.map(({ position, quaternion }) => [...position, ...quaternion]);
  const [pose, skin] = [fields(), drawnVertices(mesh)];
  const ragdoll = binding.addRagdoll(mesh);
  for (const body of ragdoll.bodies) body.velocity = [6, 0, 0];
  binding.advance(3.25 * STEP);
  for (const name of ['root', 'hips', 'trunk', 'tip']) expect(placeOf(mesh, name).x).toBeNear(1e-6, 6 * 2.25 * STEP);
  expect(fields()).toEqual(pose);
  expect([binding.thingOf(mesh), binding.objectOf(ragdoll.bodyOf('tail'))]).toEqual([ragdoll.bodies[0], mesh]);

  ragdoll.strength = 1;
  ragdoll.remove();
  expect([ragdoll.removed, world.bodies, world.joints]).toEqual([true, [], []]);
  expect(worstGap(drawnVertices(mesh), skin)).toBeAtMost(1e-9);
  expect(mesh.skeleton.bones.every(({ matrixAutoUpdate }) => matrixAutoUpdate)).toBe(true);
});

test('a drag by one hand lifts the whole figure', LONG, () => {
  const { world, binding } = onFloor();
  const ragdoll = binding.addRagdoll(mannequin());
  const grab = Grab.along(world, new Ray(new Vector3(0.8, 1.4, 4), new Vector3(0, 0, -1)));
  expect(grab.target).toBe(ragdoll.bodyOf('leftHand'));
  binding.beforeStep(() => grab.pull());
  grab.goal = [0.8, 3, 0];
  run(binding, 2);
  expect(grab.position).toBeNear(0.15, [0.8, 3, 0]);
  expect(Math.min(...ragdoll.bodies.map(({ position }) => position.y))).toBeAtLeast(0.5);
});

test('a restore in mid-stagger replays to the bit, with the strength that it had', () => {
  const { world, binding, model, mixers, ragdoll, play } = performing({ strength: 0.5 });
  ragdoll.bodyOf('chest').applyImpulse([40, 0, -100]);
  play(0.2);
  const [snapshot, { time }] = [world.snapshot(), mixers[0]];
  const onwards = () => {
    mixers[0].setTime(time);
    for (const strength of [ragdoll.strength, 0, 1]) {
      ragdoll.strength = strength;
      play(0.2);
    }
    catchUp(binding);
    return [world.hash(), world.joints.length, placeOf(model, 'leftHand')];
  };
  const first = onwards();
  ragdoll.bodyOf('head').remove();
  world.restore(snapshot);
  expect(ragdoll.strength).toBe(0.5);
  expect(onwards()).toEqual(first);
  expect(World.fromJSON(JSON.parse(JSON.stringify(world))).joints.length).toBe(world.joints.length);
});

test('a restore to before it was made frees the bones', () => {
  const { world, binding } = setUp();
  const [mesh, snapshot] = [beast(), world.snapshot()];
  const ragdoll = binding.addRagdoll(mesh, { strength: 0.1 });
  run(binding, 0.2);
  world.restore(snapshot);
  run(binding, 0.1);
  expect(ragdoll.removed).toBe(true);
  expect(placeOf(mesh, 'trunk')).toBeNear(1e-9, [0, 0.6, -0.25]);
});

test('a limb whose joint is removed falls off, and the rest carries on', () => {
  const { ragdoll, model, play } = performing({ strength: 1, clip: idle });
  ragdoll.joints.find(({ b }) => b === ragdoll.bodyOf('leftForearm')).remove();
  ragdoll.bodyOf('rightHand').remove();
  play(1);
  expect(placeOf(model, 'leftForearm').y).toBeAtMost(0.4);
  expect(placeOf(model, 'head').y).toBeNear(0.01, 1.53);
});

test('an arm that has come to rest on a box drops when the box is taken away', () => {
  const { world, binding } = onFloor();
  const mesh = mannequin().rotateX(-Math.PI / 2);
  mesh.position.y = 0.14;
  mesh.getObjectByName('leftArm').rotation.y = -0.5;
  const box = world.addBody({
    type: 'static',
    shape: { type: 'box', size: [0.3, 0.25, 0.4] },
    position: [0.7, 0.125, -1.4],
  });
  const ragdoll = binding.addRagdoll(mesh);
  while (world.time < 6 && !ragdoll.bodies[0].sleeping) run(binding, 0.25);
  expect(ragdoll.bodies[0].sleeping).toBe(true);
  expect(placeOf(mesh, 'leftHand').y).toBeAtLeast(0.25);
  box.remove();
  run(binding, 1);
  expect(placeOf(mesh, 'leftHand').y).toBeAtMost(0.1);
});
