import { type Liquid, Vec3, type Vec3Like, type World } from 'hookean';

/** m. */
const GLASS: number = 0.03;

/** A floor, and on it an empty glass tank about the y axis. The glass is for bodies; the liquid has its bounds. */
export function addTank(world: World, size: Vec3Like, cellSize: number): Liquid {
  const { x, y, z } = Vec3.from(size);
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const addPane = (pane: Vec3Like, position: Vec3Like): unknown =>
    world.addBody({ type: 'static', shape: { type: 'box', size: pane }, position, userData: { role: 'glass' } });
  for (const side of [-1, 1]) {
    addPane([GLASS, y, z + 2 * GLASS], [(side * (x + GLASS)) / 2, y / 2, 0]);
    addPane([x, y, GLASS], [0, y / 2, (side * (z + GLASS)) / 2]);
  }
  return world.addLiquid({ bounds: { min: [-x / 2, 0, -z / 2], max: [x / 2, y, z / 2] }, cellSize });
}

/** Fills its whole width, between two values of x and up to a depth. */
export function fillAcross(liquid: Liquid, from: number, to: number, depth: number): void {
  const { min, max } = liquid.bounds;
  liquid.fill({
    shape: { type: 'box', size: [to - from, depth, max.z - min.z] },
    position: [(from + to) / 2, depth / 2, 0],
  });
}
