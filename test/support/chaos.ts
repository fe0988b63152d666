// Random, valid use of a whole world. Each call picks from the world's own lists, so a seed repeats a run exactly.
import * as spatial from 'hookean';
import * as planar from 'hookean/2d';
import { randomFrom } from '../mesh/support.ts';
import { brick } from '../solids/support.ts';

export const DIMENSIONS = [3, 2] as const;

/** What these worlds are made with. */
export const worldOptions = {};

export function onThreads<T>(threads, use: () => T): T {
  worldOptions.threads = threads;
  try {
    return use();
  } finally {
    worldOptions.threads = undefined;
  }
}

export function groundedWorld(dimensions: number) {
  const world = new (dimensions === 3 ? spatial : planar).World(worldOptions);
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  return world;
}

export function thingsOf(world) {
  const lists =
    'particles springs rods forces bodies characters joints ropes cloths softBodies springMeshes emitters liquids'.split(
      ' ',
    );
  return [...lists.flatMap((list) => world[list] ?? []), ...world.liquids.flatMap(({ sources }) => sources)];
}

/** Returns functions that add one thing to the world, and that change it in one way. */
export function meddler(world, seed: number) {
  const is3d = world instanceof spatial.World;
  const laws = is3d ? spatial : planar;
  const random = randomFrom(seed);
  const between = (low, high) => low + (high - low) * random();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const vector = (size, y = 0) =>
    [between(-size, size), y + between(-size, size), between(-size, size)].slice(0, is3d ? 3 : 2);
  const place = () => vector(0.6, 0.9);
  const size = () => between(0.1, 0.3);
  const launch = () => ({ position: place(), velocity: vector(1), surface: pick([null, 'felt', 'ice']) });
  const movers = () => [...world.particles, ...world.bodies.filter((body) => body.type === 'dynamic')];
  const deformables = () => [...world.ropes, ...(world.cloths ?? []), ...world.softBodies];
  const twoOf = (items, use) => {
    const [a, b] = [pick(items), pick(items)];
    if (a !== b && !a.position.equals(b.position)) use(a, b);
  };
  const shape = () =>
    pick([
      { type: 'box', size: [size(), size(), size()].slice(0, is3d ? 3 : 2) },
      { type: is3d ? 'sphere' : 'circle', radius: size() / 2 },
      { type: 'capsule', radius: size() / 3, height: size() },
      is3d
        ? { type: 'mesh', positions: brick([size(), size(), size()]) }
        : { type: 'polygon', points: [0, 0, 0.3, 0, 0.1, 0.1, 0, 0.3] },
    ]);
  const sheet = () => ({ origin: place(), u: [0.6, 0, 0], v: [0, 0.1, 0.6], columns: 5, rows: 5 });

  const additions = [
    () => world.addParticle({ ...launch(), mass: size(), radius: pick([0, 0.05]) }),
    () => world.addBody({ ...launch(), shape: shape(), mass: size() }),
    () => world.addBody({ ...launch(), shape: world.bodies.slice(1).at(-1)?.shape ?? shape(), mass: size() }),
    () => twoOf(movers(), (a, b) => world.addSpring(a, b, { stiffness: 20, breakForce: pick([2, Infinity]) })),
    () => twoOf(world.particles, (a, b) => world.addRod(a, b)),
    () =>
      twoOf(
        world.bodies.filter((body) => body.type === 'dynamic'),
        (a, b) => world.addJoint({ type: 'hinge', a, b, ...(is3d && { axis: [0, 0, 1] }) }),
      ),
    () => world.addRope({ from: place(), to: place(), segments: 6, pins: pick([[], [0]]) }),
    () =>
      is3d
        ? world.addCloth({ grid: sheet(), pins: pick([[], [0, 4]]), tearStrain: pick([0.02, Infinity]) })
        : world.addSpringMesh({
            grid: { origin: place(), u: [0.3, 0], v: [0, 0.3], columns: 2, rows: 3 },
            breakForce: 80,
          }),
    () =>
      world.addSoftBody({
        ...launch(),
        material: { density: 100, young: 1e4 },
        ...(is3d
          ? pick([{ box: { size: 0.25, cells: 2 } }, { mesh: { positions: brick([0.3, 0.2, 0.2]) }, resolution: 2 }])
          : { shape: { type: 'box', size: [0.3, 0.2] }, cells: 6 }),
      }),
    () => world.addEmitter({ ...launch(), rate: 200, lifetime: 0.3, spread: 1 }),
    () => world.addForce(laws.drag({ linear: 0.1 }), { on: movers().filter(() => random() < 0.5) }),
    () =>
      world.addForce(
        pick([laws.wind({ velocity: vector(3), turbulence: 0.3 }), laws.buoyancy({ level: 0.2, density: 20 })]),
      ),
  ];
  const withOne = (list, use) => () => {
    const thing = pick(list());
    if (thing) use(thing, Math.floor(random() * thing.vertexCount));
  };
  const changes = [
    withOne(
      () => thingsOf(world).filter((thing) => thing.shape?.type !== 'plane'),
      (thing) => thing.remove(),
    ),
    withOne(movers, (thing) => thing.applyImpulse(vector(0.2))),
    withOne(movers, (thing) => Object.assign(thing, { surface: pick([null, 'felt', 'steel']), mass: size() })),
    withOne(
      () => world.bodies.slice(1),
      (body) => Object.assign(body, { type: pick(['static', 'dynamic']) }),
    ),
    withOne(
      () => world.joints,
      (joint) =>
        Object.assign(joint, { limits: pick([null, [-9, 9]]), motor: pick([null, { speed: 1, maxTorque: 0.1 }]) }),
    ),
    withOne(deformables, (thing, vertex) => thing.pin(vertex)),
    withOne(deformables, (thing, vertex) => thing.unpin(vertex)),
    withOne(deformables, (thing, vertex) => thing.cut?.(vertex)),
    withOne(deformables, (thing, vertex) =>
      thing.attach(vertex, world.addParticle({ position: thing.vertex(vertex), mass: 0.1 })),
    ),
    withOne(
      () => world.emitters,
      (emitter) => emitter.burst(20),
    ),
    () => world.setContact('felt', pick(['ice', 'steel']), { friction: random() }),
    () => world.explode({ position: place(), impulse: 0.1, radius: 0.5 }),
    () => Object.assign(world, { maxSteps: pick([10, 20]), sleep: random() < 0.8 }),
  ];
  return { add: () => pick(additions)(), change: () => pick(random() < 0.3 ? additions : changes)() };
}

/** A world with some of everything, part way through its first collisions. */
export function crowdedWorld(dimensions: number, seed: number) {
  const world = groundedWorld(dimensions);
  const { add } = meddler(world, seed);
  for (let i = 0; i < 16; i++) add();
  for (let i = 0; i < 20; i++) world.step();
  return world;
}
