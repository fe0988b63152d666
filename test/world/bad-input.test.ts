import { attractor, buoyancy, drag, field, gravitation, World, wind } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { run } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { type BusyScene, busyScene, expectRefusal, stateOf } from '../support/state.ts';

const NUMBER = [Number.NaN, Infinity, -Infinity, null, '1', true, [1], {}, 1n];
const NON_NEGATIVE = [...NUMBER, -1];
const POSITIVE = [...NON_NEGATIVE, 0];
const FRACTION = [...NON_NEGATIVE, 1.01];
const COUNT = [...POSITIVE, 2.5];
const FLAG = [null, 0, 1, 'true'];
const VECTOR = [
  null,
  1,
  'xyz',
  [],
  [1, 2],
  [1, 2, 3, 4],
  [0, Number.NaN, 0],
  [Infinity, 0, 0],
  [0, 0, '1'],
  { x: 1, y: 2 },
];
const VERTEX = [...NON_NEGATIVE, 0.5, 25];
const BREAK_FORCE = POSITIVE.filter((value) => value !== Infinity);

const SURFACE = { friction: NON_NEGATIVE, restitution: FRACTION };
const WORLD = {
  gravity: VECTOR,
  timeStep: POSITIVE,
  substeps: COUNT,
  maxSteps: COUNT,
  sleep: FLAG,
  integrator: ['leapfrog', null],
};
const PARTICLE = {
  position: VECTOR,
  velocity: VECTOR,
  mass: POSITIVE,
  radius: NON_NEGATIVE,
  damping: NON_NEGATIVE,
  pinned: FLAG,
  ...SURFACE,
};
const SPRING = { stiffness: NON_NEGATIVE, restLength: NON_NEGATIVE, damping: NON_NEGATIVE, breakForce: BREAK_FORCE };
const BODY = { position: VECTOR, rotation: [null, [0, 0, 0], [0, 0, 0, 0], [Number.NaN, 0, 0, 1]], ...SURFACE };
const WIND = { velocity: VECTOR, density: NON_NEGATIVE, turbulence: NON_NEGATIVE };
const SOFT = { damping: NON_NEGATIVE, ...SURFACE };
const LAUNCH = {
  ...SOFT,
  velocity: VECTOR,
  angularVelocity: VECTOR,
  pins: [null, 3, '0', ...VERTEX.map((bad) => [0, bad])],
};

const grid = level(1, 5);
const triangle = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const stranger = busyScene();

/** Makes bad calls on one scene, and checks that it then runs exactly as a twin does that never saw them. */
function expectNoTrace(abuse: (scene: BusyScene) => void): void {
  const [abused, twin] = [busyScene(), busyScene()];
  for (const { world } of [abused, twin]) run(world, 0.1);
  abuse(abused);
  expect(stateOf(abused.world)).toEqual(stateOf(twin.world));
  for (const { world } of [abused, twin]) run(world, 0.4);
  expect(stateOf(abused.world)).toEqual(stateOf(twin.world));
}

// biome-ignore lint/suspicious/noExplicitAny: these calls break the types on purpose
type Bad = any;
type BadValues = Record<string, unknown[]>;
type Call = (scene: BusyScene, options: Bad) => unknown;

const addShape: Call = ({ world }, shape) => world.addBody({ type: 'static', shape });

const OPTIONS: [string, Call, BadValues][] = [
  ['World', (_, o) => new World(o), WORLD],
  ['addParticle', ({ world }, o) => world.addParticle(o), PARTICLE],
  ['addSpring', ({ world, anchor, ball }, o) => world.addSpring(anchor, ball, o), SPRING],
  ['addRod', ({ world, anchor, ball }, o) => world.addRod(anchor, ball, o), { length: POSITIVE }],
  [
    'addForce',
    ({ world }, o) => world.addForce(drag({ linear: 1 }), o),
    { on: [null, 1, [null], [{}], [stranger.bob], stranger.bob] },
  ],
  ['drag', (_, o) => drag(o), { linear: NON_NEGATIVE, quadratic: NON_NEGATIVE }],
  ['gravitation', (_, o) => gravitation(o), { G: NUMBER, softening: NON_NEGATIVE, theta: NON_NEGATIVE }],
  ['attractor', (_, o) => attractor(o), { position: VECTOR, strength: NUMBER, softening: NON_NEGATIVE }],
  ['wind', (_, o) => wind(o), WIND],
  ['buoyancy', (_, o) => buoyancy(o), { level: NUMBER, density: NON_NEGATIVE, drag: NON_NEGATIVE }],
  [
    'addBody',
    ({ world }, o) => world.addBody({ type: 'static', shape: { type: 'plane' }, ...o }),
    { ...BODY, type: ['solid', null], shape: [undefined, null, 'plane', {}, { type: 'cube' }] },
  ],
  ['a sphere', (s, o) => addShape(s, { type: 'sphere', radius: 1, ...o }), { radius: [...POSITIVE, undefined] }],
  [
    'a box',
    (s, o) => addShape(s, { type: 'box', size: [1, 1, 1], ...o }),
    { size: [...VECTOR, [1, 0, 1], [1, 1, -1]] },
  ],
  [
    'a capsule',
    (s, o) => addShape(s, { type: 'capsule', radius: 1, height: 1, ...o }),
    { radius: POSITIVE, height: NON_NEGATIVE },
  ],
  [
    'addRope',
    ({ world }, o) => world.addRope({ from: [0, 0, 0], to: [1, 0, 0], ...o }),
    {
      ...LAUNCH,
      from: [...VECTOR, undefined],
      to: [...VECTOR, [0, 0, 0]],
      segments: COUNT,
      length: [...POSITIVE, 0.5],
      mass: POSITIVE,
      stiffness: POSITIVE,
      bend: NON_NEGATIVE,
      radius: POSITIVE,
    },
  ],
  [
    'addCloth',
    ({ world }, o) => world.addCloth({ grid, ...o }),
    {
      ...LAUNCH,
      thickness: POSITIVE,
      material: ['velvet', null, 3],
      grid: [undefined, null, []],
      mesh: [{ positions: triangle }, null],
    },
  ],
  [
    'a grid',
    ({ world }, o) => world.addCloth({ grid: { ...grid, ...o } }),
    {
      origin: VECTOR,
      u: [...VECTOR, [0, 0, 0], grid.v],
      v: VECTOR,
      columns: [...COUNT, 1],
      rows: [...COUNT, undefined],
    },
  ],
  [
    'a fabric',
    ({ world }, material) => world.addCloth({ grid, material }),
    { density: POSITIVE, stretch: POSITIVE, shear: NON_NEGATIVE, bend: NON_NEGATIVE, strainLimit: POSITIVE },
  ],
];

test.each(OPTIONS)('%s refuses bad and misspelt options by name, and changes nothing', (_name, call, options) => {
  expectNoTrace((scene) => {
    for (const [option, values] of Object.entries({ ...options, masss: [1] })) {
      for (const value of values) expectRefusal(() => call(scene, { [option]: value }), 'invalid-argument', option);
    }
  });
});

test.each<[keyof BusyScene, BadValues]>([
  ['world', WORLD],
  ['ball', PARTICLE],
  ['anchor', PARTICLE],
  ['spring', SPRING],
  ['rod', { length: POSITIVE }],
  ['floor', BODY],
  ['breeze', WIND],
  ['rope', { ...SOFT, radius: POSITIVE }],
  ['cloth', { ...SOFT, thickness: POSITIVE }],
])('the %s refuses bad values of its properties by name, and changes nothing', (name, properties) => {
  expectNoTrace((scene) => {
    for (const [property, values] of Object.entries(properties)) {
      for (const value of values)
        expectRefusal(() => Object.assign(scene[name], { [property]: value }), 'invalid-argument', property);
    }
  });
});

const NOT_A_PARTICLE = [undefined, null, 0, {}, stranger.bob];

test.each<[string, Call, unknown[]]>([
  ['advance: seconds', ({ world }, bad) => world.advance(bad), [...NON_NEGATIVE, undefined]],
  ['on: event', ({ world }, bad) => world.on(bad, () => {}), ['collide', null]],
  ['on: listener', ({ world }, bad) => world.on('contact', bad), [undefined, 'listener']],
  ['addParticle: options', ({ world }, bad) => world.addParticle(bad), [null, 1, [0, 1, 0]]],
  ['addSpring: a', ({ world, bob }, bad) => world.addSpring(bad, bob), NOT_A_PARTICLE],
  ['addRod: b', ({ world, bob }, bad) => world.addRod(bob, bad), NOT_A_PARTICLE],
  ['addSpring: a and b', ({ world, bob }) => world.addSpring(bob, bob), [undefined]],
  ['addForce: force', ({ world }, bad) => world.addForce(bad), [undefined, drag, { linear: 1 }, stranger.breeze]],
  ['on[1]', ({ world, bob, cloth }) => world.addForce(gravitation({ G: 1 }), { on: [bob, cloth] }), [undefined]],
  ['field: callback', (_, bad) => field(bad), [undefined, [0, 1, 0]]],
  ['applyForce', ({ ball }, bad) => ball.applyForce(bad), VECTOR],
  ['applyImpulse', ({ ball }, bad) => ball.applyImpulse(bad), VECTOR],
  ['cloth.pin: vertex', ({ cloth }, bad) => cloth.pin(bad), VERTEX],
  ['cloth.unpin: vertex', ({ cloth }, bad) => cloth.unpin(bad), VERTEX],
  ['rope.vertex: vertex', ({ rope }, bad) => rope.vertex(bad), VERTEX],
  ['rope.moveVertex: vertex', ({ rope }, bad) => rope.moveVertex(bad, [0, 0, 0]), VERTEX],
  ['rope.moveVertex: to', ({ rope }, bad) => rope.moveVertex(0, bad), VECTOR],
  ['rope.attach: vertex', ({ rope, ball }, bad) => rope.attach(bad, ball), VERTEX],
  ['rope.attach: to', ({ rope }, bad) => rope.attach(0, bad), NOT_A_PARTICLE],
  [
    'mesh.positions',
    ({ world }, positions) => world.addCloth({ mesh: { positions } }),
    [null, [], [0, 1], triangle.with(4, Number.NaN)],
  ],
  [
    'mesh.indices',
    ({ world }, indices) => world.addCloth({ mesh: { positions: triangle, indices } }),
    [
      [0, 1],
      [0, 1, 3],
      [0, -1, 2],
    ],
  ],
  ['mesh', ({ world }, positions) => world.addCloth({ mesh: { positions } }), [[0, 0, 0, 1, 0, 0, 2, 0, 0]]],
])('a bad argument is refused as %s, and changes nothing', (named, call, values) => {
  expectNoTrace((scene) => {
    for (const value of values) expectRefusal(() => call(scene, value), 'invalid-argument', named);
  });
});

test('a refusal gives the value and what is allowed', () => {
  const call = () => new World().addCloth({ grid: level(1, 64), pins: [0, 1, 4096] });
  expectRefusal(call, 'invalid-argument', 'addCloth: pins[2] is 4096, but the cloth has vertices 0 to 4095');
});
