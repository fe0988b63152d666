import { Vec3, World, wind } from 'hookean';
import { lathe, type ProfilePoint } from './lathe.ts';
import type { Scene } from './scene.ts';

const SEGMENTS = 8;
const RINGS = 10;
/** m. Without it, a light weight or a stiff wind would take the balloons away for good. */
const TETHER = 0.35;

/** m. A pear, whose first point is the knot. */
const PROFILE = Array.from({ length: RINGS + 1 }, (_, i): ProfilePoint => {
  const angle = (Math.PI * i) / RINGS;
  const radius = i % RINGS === 0 ? 0 : 0.17 * Math.sin(angle) * (1 - 0.22 * Math.cos(angle));
  return [radius, 0.2 * (1 - Math.cos(angle))];
});

export const balloons: Scene<{ lift: number; weight: number; windSpeed: number }> = {
  title: 'Balloons',
  description:
    'Three helium balloons tug at a tethered weight, and lift a light one. Choose Cut to free or burst them.',
  defaults: { lift: 1.04, weight: 120, windSpeed: 0.8 },
  parameters: {
    lift: { label: 'lift', unit: 'kg/m³', min: 0, max: 1.2, step: 0.02 },
    weight: { label: 'weight', unit: 'g', min: 10, max: 300, step: 5 },
    windSpeed: { label: 'wind', unit: 'm/s', min: 0, max: 4, step: 0.1 },
  },

  build({ lift, weight, windSpeed }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addForce(wind({ velocity: [windSpeed, 0, 0], turbulence: 0.5 }));
    const block = world.addBody({
      shape: { type: 'box', size: [0.1, 0.06, 0.1] },
      position: [0, 0.03, 0],
      mass: weight / 1000,
    });

    world.addJoint({ type: 'distance', b: block, anchorA: [-0.2, 0.005, 0], limits: [0, TETHER] });
    const { positions, indices } = lathe(PROFILE, 14);
    for (let i = 0; i < 3; i++) {
      const outwards = Vec3.X.rotate(Vec3.Y, (2 * Math.PI * i) / 3);
      const place = outwards.multiply(0.35).add([0, 0.7 + 0.12 * i, 0]);
      const knot = world.addParticle({ position: place, mass: 0.001 });

      const mesh = { positions: positions.map((value, at) => value + place.toArray()[at % 3]), indices };
      const skin = { density: 0.025, stretch: 100 };
      world.addCloth({ mesh, material: skin, pressure: 2000, lift, userData: { pins: [0] } }).attach(0, knot);

      const from = outwards.multiply(0.02).add([0, 0.065, 0]);
      const string = world.addRope({ from, to: place, segments: SEGMENTS, mass: 0.001, radius: 0.003 });
      string.attach(0, block);
      string.attach(SEGMENTS, knot);
    }
    return world;
  },
};
