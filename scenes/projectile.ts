import { Vec3, World, wind } from 'hookean';
import type { Scene } from './scene.ts';

const FRICTION: number = 0.35;
const RESTITUTION: number = 0.45;

/** In a vacuum: the height of the throw, the farthest that friction lets the ball go, and the time until it lies still. */
export function reachOf(
  speed: number,
  angle: number,
  g: number = 9.8,
): Record<'height' | 'distance' | 'seconds', number> {
  const { x, y } = launchOf(speed, angle);
  const [sliding, bouncing] = [(x + FRICTION * y) / (FRICTION * g), (2 * y) / (g * (1 - RESTITUTION))];
  return {
    height: y ** 2 / (2 * g),
    distance: (FRICTION * g * sliding ** 2) / 2,
    seconds: Math.max(sliding, bouncing),
  };
}

function launchOf(speed: number, angle: number): Vec3 {
  return new Vec3(speed, 0, 0).rotate(Vec3.Z, (angle * Math.PI) / 180);
}

export const projectile: Scene<{ speed: number; angle: number; mass: number }> = {
  title: 'Projectile',
  description: 'Two balls, one throw. The yellow one flies in a vacuum, the blue one through air.',
  defaults: { speed: 12, angle: 50, mass: 0.45 },
  parameters: {
    speed: { label: 'speed', unit: 'm/s', min: 2, max: 16, step: 0.1 },
    angle: { label: 'angle', unit: '°', min: 5, max: 85, step: 1 },
    mass: { label: 'mass', unit: 'kg', min: 0.1, max: 5, step: 0.05 },
  },

  build({ speed, angle, mass }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });

    const ball = { velocity: launchOf(speed, angle), mass, radius: 0.2, restitution: RESTITUTION, friction: FRICTION };
    world.addParticle({ ...ball, position: [0, ball.radius, -0.3] });
    const inAir = world.addParticle({ ...ball, position: [0, ball.radius, 0.3] });
    world.addForce(wind(), { on: [inAir] });
    return world;
  },
};
