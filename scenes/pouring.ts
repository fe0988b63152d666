import { type FluidName, Quat, type ShapeOptions, Vec3, World } from 'hookean';
import { lathe } from './lathe.ts';
import { withRole } from './level.ts';
import type { Scene } from './scene.ts';

/** m. The inside of the cup, and the thickness of glass. */
const RADIUS: number = 0.08;
const HEIGHT: number = 0.2;
const GLASS: number = 0.005;
/** m. Where the cup's lip stays as it tips. */
const LIP: Vec3 = new Vec3(-0.07, 0.36, 0);
/** rad. It tips as far as this, and comes back. */
const TILT: number = 2;
/** The simulated seconds to show in a real one. */
export const PACE: number = 0.5;

/** Open at the top, and standing on its origin. */
function vessel(foot: number, mouth: number, height: number): ShapeOptions {
  const outside = [
    [0, 0],
    [foot + GLASS, 0],
    [mouth + GLASS, height + GLASS],
  ] as const;
  const inside = [
    [mouth, height + GLASS],
    [foot, GLASS],
    [0, GLASS],
  ] as const;
  return { type: 'mesh', ...lathe([...outside, ...inside], 32) };
}

function poseAt(angle: number): { position: Vec3; rotation: Quat } {
  const rotation = Quat.fromAxisAngle(Vec3.Z, -angle);
  return { position: LIP.subtract(rotation.rotate([RADIUS, HEIGHT + GLASS, 0])), rotation };
}

export const pouring: Scene<{ liquid: FluidName; level: number; seconds: number }> = {
  title: 'Pouring',
  description: 'A cup of thin glass tips into a bowl, and a ball rises with the level. It is shown at half speed.',
  defaults: { liquid: 'water', level: 80, seconds: 3 },
  parameters: {
    liquid: { label: 'liquid', options: ['water', 'oil', 'honey'] },
    level: { label: 'filled to', unit: '%', min: 30, max: 95, step: 5 },
    seconds: { label: 'time to tip', unit: 's', min: 1, max: 4, step: 0.5 },
  },
  build({ liquid: material, level, seconds }, options): World {
    const world = new World({ ...options, timeStep: PACE / 60 });
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const pose = poseAt(0);
    const userData = { role: 'cup', seconds };
    world.addBody({ type: 'kinematic', shape: vessel(RADIUS, RADIUS, HEIGHT), ...pose, userData });
    world.addBody({
      type: 'static',
      shape: vessel(0.1, 0.15, 0.14),
      position: [0.02, 0, 0],
      userData: { role: 'bowl' },
    });
    world.addBody({ shape: { type: 'sphere', radius: 0.03 }, position: [0.06, GLASS + 0.03, 0.03], density: 400 });
    const liquid = world.addLiquid({
      bounds: { min: [-0.42, 0, -0.3], max: [0.42, 0.6, 0.3] },
      cellSize: 0.012,
      material,
      open: ['left', 'right', 'back', 'front'],
    });
    const height = (HEIGHT * level) / 100;
    liquid.fill({
      shape: { type: 'cylinder', radius: RADIUS, height },
      position: pose.position.add([0, GLASS + height / 2, 0]),
    });
    return world;
  },
  direct(world): void {
    const [cup] = withRole(world, 'cup');
    const share = Math.min((world.time + world.timeStep) / cup.userData.seconds, 2);
    const { position, rotation } = poseAt((TILT * (1 - Math.cos(Math.PI * share))) / 2);
    cup.moveTo(position, rotation);
  },
};
