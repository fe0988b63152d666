// Shapes and scenes for rigid bodies, and their totals worked out without the world's own.
import { type Body, Quat, type ShapeOptions, Vec3, type Vec3Like, World } from 'hookean';
import { g, highest, range, sum } from './motion.ts';
import { level, triangulated } from './sheets.ts';
import { addFloor } from './solids.ts';

export const DEGREE = Math.PI / 180;

/** A rotation that lines nothing up with an axis. */
export const ASKEW: Quat = Quat.fromEuler(0.4, -1.1, 2.3);

export const ball = (radius: number): ShapeOptions => ({ type: 'sphere', radius });
export const box = (x: number, y = x, z = x): ShapeOptions => ({ type: 'box', size: [x, y, z] });
export const cylinder = (radius: number, height: number): ShapeOptions => ({ type: 'cylinder', radius, height });
export const capsule = (radius: number, height: number): ShapeOptions => ({ type: 'capsule', radius, height });

export function ballMass(density: number, radius: number): number {
  return (density * 4 * Math.PI * radius ** 3) / 3;
}

export function cornersOf(x: number, y = x, z = x): Vec3[] {
  return range(8).map((i) => new Vec3(x * ((i & 1) - 0.5), y * (((i >> 1) & 1) - 0.5), z * ((i >> 2) - 0.5)));
}

/** A box as a closed mesh. */
export function boxMesh(x: number, y = x, z = x): ShapeOptions {
  const quads = [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6];
  const indices = range(6).flatMap((face) => [0, 1, 2, 0, 2, 3].map((i) => quads[4 * face + i]));
  return { type: 'mesh', positions: cornersOf(x, y, z).flatMap((corner) => corner.toArray()), indices };
}

/** A level square of triangles about the origin. */
export function flatMesh(size: number, side: number): ShapeOptions {
  return { type: 'mesh', ...triangulated(level(size, side)) };
}

export function terrain(size: number, side: number, heightAt = (_x: number, _z: number) => 0): ShapeOptions {
  const at = (i: number): number => size * (i / (side - 1) - 0.5);
  const heights = range(side * side).map((i) => heightAt(at(i % side), at(Math.floor(i / side))));
  return { type: 'heightfield', heights, columns: side, rows: side, size: [size, size] };
}

/** Each shape that can be dynamic, `size` tall about its origin, and lying as it would come to rest. */
export const SOLIDS = {
  sphere: (size: number) => ({ shape: ball(size / 2) }),
  box: (size: number) => ({ shape: box(1.4 * size, size, 1.2 * size) }),
  capsule: (size: number) => ({ shape: capsule(size / 2, size), rotation: Quat.fromAxisAngle(Vec3.X, Math.PI / 2) }),
  cylinder: (size: number) => ({ shape: cylinder(0.7 * size, size) }),
  hull: (size: number) => {
    const points = cornersOf(1.5 * size, size, 1.5 * size).map((p) =>
      p.y > 0 ? p.multiplyComponents([0.7, 1, 0.7]) : p,
    );
    return { shape: { type: 'hull', points } };
  },
  compound: (size: number) => {
    const parts = [
      { shape: box(1.5 * size, 0.5 * size, size), position: [0, size / 4, 0] },
      ...[-1, 1].map((side) => ({
        shape: box(0.3 * size, 0.5 * size, size),
        position: [0.6 * side * size, -size / 4, 0],
      })),
    ];
    return { shape: { type: 'compound', parts } };
  },
  mesh: (size: number) => ({ shape: boxMesh(1.3 * size, size, 1.1 * size) }),
} satisfies Record<string, (size: number) => { shape: ShapeOptions; rotation?: Quat }>;

export type SolidName = keyof typeof SOLIDS;
export const SOLID_NAMES = Object.keys(SOLIDS) as SolidName[];

/** Each shape that can only be ground, level at y = 0 and at least `size` wide. */
export const GROUNDS = {
  plane: (_size: number): ShapeOptions => ({ type: 'plane' }),
  'open mesh': (size: number) => flatMesh(size, 9),
  heightfield: (size: number) => terrain(size, 9),
};

export type GroundName = keyof typeof GROUNDS;
export const GROUND_NAMES = Object.keys(GROUNDS) as GroundName[];

/** Angular momentum about the centre of mass. */
export function spinOf({ rotation, inertia, angularVelocity }: Body): Vec3 {
  const local = rotation.conjugate().rotate(angularVelocity);
  return rotation.rotate(inertia.map((row) => local.dot(row)));
}

export function kineticEnergyOf(bodies: readonly Body[]): number {
  return (
    sum(bodies.map((body) => body.mass * body.velocity.lengthSquared() + spinOf(body).dot(body.angularVelocity))) / 2
  );
}

/** Kinetic energy and that of default gravity. */
export function energyOf(bodies: readonly Body[]): number {
  return kineticEnergyOf(bodies) + sum(bodies.map((body) => body.mass * g * body.centerOfMass.y));
}

export function totalMomentum(bodies: readonly Body[]): Vec3 {
  return bodies.reduce((total, body) => total.addScaled(body.velocity, body.mass), Vec3.ZERO);
}

export function totalAngularMomentum(bodies: readonly Body[]): Vec3 {
  return bodies.reduce(
    (total, body) => total.addScaled(body.centerOfMass.cross(body.velocity), body.mass).add(spinOf(body)),
    Vec3.ZERO,
  );
}

/** The largest distance of any vector from `from`. */
export function wander(vectors: readonly Vec3[], from: Vec3Like): number {
  return highest(vectors.map((vector) => vector.distanceTo(from)));
}

/** The period of a pendulum over that of its small swings, by the arithmetic-geometric mean. */
export function swingFactor(amplitude: number): number {
  let [a, b] = [1, Math.cos(amplitude / 2)];
  for (const _ of range(8)) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return 1 / a;
}

/** Every number that moves in a world of bodies, with the counts of what it holds. */
export function rigidStateOf(world: World): number[] {
  return [
    world.time,
    ...[world.bodies, world.joints, world.springs, world.rods].map((list) => list.length),
    ...Object.values(world.energy()),
    ...world.bodies.flatMap((body) => [
      ...[body.position, body.rotation, body.velocity, body.angularVelocity].flatMap((value) => value.toArray()),
      Number(body.sleeping),
    ]),
    ...world.joints.flatMap((joint) => [...joint.force.toArray(), ...joint.torque.toArray()]),
    ...world.particles.flatMap((p) => [...p.position.toArray(), ...p.velocity.toArray()]),
  ];
}

/** A small world with bodies that rest, slide, roll, bounce and swing, and a particle among them. */
export function workshop() {
  const world = new World();
  const floor = addFloor(world, { surface: 'floor' });
  const crate = world.addBody({ shape: box(1), position: [0, 0.5, 0], mass: 10 });
  const lid = world.addBody({ shape: box(0.8, 0.2, 0.8), position: [0, 1.1, 0], velocity: [0.5, 0, 0], mass: 2 });
  const roller = world.addBody({ shape: ball(0.2), position: [-2, 0.2, 0.1], velocity: [4, 0, 0], mass: 3 });
  const rock = world.addBody({
    ...SOLIDS.hull(0.3),
    position: [0.1, 2.5, 0],
    rotation: ASKEW,
    mass: 1,
    restitution: 0.4,
  });
  const arm = world.addBody({ shape: box(1, 0.1, 0.1), position: [3.5, 2, 0], mass: 1 });
  const bob = world.addBody({ shape: ball(0.1), position: [4, 1.5, 0], mass: 0.5 });
  const hinge = world.addJoint({ type: 'hinge', b: arm, anchor: [3, 2, 0], axis: Vec3.Z });
  const spring = world.addSpring(arm, bob, { stiffness: 50, anchorA: [4, 2, 0] });
  const bead = world.addParticle({ position: [-0.2, 1.6, 0.2], radius: 0.05, mass: 0.1 });
  return { world, floor, crate, lid, roller, rock, arm, bob, hinge, spring, bead };
}

export type Workshop = ReturnType<typeof workshop>;

/** A column of cubes that stands on y = 0, from the bottom up. */
export function addStack(world: World, count: number, size = 1): Body[] {
  return range(count).map((i) => world.addBody({ shape: box(size), position: [0, (i + 0.5) * size, 0] }));
}
