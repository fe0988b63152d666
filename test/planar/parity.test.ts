// Whatever 3D has, 2D has too, under the same name or that of its counterpart. Members and options are found from the
// handles themselves, so a new one fails here until 2D has it or this file says why it has no meaning there.
import * as spatial from 'hookean';
import * as planar from 'hookean/2d';
import { test } from 'vitest';
import { emptyWorld, KINDS, SPACES, sceneOf } from '../hard-use/kinds.ts';
import { isReadOnly, membersOf, optionsOf } from '../hard-use/members.ts';
import { expect } from '../support/expect.ts';
import { range, run } from '../support/motion.ts';

const COUNTERPARTS = {
  rotation: 'angle',
  volume: 'area',
  Vec3: 'Vec2',
  mesh: 'shape',
  resolution: 'cells',
  box: 'shape',
};
/** A sheet in a plane is a soft body or a spring mesh, and nothing there can turn about a line in the plane. A car is made of wheel joints. */
const MEANINGLESS = [
  'addCloth',
  'cloths',
  'Cloth',
  'addVehicle',
  'vehicles',
  'Vehicle',
  'Wheel',
  'FABRICS',
  'Quat',
  'spinningFriction',
  'swing',
  'steering',
  'axisA',
  'axisB',
];

function expectCovered(names: string[], planarNames: string[], counterparts: object = COUNTERPARTS): void {
  const wanted = names.filter((name) => !MEANINGLESS.includes(name)).map((name) => counterparts[name] ?? name);
  expect(wanted.filter((name) => !planarNames.includes(name))).toEqual([]);
}

/** A method with the number of arguments that it declares, or a property with whether it can be written. */
function signaturesOf(handle): Map<string, unknown> {
  return new Map(
    membersOf(handle).map(([name, { get, value }]) => [name, get ? isReadOnly(handle, name) : value.length]),
  );
}

function expectSameMembers(handle, planarHandle): void {
  const [signatures, planarSignatures] = [signaturesOf(handle), signaturesOf(planarHandle)];
  // A liquid has its `volume` and its `mesh` under those names in both.
  expectCovered([...signatures.keys()], [...planarSignatures.keys()], handle.kind === 'liquid' ? {} : COUNTERPARTS);
  for (const [name, signature] of signatures) {
    if (planarSignatures.has(name)) expect([name, planarSignatures.get(name)]).toEqual([name, signature]);
  }
}

const TWINS = { sphere: 'circle', hull: 'polygon', 'soft box': 'soft polygon' };
const PAIRS = KINDS.filter(({ space }) => space.dimensions === 3).flatMap((kind) => {
  const name = kind.name.slice(3);
  const twin = KINDS.find((other) => other.name === `2D ${TWINS[name] ?? name}`);
  return twin ? [{ name, kind, twin }] : [];
});

test('every kind of thing but cloth is compared', () => {
  const kindsOf = (kinds) => new Set(kinds.map((kind) => sceneOf(kind).thing.kind));
  const all = kindsOf(KINDS.filter(({ space }) => space.dimensions === 3));
  expect(kindsOf(PAIRS.map(({ twin }) => twin)).add('cloth')).toEqual(all);
});

test('the exports', () => expectCovered(Object.keys(spatial), Object.keys(planar)));

test('the members of a world', () => expectSameMembers(new spatial.World(), new planar.World()));

test.each(PAIRS)('the members and options of a $name', ({ kind, twin }) => {
  const [scene, planarScene] = [sceneOf(kind), sceneOf(twin)];
  expectSameMembers(scene.thing, planarScene.thing);
  expectCovered(optionsOf(scene.add), optionsOf(planarScene.add));
});

test.each(
  Object.entries({
    World: (world, options) => new world.constructor(options),
    addForce: (world, options) => world.addForce(spatial.drag(), options),
    setContact: (world, options) => world.setContact('a', 'b', options),
    ...Object.fromEntries(
      ['raycast', 'raycastAll', 'shapecast', 'overlap', 'closestPoint', 'explode'].map((call) => [
        call,
        (world, options) => world[call](options),
      ]),
    ),
  }),
)('the options of %s', (_name, call) => {
  const [options, planarOptions] = SPACES.map((space) => optionsOf((given) => call(emptyWorld(space), given)));
  expectCovered(options, planarOptions);
});

test('advance calls beforeStep ahead of each step', () => {
  const world = new planar.World();
  const calls = [];
  world.advance(3 / 60, (stepsLeft) => calls.push([stepsLeft, Math.round(world.time * 60)]));
  expect(calls).toEqual([
    [3, 0],
    [2, 1],
    [1, 2],
  ]);
});

test('isHeld tells which vertices are pinned or attached', () => {
  const world = new planar.World();
  const rope = world.addRope({ from: [0, 0], to: [1, 0], segments: 2, pins: [0] });
  rope.attach(2, world.addParticle({ position: [1, 0] }));
  expect(range(3).map((vertex) => rope.isHeld(vertex))).toEqual([true, false, true]);
});

test('the normals of a spinning soft disc point away from its centre', () => {
  const world = new planar.World({ gravity: [0, 0] });
  const disc = world.addSoftBody({ shape: { type: 'circle', radius: 1 }, angularVelocity: 1, material: 'rubber' });
  const { normals } = disc;
  run(world, 1);
  for (const i of disc.outline) expect([normals[2 * i], normals[2 * i + 1]]).toBeNear(0.02, disc.vertex(i).normalize());
  expect([...normals.subarray(2 * disc.outline.length)].every((part) => part === 0)).toBe(true);
});

test('emitted particles stay in the plane in a gusty wind, and off a round body', () => {
  const world = new planar.World({ gravity: [0, -980] });
  world.addBody({ type: 'static', shape: { type: 'circle', radius: 80 }, position: [0, -200] });
  world.addForce(planar.wind({ velocity: [50, 0], turbulence: 1, density: 1e-4 }));
  const emitter = world.addEmitter({ velocity: [0, -300], spread: 1, rate: 0, radius: 2 });
  emitter.burst(500);
  run(world, 1);
  const { kernel, heap } = world.context;
  const zOf = (i) =>
    heap.view.getFloat32(kernel.emittedNumber(kernel.swarmOf(emitter.address), i >> 1, 2, i & 1), true);
  expect(range(1000).every((i) => zOf(i) === 0)).toBe(true);
});
