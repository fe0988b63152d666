import { gravitation, Vec3, type World } from 'hookean';

// The n-body problem of the Benchmarks Game, from crates/core_simd/examples/nbody.rs in rust-lang/portable-simd.
// Masses are in suns, positions in AU and velocities in AU a day.
const PLANETS = [
  {
    mass: 0.0009547919384243266,
    position: new Vec3(4.841431442464721, -1.1603200440274284, -0.10362204447112311),
    velocity: new Vec3(0.001660076642744037, 0.007699011184197404, -6.90460016972063e-5),
  },
  {
    mass: 0.0002858859806661308,
    position: new Vec3(8.34336671824458, 4.124798564124305, -0.4035234171143214),
    velocity: new Vec3(-0.002767425107268624, 0.004998528012349172, 2.3041729757376393e-5),
  },
  {
    mass: 4.366244043351563e-5,
    position: new Vec3(12.894369562139131, -15.111151401698631, -0.22330757889265573),
    velocity: new Vec3(0.002964601375647616, 0.0023784717395948095, -2.9658956854023756e-5),
  },
  {
    mass: 5.1513890204661145e-5,
    position: new Vec3(15.379697114850917, -25.919314609987964, 0.17925877295037118),
    velocity: new Vec3(0.0026806777249038932, 0.001628241700382423, -9.515922545197159e-5),
  },
];

/** The Sun and the giant planets, with no momentum in all, in AU and years. */
export function addJovian(world: World, isSunLast: boolean = false): void {
  const recoil = PLANETS.reduce((total, { mass, velocity }) => total.addScaled(velocity, -mass), Vec3.ZERO);
  const system = [{ mass: 1, position: Vec3.ZERO, velocity: recoil }, ...PLANETS];
  for (const { mass, position, velocity } of isSunLast ? system.reverse() : system) {
    world.addParticle({ mass: 4 * Math.PI ** 2 * mass, position, velocity: velocity.multiply(365.24) });
  }
  world.addForce(gravitation({ G: 1 }));
}
