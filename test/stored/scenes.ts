// Worlds whose stillness rests on what a solver remembers from step to step, which a stored world does not hold.

import { World } from 'hookean';
import * as planar from 'hookean/2d';
import { SphereGeometry } from 'three';
import { range } from '../support/motion.ts';
import { level, upright } from '../support/sheets.ts';

function floored(Class = World) {
  const world = new Class({ sleep: false });
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  return world;
}

function stack(world, masses: number[]) {
  const dimensions = world.gravity.toArray().length;
  for (const [i, mass] of masses.entries()) {
    const [size, position] = [
      [0.5, 0.5, 0.5],
      [0, 0.25 + 0.5 * i, 0],
    ].map((vector) => vector.slice(0, dimensions));
    world.addBody({ shape: { type: 'box', size }, position, mass });
  }
  return world;
}

function scene(fill) {
  return () => {
    const world = floored();
    fill(world);
    return world;
  };
}

function hammock(mass: number) {
  return scene((world) => {
    world.addCloth({ grid: level(1, 12, [0, 2, 0]), material: 'canvas', pins: [0, 11, 132, 143], damping: 3 });
    const { center } = world.cloths[0];
    world.addBody({
      shape: { type: 'sphere', radius: 0.15 },
      position: center.add([0, 0.16, 0]),
      mass,
      damping: 3,
      angularDamping: 3,
    });
  });
}

/** Each with the m by which a loaded copy may differ from it in the next second. */
export const AT_REST = {
  'a stack of ten boxes': [2e-4, () => stack(floored(), Array(10).fill(1))],
  'a stack of ten boxes in 2D': [2e-4, () => stack(floored(planar.World), Array(10).fill(1))],
  '100 kg on 1 kg': [2e-4, () => stack(floored(), [1, 100])],
  'a chain of joints with 100 kg on it': [
    1e-6,
    scene((world) => {
      let a = null;
      for (const i of range(6)) {
        const b = world.addBody({
          shape: { type: 'sphere', radius: 0.1 },
          position: [0, 3 - 0.3 * i, 0],
          mass: i < 5 ? 1 : 100,
        });
        world.addJoint({ type: 'ball', a, b, anchor: [0, 3.15 - 0.3 * i, 0] });
        a = b;
      }
    }),
  ],
  'a rope with 10 kg on it': [
    1e-6,
    scene((world) => {
      const rope = world.addRope({ from: [0, 3, 0], to: [0, 2, 0], pins: [0], damping: 3 });
      rope.attach(20, world.addParticle({ position: [0, 2, 0], mass: 10, damping: 3 }));
    }),
  ],
  'a hammock with 5 kg in it': [2e-3, hammock(5)],
  'a hammock with 70 kg in it': [1e-2, hammock(70)],
  'a cloth stretched by 5%': [
    5e-5,
    scene((world) => {
      const pins = range(12).flatMap((row) => [12 * row, 12 * row + 11]);
      const cloth = world.addCloth({ grid: level(1, 12, [0, 2, 0]), pins, damping: 3 });
      const { center } = cloth;
      for (const pin of pins)
        cloth.moveVertex(pin, cloth.vertex(pin).add([0.05 * (cloth.vertex(pin).x - center.x), 0, 0]));
    }),
  ],
  'a hanging cloth': [
    2e-4,
    scene((world) => {
      world.addCloth({ grid: { ...upright(1, 1, 12, 12), origin: [0, 3, 0] }, pins: [0, 11], damping: 3 });
    }),
  ],
  'a balloon at 2 kPa': [
    2e-4,
    scene((world) => {
      const { attributes, index } = new SphereGeometry(0.2, 12, 8).translate(0, 0.21, 0);
      world.addCloth({
        mesh: { positions: attributes.position.array, indices: index.array },
        pressure: 2000,
        damping: 3,
      });
    }),
  ],
  'jello under 5 kg': [
    1e-3,
    scene((world) => {
      world.addSoftBody({ box: { size: 0.3, cells: 3 }, position: [0, 0.15, 0], damping: 3 });
      world.addBody({ shape: { type: 'box', size: [0.3, 0.1, 0.3] }, position: [0, 0.35, 0], mass: 5, damping: 3 });
    }),
  ],
};
