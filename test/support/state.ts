import { type ErrorCode, HookeanError, World, wind } from 'hookean';
import { expect } from './expect.ts';
import { upright } from './sheets.ts';
import { addFloor } from './solids.ts';

/** Every number that moves, with the counts of what does not. */
export function stateOf(world: World): number[] {
  return [
    world.time,
    world.forces.length,
    world.bodies.length,
    ...Object.values(world.energy()),
    ...world.particles.flatMap((p) => [...p.position.toArray(), ...p.velocity.toArray()]),
    ...[...world.springs, ...world.rods].map((link) => link.tension),
    ...[...world.ropes, ...world.cloths].flatMap((thing) => [...thing.positions]),
    ...world.cloths.flatMap((cloth) => [...cloth.normals]),
  ];
}

export function isAllFinite(world: World): boolean {
  return stateOf(world).every(Number.isFinite);
}

/** A small world with one of everything, all of it moving, and soon to hit the floor. */
export function busyScene() {
  const world = new World();
  const floor = addFloor(world, { position: [0, -0.6, 0], restitution: 0.3 });
  const anchor = world.addParticle({ position: [2, 1, 0], pinned: true });
  const bob = world.addParticle({ position: [2.5, 1, 0], velocity: [0, 0, 1], radius: 0.1 });
  const ball = world.addParticle({ position: [3, 0, 0.2], mass: 0.3, radius: 0.1 });
  const rod = world.addRod(anchor, bob);
  const spring = world.addSpring(bob, ball, { stiffness: 3 });
  const rope = world.addRope({ from: [-2, 0, 0], to: [-1, 0, 0], segments: 8, pins: [0] });
  const cloth = world.addCloth({ grid: upright(0.5, 0.5, 5, 5), pins: [0] });
  const breeze = world.addForce(wind({ velocity: [2, 0, 3], turbulence: 0.3 }));
  return { world, floor, anchor, bob, ball, rod, spring, rope, cloth, breeze };
}

export type BusyScene = ReturnType<typeof busyScene>;

export function errorOf(call: () => unknown): HookeanError {
  try {
    call();
  } catch (error) {
    if (error instanceof HookeanError) return error;
    throw error;
  }
  throw new Error('It did not throw');
}

export function expectRefusal(call: () => unknown, code: ErrorCode, named: string): void {
  let thrown: unknown;
  try {
    call();
  } catch (error) {
    thrown = error;
  }
  expect(thrown, `a refusal that names ${named}`).toBeInstanceOf(HookeanError);
  expect(thrown).toMatchObject({ code, message: expect.stringContaining(named) });
}
