import { gravitation, Vec3, World } from 'hookean';
import { G, SOLAR_MASS } from './orbits.ts';
import { randomSource } from './random.ts';
import type { Scene } from './scene.ts';

/** m. */
export const KILOPARSEC: number = 3.0857e19;
/** s. */
export const MILLION_YEARS: number = 3.156e13;

const SOFTENING: number = 0.4 * KILOPARSEC;
/** kg. */
const MASS: number = 1e11 * SOLAR_MASS;
/** The share of a galaxy's mass that is in its stars. The rest is a point at its centre. */
const DISC_SHARE: number = 0.12;
/** How far off the companion starts, and how close it comes. */
const START: number = 36 * KILOPARSEC;
const CLOSEST: number = 21 * KILOPARSEC;

/** A disc in the xz plane, whose density falls by e every 2.5 kpc if it has the whole of `MASS`. */
function addGalaxy(world: World, share: number, stars: number, center: Vec3, drift: Vec3): void {
  const core = (1 - DISC_SHARE) * share * MASS;
  const mass = (DISC_SHARE * share * MASS) / stars;
  const scale = 2.5 * KILOPARSEC * Math.sqrt(share);
  world.addParticle({ mass: core, position: center, velocity: drift });
  const random = randomSource(stars);
  const radii = Array.from({ length: stars }, () => -scale * Math.log(random() * random()));
  for (const [i, radius] of radii.sort((a, b) => a - b).entries()) {
    const angle = 2 * Math.PI * random();
    const outward = new Vec3(Math.cos(angle), 0, Math.sin(angle));
    // It circles the mass within its orbit, give or take a few per cent.
    const speed = Math.sqrt((G * (core + i * mass) * radius ** 2) / Math.hypot(radius, SOFTENING) ** 3);
    const stir = new Vec3(random() - 0.5, random() - 0.5, random() - 0.5).multiply(0.08);
    world.addParticle({
      position: center.addScaled(outward, radius).add([0, 0.06 * radius * (random() - 0.5), 0]),
      velocity: drift.addScaled(Vec3.Y.cross(outward).add(stir), speed),
      mass,
    });
  }
}

export const galaxy: Scene<{ stars: number; companion: number; theta: number }> = {
  title: 'Galaxy',
  description:
    'Thousands of stars that all pull on each other, in SI units. A passing galaxy’s tide draws out the arms.',
  defaults: { stars: 9000, companion: 0.4, theta: 0.7 },
  parameters: {
    stars: { label: 'stars', unit: '', min: 500, max: 20_000, step: 500 },
    companion: { label: 'companion’s mass', unit: '', min: 0.05, max: 1, step: 0.05 },
    theta: { label: 'opening angle θ', unit: '', min: 0.3, max: 1.2, step: 0.05 },
  },

  build({ stars, companion, theta }, options): World {
    const world = new World({ ...options, gravity: [0, 0, 0], timeStep: 0.5 * MILLION_YEARS, substeps: 1 });
    world.addForce(gravitation({ G, softening: SOFTENING, theta }));
    // They pass on a parabola, the same way round as they turn, about a centre of mass that stays at the origin.
    const speed = Math.sqrt((2 * G * (1 + companion) * MASS) / START);
    const approach = new Vec3(-Math.sqrt(1 - CLOSEST / START), 0, -Math.sqrt(CLOSEST / START)).multiply(speed);
    const add = (share: number, count: number, arm: number): void =>
      addGalaxy(world, share, Math.round(count), new Vec3(arm * START, 0, 0), approach.multiply(arm));
    add(1, 0.88 * stars, -companion / (1 + companion));
    add(companion, 0.12 * stars, 1 / (1 + companion));
    return world;
  },
};
