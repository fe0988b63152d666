// One of each kind of thing, in 3D and in 2D. Every test in this folder runs over these tables.
import * as spatial from 'hookean';
import * as planar from 'hookean/2d';
import { flatChain, SOLIDS as PLANAR_SOLIDS } from '../planar/support.ts';
import { boxMesh, GROUNDS, SOLIDS } from '../support/bodies.ts';
import { thingsOf } from '../support/chaos.ts';
import { range } from '../support/motion.ts';
import { level, triangulated } from '../support/sheets.ts';

// biome-ignore lint/suspicious/noExplicitAny: a world or a handle of either package
export type Any = any;

/** Adds what a thing needs about a point, and returns the call that adds the thing, with options in place of its own. */
type Prepare = (world: Any, x: number, y: number) => (options?: object) => Any;

export interface Kind {
  name: string;
  /** Matter moves by itself, and scenery does not. A link joins two pieces of matter, and a force acts on one. */
  role: 'matter' | 'scenery' | 'link' | 'force' | 'emitter' | 'liquid' | 'source';
  space: Space;
  prepare: Prepare;
}

export interface Space {
  name: string;
  dimensions: number;
  engine: Any;
  at(x?: number, y?: number, z?: number): number[];
  ball(radius: number): object;
  box(x: number, y?: number, z?: number): object;
  /** Each way to make a floor that is level at y = 0, and so many metres wide. */
  floors: Record<string, (width: number) => object>;
}

function spaceOf(dimensions: number, floors: Space['floors']): Space {
  const at = (x = 0, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const box = (x: number, y = x, z = x) => ({ type: 'box', size: at(x, y, z) });
  return {
    name: `${dimensions}D`,
    dimensions,
    engine: dimensions === 3 ? spatial : planar,
    at,
    ball: (radius) => ({ type: dimensions === 3 ? 'sphere' : 'circle', radius }),
    box,
    floors: {
      plane: () => ({ shape: { type: 'plane' } }),
      shelf: (width) => ({ shape: box(width, 0.02, width), position: at(0, -0.01) }),
      ...floors,
    },
  };
}

export const SPACES: Space[] = [
  spaceOf(3, {
    mesh: (width) => ({ shape: GROUNDS['open mesh'](width) }),
    heightfield: (width) => ({ shape: GROUNDS.heightfield(width) }),
  }),
  spaceOf(2, { chain: (width) => ({ shape: flatChain(width, 8) }) }),
];

/** All matter is about this many metres across. */
export const SIZE = 0.4;
export const JELLY = { density: 100, young: 1e4, poisson: 0.3 };
export const FIELDS = { swirl: (position: Any) => position.multiply(-0.01) };

export function cubeMesh(size: number, [x, y, z]: number[] = [0, 0, 0]) {
  const { positions, indices }: Any = boxMesh(size);
  return { positions: positions.map((value, i) => value + [x, y, z][i % 3]), indices };
}

function kindsOf(space: Space): Kind[] {
  const { at, engine } = space;
  const is3d = space.dimensions === 3;
  const half = SIZE / 2;
  const alone =
    (call: string, own: (x: number, y: number) => object): Prepare =>
    (world, x, y) =>
    (options) =>
      world[call]({ ...own(x, y), ...options });
  const particle = alone('addParticle', (x, y) => ({ position: at(x, y), radius: 0.05 }));
  const body = (own: object) => alone('addBody', (x, y) => ({ ...own, position: at(x, y) }));
  const brick = body({ shape: space.box(0.1), mass: 1 });
  const soft = (own: object) => alone('addSoftBody', (x, y) => ({ ...own, position: at(x, y), material: JELLY }));
  const between =
    (end: Prepare, join: (world: Any, a: Any, b: Any, options?: object) => Any): Prepare =>
    (world, x, y) => {
      const [a, b] = [-half, half].map((offset) => end(world, x + offset, y)());
      return (options) => join(world, a, b, options);
    };
  const spring = (world, a, b, options) => world.addSpring(a, b, options);
  const rod = (world, a, b, options) => world.addRod(a, b, options);
  const joint = (type: string, own: object = {}) =>
    between(brick, (world, a, b, options) => world.addJoint({ type, a, b, ...own, ...options }));
  const force =
    (law: (options?: object) => Any): Prepare =>
    (world, x, y) => {
      const on = [particle(world, x - half, y)(), brick(world, x + half, y)()];
      return (options) => world.addForce(law(options), { on });
    };
  const sheet = (x: number, y: number) => level(SIZE, 4, [x, y, 0]);

  const matter: Record<string, Prepare> = {
    point: alone('addParticle', (x, y) => ({ position: at(x, y) })),
    particle,
    ...Object.fromEntries(
      Object.entries(is3d ? SOLIDS : PLANAR_SOLIDS).map(([name, own]) => [name, body({ ...own(half), density: 100 })]),
    ),
    character: alone('addCharacter', (x, y) => ({ position: at(x, y - half), height: SIZE, radius: 0.1, mass: 1 })),
    rope: alone('addRope', (x, y) => ({ from: at(x - half, y), to: at(x + half, y), segments: 4 })),
    ...(is3d
      ? {
          cloth: alone('addCloth', (x, y) => ({ grid: sheet(x, y) })),
          'cloth from a mesh': alone('addCloth', (x, y) => ({ mesh: triangulated(sheet(x, y)) })),
          balloon: alone('addCloth', (x, y) => ({ mesh: cubeMesh(SIZE, [x, y, 0]), pressure: 50 })),
          'soft box': soft({ box: { size: SIZE, cells: 2 } }),
          'soft mesh': soft({ mesh: cubeMesh(SIZE), resolution: 2 }),
        }
      : {
          'soft polygon': soft({ shape: space.box(SIZE), cells: 6 }),
          'spring mesh': alone('addSpringMesh', (x, y) => ({
            grid: { origin: [x - half, y - half], u: [SIZE, 0], v: [0, SIZE], columns: 2, rows: 2 },
            radius: 0.02,
          })),
        }),
  };
  const scenery: Record<string, Prepare> = {
    ...Object.fromEntries(
      Object.entries(space.floors).map(([name, floor]) => [
        name,
        // A plane has no edge, so it is put below everything.
        alone('addBody', (x, y) => ({ ...floor(SIZE), type: 'static', position: at(x, name === 'plane' ? -9 : y) })),
      ]),
    ),
    'kinematic body': body({ shape: space.box(half), type: 'kinematic' }),
    sensor: body({ shape: space.ball(half), type: 'static', sensor: true }),
  };
  const link: Record<string, Prepare> = {
    spring: between(particle, spring),
    rod: between(particle, rod),
    'spring on bodies': between(brick, spring),
    'rod on bodies': between(brick, rod),
    hinge: joint('hinge', is3d ? { axis: [0, 0, 1] } : {}),
    slider: joint('slider', { axis: at(1), limits: [-0.1, 0.1] }),
    'fixed joint': joint('fixed'),
    'distance joint': joint('distance'),
    'hinge with a position motor': joint('hinge', {
      ...(is3d && { axis: [0, 0, 1] }),
      motor: { target: 0.1, frequency: 2 },
    }),
    wheel: joint('wheel', { ...(is3d && { axis: [0, 0, 1] }), suspension: { frequency: 3 } }),
    'general joint': joint('general', {
      angular: is3d ? ['locked', 'free', { limits: [-1, 1] }] : { limits: [-1, 1] },
    }),
    ...(is3d && { 'ball joint': joint('ball', { axis: [1, 0, 0], swing: 1 }) }),
  };
  const forces: Record<string, Prepare> = {
    drag: force((options) => engine.drag({ linear: 0.1, quadratic: 0.1, ...options })),
    gravitation: force((options) => engine.gravitation({ G: 0.01, ...options })),
    attractor: force((options) => engine.attractor({ position: at(0, 9), ...options })),
    wind: force((options) => engine.wind({ velocity: at(1), turbulence: 0.3, ...options })),
    buoyancy: force((options) => engine.buoyancy({ level: 0.3, density: 10, ...options })),
    field: force((options) => engine.field(FIELDS.swirl, { name: 'swirl', ...options })),
  };
  const emitter = alone('addEmitter', (x, y) => ({
    position: at(x, y),
    velocity: at(0, 0.5),
    spread: 1,
    rate: 120,
    capacity: 30,
    seed: 1,
  }));
  // Its bounds reach through the floor, so that it is the floor that holds it.
  const liquid: Prepare = (world, x, y) => (options) => {
    const bounds = { min: at(x - half, -SIZE, -half), max: at(x + half, y + SIZE, half) };
    const water = world.addLiquid({ bounds, cellSize: 0.1, ...options });
    water.fill({ shape: space.box(SIZE, half, SIZE), position: at(x, y) });
    return water;
  };
  const source: Prepare = (world, x, y) => {
    const water = liquid(world, x, y)();
    return (options) => water.addSource({ position: at(x, y + half), radius: 0.05, ...options });
  };
  const flowing = { emitter: { emitter }, liquid: { liquid }, source: { 'liquid source': source } };
  return Object.entries({ matter, scenery, link, force: forces, ...flowing }).flatMap(([role, table]) =>
    Object.entries(table).map(([name, prepare]) => ({ name: `${space.name} ${name}`, role, space, prepare }) as Kind),
  );
}

export const KINDS: Kind[] = SPACES.flatMap(kindsOf);

export function kindsThatAre(...roles: Kind['role'][]): Kind[] {
  return KINDS.filter(({ role }) => roles.includes(role));
}

/** The kinds that have vertices to pin and attach. */
export const DEFORMABLES: Kind[] = KINDS.filter(({ name }) => /rope|cloth|balloon|soft/.test(name));

export function emptyWorld({ engine }: Space, options: object = {}): Any {
  return new engine.World(options);
}

export function flooredWorld(space: Space, options: object = {}, floor: string = 'plane'): Any {
  const world = emptyWorld(space, options);
  world.addBody({ type: 'static', ...space.floors[floor](40) });
  return world;
}

/** One thing, which lands on a floor within a third of a second. */
export function sceneOf({ space, prepare }: Kind) {
  const world = flooredWorld(space);
  const add = prepare(world, 0, 0.4);
  return { world, add, thing: add() };
}

/** Every kind in a row over a floor, with a particle or a body tied to each kind that has vertices. */
export function worldOfEverything(space: Space): Any {
  const world = flooredWorld(space);
  for (const [i, kind] of KINDS.filter((other) => other.space === space).entries()) {
    const thing = kind.prepare(world, i, 0.4)();
    if (DEFORMABLES.includes(kind)) thing.attach(0, addHolder(world, space, i % 2 ? 'body' : 'particle', thing));
  }
  return world;
}

/** A particle or a small body at a deformable's first vertex, which touches nothing. */
export function addHolder(world: Any, space: Space, holder: string, thing: Any, options: object = {}): Any {
  const own = { position: thing.vertex(0), mass: 0.05, mask: 0, ...options };
  return holder === 'body' ? world.addBody({ shape: space.ball(0.05), ...own }) : world.addParticle(own);
}

/** The centres, vertices or living particles of a thing. */
export function pointsOf(thing: Any, { dimensions, engine }: Space): Any[] {
  if (thing.vertexCount) return range(thing.vertexCount).map((i) => thing.vertex(i));
  if (thing.particles) return thing.particles.map(({ position }) => position);
  if (thing.count === undefined) return [thing.centerOfMass ?? thing.position];
  const Vector = dimensions === 3 ? engine.Vec3 : engine.Vec2;
  const { positions } = thing;
  return range(thing.count).map((i) => new Vector(...positions.subarray(dimensions * i, dimensions * (i + 1))));
}

/** All that can move: particles, dynamic bodies, deformables, emitters and liquids. */
export function moversOf(world: Any): Any[] {
  const bodies = world.bodies.filter(({ type }) => type === 'dynamic');
  return [
    world.particles,
    bodies,
    world.characters,
    world.ropes,
    world.cloths ?? [],
    world.softBodies,
    world.emitters,
    world.liquids,
  ].flat();
}

export function isAllFinite(world: Any, space: Space): boolean {
  const numbers = moversOf(world).flatMap((thing) => pointsOf(thing, space).flatMap((point) => point.toArray()));
  return [...numbers, world.energy().total].every(Number.isFinite);
}

/** All that a world would store, and every bit of its motion. */
export function stateOf(world: Any): string {
  return `${world.hash()} ${thingsOf(world).length} ${JSON.stringify(world)}`;
}

export function contextOf(world: Any): Any {
  return world.context;
}
