import { type Body, Quat, type ShapeOptions, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

/** m. The radius of the top's tip, and the height of its disc and of the end of its stem above the tip's centre. */
const TIP: number = 0.006;
const DISC_HEIGHT: number = 0.075;
export const STEM: number = 0.15;
/** m. */
const COIN_RADIUS: number = 0.035;
const COIN_THICKNESS: number = 0.004;

const TOP: ShapeOptions = {
  type: 'compound',
  parts: [
    { shape: { type: 'capsule', radius: TIP, height: STEM }, position: [0, STEM / 2, 0] },
    { shape: { type: 'cylinder', radius: 0.07, height: 0.016 }, position: [0, DISC_HEIGHT, 0] },
    // Studs show the spin. Three of them leave the inertia symmetric about the stem.
    ...[0, 1, 2].map((i) => ({
      shape: { type: 'sphere', radius: 0.011 } as const,
      position: new Vec3(0.05, DISC_HEIGHT + 0.008, 0).rotate(Vec3.Y, (2 * Math.PI * i) / 3),
    })),
  ],
};

/** rad/s. The slow root of I₁Ω²·cos θ − I₃ωΩ + mgl = 0, at which a top on a smooth floor precesses without nutation. */
export function precessionRate(top: Body, spin: number, g: number): number {
  const [across, along] = [top.inertia[0][0], top.inertia[1][1]];
  const moment = top.mass * g * top.centerOfMass.distanceTo(top.position);
  const cosine = top.rotation.rotate(Vec3.Y).y;
  return (2 * moment) / (along * spin + Math.sqrt((along * spin) ** 2 - 4 * across * moment * cosine));
}

/** m. How far the point on which a leaning coin rolls lies outside its centre, and below it. */
function contactOffset(lean: number): { outside: number; below: number } {
  const [sin, cos, half] = [Math.sin(lean), Math.cos(lean), COIN_THICKNESS / 2];
  return { outside: COIN_RADIUS * sin - half * cos, below: COIN_RADIUS * cos + half * sin };
}

/** rad/s. The rate at which a coin's centre goes steadily round a circle. For a thin one, Ω² = 4g·tan θ/(6R + r·sin θ). */
export function circlingRate(lean: number, circle: number, g: number): number {
  const { outside, below } = contactOffset(lean);
  const [across, along] = [COIN_RADIUS ** 2 / 4 + COIN_THICKNESS ** 2 / 12, COIN_RADIUS ** 2 / 2];
  const gyroscopic = Math.cos(lean) * ((along * (circle + outside)) / COIN_RADIUS + (across - along) * Math.sin(lean));
  return Math.sqrt((g * outside) / (below * circle + gyroscopic));
}

export const topAndCoin: Scene<{ spin: number; tilt: number; lean: number; circle: number }> = {
  title: 'Top and coin',
  description: 'Gravity’s torque makes a spinning top precess, and steers a leaning coin round it. Neither falls over.',
  defaults: { spin: 70, tilt: 25, lean: 20, circle: 0.3 },
  parameters: {
    spin: { label: 'top’s spin', unit: 'rad/s', min: 40, max: 150, step: 5 },
    tilt: { label: 'top’s tilt', unit: '°', min: 10, max: 40, step: 1 },
    lean: { label: 'coin’s lean', unit: '°', min: 15, max: 40, step: 1 },
    circle: { label: 'circle’s radius', unit: 'm', min: 0.2, max: 0.4, step: 0.01 },
  },

  build({ spin, tilt, lean, circle }, options): World {
    const world = new World(options);
    const g = world.gravity.length();
    world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 1 });

    const rotation = Quat.fromAxisAngle(Vec3.Z, (-tilt * Math.PI) / 180);
    const stem = rotation.rotate(Vec3.Y);
    const top = world.addBody({ shape: TOP, rotation, friction: 0 });
    // Its tip slides freely, so it precesses about its centre of mass, which is put in the middle of the circle.
    top.position = [-top.centerOfMass.x, TIP, 0];
    const precession = precessionRate(top, spin, g);
    top.angularVelocity = Vec3.Y.multiply(precession).addScaled(stem, spin - precession * stem.y);

    const angle = (lean * Math.PI) / 180;
    const axle = Vec3.X.rotate(Vec3.Z, angle);
    const { outside, below } = contactOffset(angle);
    const rate = circlingRate(angle, circle, g);
    world.addBody({
      shape: { type: 'cylinder', radius: COIN_RADIUS, height: COIN_THICKNESS },
      position: [circle, below, 0],
      rotation: Quat.between(Vec3.Y, axle),
      velocity: [0, 0, -rate * circle],
      angularVelocity: Vec3.Y.multiply(rate).addScaled(axle, (-rate * (circle + outside)) / COIN_RADIUS),
      density: 8500,
      friction: 1,
    });
    return world;
  },
};
