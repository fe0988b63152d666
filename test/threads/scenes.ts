// Between them, these reach every stage that is shared.
import { createHash } from 'node:crypto';
import { field, wind } from 'hookean';
import { flat, randomFrom, sphere, sheet as surface } from '../mesh/support.ts';
import { groundedWorld } from '../support/chaos.ts';
import { range } from '../support/motion.ts';
import { splash } from '../support/splash.ts';

const sheet = (x: number, side: number) => ({
  origin: [x, 1, 0],
  u: [1, 0, 0],
  v: [0, 0.1, 1],
  columns: side,
  rows: side,
});

export function heap(dimensions: number, count: number = 300) {
  const world = groundedWorld(dimensions);
  const random = randomFrom(count);
  const at = (...all) => all.slice(0, dimensions);
  const shapes = [
    { type: 'box', size: at(0.5, 0.4, 0.3) },
    { type: dimensions === 3 ? 'sphere' : 'circle', radius: 0.25 },
    { type: 'capsule', radius: 0.12, height: 0.3 },
  ];
  const across = dimensions === 3 ? 6 : 30;
  for (const i of range(count)) {
    const layer = Math.floor(i / (dimensions === 3 ? 36 : 30));
    const position = at(0.6 * (i % across) + 0.1 * random(), 0.4 + 0.6 * layer, 0.6 * (Math.floor(i / 6) % 6));
    world.addBody({ shape: shapes[Math.floor(3 * random())], position, restitution: i % 7 ? 0 : 0.5 });
  }
  return world;
}

/** Chains that fall side by side, some limp, some stiff and some with joints that break. */
function chains(dimensions: number) {
  const world = groundedWorld(dimensions);
  const at = (...all) => all.slice(0, dimensions);
  for (const k of range(12)) {
    const links = range(9).map((i) =>
      world.addBody({
        shape: { type: 'box', size: at(0.2, 0.08, 0.08) },
        position: at(3 * k + 0.25 * i, 0.3 + 0.05 * i, 0),
      }),
    );
    const kind =
      dimensions === 3 && k % 2 ? { type: 'ball' } : { type: 'hinge', ...(dimensions === 3 && { axis: [0, 0, 1] }) };
    for (const i of range(8)) {
      const anchor = links[i].position.lerp(links[i + 1].position, 0.5);
      world.addJoint({
        ...kind,
        a: links[i],
        b: links[i + 1],
        anchor,
        ...(k % 3 === 0 && { breakForce: 20 * dimensions }),
      });
    }
  }
  return world;
}

/** They chatter until they have used up their share of impacts, which counts the narrow phase's effort. */
function bouncingChains() {
  const world = groundedWorld(3);
  world.bodies[0].restitution = 0.7;
  for (const k of range(24)) {
    const links = range(6).map((i) =>
      world.addBody({
        shape: { type: 'box', size: [0.2, 0.08, 0.08] },
        position: [4 * k + 0.25 * i, 0.3, 0],
        velocity: [0, -0.15 * k, 0],
        angularVelocity: [0.5, 2, 0.5],
        mass: 1,
      }),
    );
    for (const i of range(5))
      world.addJoint({ type: 'ball', a: links[i], b: links[i + 1], anchor: [4 * k + 0.25 * i + 0.125, 0.3, 0] });
  }
  return world;
}

function laundry() {
  const world = groundedWorld(3);
  const positions = [-1, 0.5, -1, 20, 0.5, -1, 20, 0.7, 2, -1, 0.7, 2];
  world.addBody({ type: 'static', shape: { type: 'mesh', positions, indices: [0, 2, 1, 0, 3, 2] } });
  world.addForce(wind({ velocity: [0, 0, 2] }));
  for (const i of range(5)) {
    world.addCloth({ grid: sheet(3 * i, 10), pins: i % 2 ? [0, 9] : [], selfCollision: i > 2 });
    world.addRope({ from: [3 * i, 1, 5], to: [3 * i + 1, 1, 5], pins: [0] });
    world.addSoftBody({ box: { size: 0.3, cells: 2 }, position: [3 * i, 0.4, 8] });
  }
  return world;
}

function sail() {
  const world = groundedWorld(3);
  world.addCloth({ grid: sheet(0, 40), pins: [0, 39], selfCollision: false });
  return world;
}

/** A sheet that crumples on a smaller one, which starts out through it. */
function folds() {
  const world = groundedWorld(3);
  world.addCloth({ grid: { origin: [0, 0.02, 0], u: [0.5, 0, 0], v: [0, 0.6, 0.03], columns: 30, rows: 36 } });
  world.addCloth({ grid: { origin: [0.1, 0.1, -0.1], u: [0.3, 0, 0], v: [0, 0.01, 0.3], columns: 9, rows: 9 } });
  return world;
}

/** A ball with a fine skin lands on a block of clay. */
function solids() {
  const world = groundedWorld(3);
  const material = { young: 2e4, yieldStrain: 0.02 };
  world.addSoftBody({ box: { size: 0.8, cells: 7 }, position: [0, 0.42, 0], material });
  const mesh = flat(surface(48, 48, (u, v) => sphere(u, v).map((x) => 0.3 * x)));
  world.addSoftBody({ mesh, resolution: 8, position: [0.1, 1.2, 0], material: { young: 2e4 } });
  return world;
}

function softSlab() {
  const world = groundedWorld(2);
  world.addSoftBody({ shape: { type: 'box', size: [1, 1] }, cells: 18, position: [0, 0.6], material: { young: 2e4 } });
  return world;
}

function fountain(isInField: boolean) {
  const world = groundedWorld(3);
  world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, position: [1, 1, 0] });
  const emitter = world.addEmitter({
    position: [0, 1, 0],
    rate: isInField ? 500 : 20_000,
    velocity: [2, 1, 0],
    spread: 1,
    seed: 1,
  });
  if (isInField)
    world.addForce(
      field((position, _velocity, _time, mass) => position.multiply(-mass)),
      { on: [emitter] },
    );
  return world;
}

export const SCENES = {
  'a heap': () => heap(3),
  'a heap in 2D': () => heap(2),
  chains: () => chains(3),
  'chains that bounce': bouncingChains,
  'chains in 2D': () => chains(2),
  'cloths, ropes and soft bodies apart': laundry,
  'one large cloth': sail,
  'cloth in folds': folds,
  'large soft bodies': solids,
  'a large soft body in 2D': softSlab,
  'a fountain': () => fountain(false),
  'a fountain in a field': () => fountain(true),
  // Each has over a thousand wet cells.
  'a splash': () => splash(3, 0.04).world,
  'a splash in 2D': () => splash(2, 0.0125).world,
  'a splash of honey': () => splash(2, 0.0125, { material: 'honey' }).world,
};

const STATS = ['awake', 'islands', 'contacts', 'impacts', 'substeps', 'iterations', 'work'];

/** All that a user sees of some steps. */
export function play(world, steps: number = 40): unknown[] {
  const seen: unknown[] = [];
  for (const name of ['contact', 'separate', 'impact', 'break', 'sleep', 'wake'])
    world.on(name, ({ a, b, target, impulse }) => seen.push([name, a?.id, b?.id, target?.id, impulse]));
  for (let i = 0; i < steps; i++) {
    world.step();
    seen.push(STATS.map((name) => world.stats[name]));
  }
  const digest = (array = new Float32Array()) => createHash('sha1').update(array).digest('hex');
  for (const { positions, normals } of [...(world.cloths ?? []), ...world.softBodies])
    seen.push(digest(positions), digest(normals));
  return [...seen, world.hash(), world.energy()];
}
