import { type Body, Quat, type ShapeOptions, Vec2, Vec3, World } from 'hookean';
import { withRole } from './level.ts';
import { addBlock } from './props.ts';
import type { Scene } from './scene.ts';
import { addTank, fillAcross } from './tank.ts';

/** The boat from above, as x and z in m, with its bow to the right. */
const OUTLINE: readonly Vec2[] = [
  [-0.42, -0.24],
  [0.2, -0.24],
  [0.42, -0.14],
  [0.56, 0],
  [0.42, 0.14],
  [0.2, 0.24],
  [-0.42, 0.24],
].map((point) => Vec2.from(point));
const EDGES: readonly Vec2[][] = OUTLINE.map((point, i) => [point, OUTLINE[(i + 1) % OUTLINE.length]]);
/** m². */
export const DECK_AREA: number = EDGES.reduce((sum, [from, to]) => sum + from.cross(to) / 2, 0);
/** m. The height of the boat's sides, and the thickness of its planks. */
export const SIDE: number = 0.2;
const PLANK: number = 0.02;
/** kg. */
export const BOAT_MASS: number = 20;
/** m. */
const DEPTH: number = 0.42;
const QUAY: number = 0.75;
const INGOT: Vec3 = new Vec3(0.12, 0.07, 0.17);
/** The place of each ingot in the boat, as x and z in m. This order keeps it level. */
const BERTHS: readonly number[][] = [0, 1, -1, 2, -2].map((row) => [0.14 * row, 0]);
/** s, for each ingot. */
const TURN: number = 2.5;

function slab(height: number): ShapeOptions {
  return { type: 'hull', points: OUTLINE.flatMap(({ x, y }) => [x, 0, y, x, height, y]) };
}

function hull(): ShapeOptions {
  const sides = EDGES.map(([from, to]) => {
    const along = to.subtract(from);
    const { x, y } = from.lerp(to, 0.5).add(along.perpendicular().withLength(PLANK / 2));
    return {
      shape: { type: 'box', size: [along.length(), SIDE - PLANK, PLANK] } as const,
      position: [x, (SIDE + PLANK) / 2, y],
      rotation: Quat.fromAxisAngle(Vec3.Y, -Math.atan2(along.y, along.x)),
    };
  });
  return { type: 'compound', parts: [{ shape: slab(PLANK) }, ...sides] };
}

/** Steers an ingot up from the quay, over the boat and down into it, as `share` of its turn passes. */
function hoist(ingot: Body, boat: Body, [x, z]: number[], share: number): void {
  const berth = boat.toWorld([x, PLANK + INGOT.y / 2, z]);
  const above = share < 0.1 ? ingot.position : berth;
  const goal = share < 0.35 ? new Vec3(above.x, QUAY + 0.2, above.z) : berth;
  // A load that came on all at once would duck the boat twice as far as it will lie.
  ingot.gravityScale = Math.min(1, Math.max(0, (share - 0.6) / 0.35));
  if (share > 0.6) return;
  ingot.velocity = goal.subtract(ingot.position).multiply(8).limit(1.5);
  ingot.angularVelocity = Vec3.ZERO;
}

export const boat: Scene<{ loaded: number; mass: number }> = {
  title: 'Loading a boat',
  description:
    'Each ingot sinks the boat by its own weight of water, until the water comes over the side. Drag them yourself, too.',
  defaults: { loaded: 5, mass: 14 },
  parameters: {
    loaded: { label: 'ingots to load', unit: '', min: 0, max: BERTHS.length, step: 1 },
    mass: { label: 'mass of each', unit: 'kg', min: 5, max: 25, step: 1 },
  },
  build({ loaded, mass }, options): World {
    const world = new World(options);
    const water = addTank(world, [1.68, 0.72, 0.96], 0.06);
    addBlock(world, [0, QUAY, -0.71], [1.74, QUAY, 0.4], { userData: { role: 'quay' } });
    const draught = BOAT_MASS / (water.material.density * DECK_AREA);
    const afloat = [-0.07, DEPTH - draught, 0];
    world.addBody({ shape: hull(), position: afloat, mass: BOAT_MASS, userData: { role: 'boat' } });
    for (const [i, berth] of BERTHS.entries()) {
      const position = [0.25 * (i - 2), QUAY + INGOT.y / 2, -0.68];
      const userData = { role: 'ingot', berth: i < loaded ? berth : undefined };
      world.addBody({ shape: { type: 'box', size: INGOT }, position, mass, friction: 0.9, userData });
    }
    // The boat is to start dry, so a solid stands in its hold while the tank is filled.
    const plug = world.addBody({ type: 'static', shape: slab(SIDE), position: afloat });
    fillAcross(water, -0.84, 0.84, DEPTH);
    plug.remove();
    return world;
  },
  direct(world): void {
    const turns = world.time / TURN - 0.25;
    const ingot = withRole(world, 'ingot')[Math.floor(turns)];
    if (ingot?.userData.berth) hoist(ingot, withRole(world, 'boat')[0], ingot.userData.berth, turns % 1);
  },
};
