import { type FabricName, World, wind } from 'hookean';
import { FABRIC_CHOICE, type Scene } from './scene.ts';

/** m. */
const WIDTH = 0.4;
const SPACING = 0.025;

export const foldingCloth: Scene<{ fabric: FabricName; length: number; friction: number }> = {
  title: 'Folding cloth',
  description: 'A scarf falls end first, and piles up in folds that rest on each other.',
  defaults: { fabric: 'canvas', length: 1.6, friction: 0.6 },
  parameters: {
    fabric: FABRIC_CHOICE,
    length: { label: 'length', unit: 'm', min: 0.6, max: 2.4, step: 0.1 },
    friction: { label: 'friction', unit: '', min: 0, max: 1, step: 0.05 },
  },

  build({ fabric, length, friction }): World {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addForce(wind());

    // It leans a little, or it would have no side to buckle to.
    const rows = Math.round(length / SPACING) + 1;
    world.addCloth({
      grid: { origin: [-WIDTH / 2, length + 0.05, -0.03], u: [WIDTH, 0, 0], v: [0, -length, 0.06], columns: 11, rows },
      material: fabric,
      friction,
    });
    return world;
  },
};
