import { type FabricName, World, wind } from 'hookean';
import { FABRIC_CHOICE, type Scene } from './scene.ts';

export const drapedCloth: Scene<{ fabric: FabricName; friction: number; spin: number }> = {
  title: 'Draped cloth',
  description: 'A square of fabric floats down through still air and settles over a ball.',
  defaults: { fabric: 'denim', friction: 0.6, spin: 0 },
  parameters: {
    fabric: FABRIC_CHOICE,
    friction: { label: 'friction', unit: '', min: 0, max: 1, step: 0.05 },
    spin: { label: 'spin', unit: 'rad/s', min: 0, max: 6, step: 0.1 },
  },

  build({ fabric, friction, spin }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addBody({ type: 'static', shape: { type: 'capsule', radius: 0.04, height: 0.5 }, position: [0, 0.25, 0] });
    world.addBody({ type: 'static', shape: { type: 'sphere', radius: 0.35 }, position: [0, 0.75, 0] });

    world.addCloth({
      grid: { origin: [-0.7, 1.4, -0.7], u: [1.4, 0, 0], v: [0, 0, 1.4], columns: 56, rows: 56 },
      material: fabric,
      friction,
      angularVelocity: [0, spin, 0],
    });
    world.addForce(wind());
    return world;
  },
};
