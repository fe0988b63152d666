import { type BodyOptions, World } from 'hookean/2d';
import type { Game } from '../game.ts';
import { bringBack, collectCoins, guide, shuttle, withRole } from '../level.ts';
import type { Scene } from '../scene.ts';

/** m. */
export const CLIFF: number = 6;
export const LIFT_X: number = 26.5;
/** Bits of `group`. A player drops through a ledge by leaving it out of its `mask`. */
const [SOLID, LEDGE] = [1, 2];

// biome-ignore format: a table
const LEDGES = [[2, 1.6], [2, 3.2], [4.5, 4.8], [21.5, 7], [17, 7.6], [12.5, 7], [8.5, 6]];
// biome-ignore format: a table
const COINS = [
  [2, 2.3], [2, 3.9], [4.5, 5.5], [10.2, 2.2], [13.5, 0.8], [15.5, 0.8], [17.5, 0.8], [LIFT_X, 3.8],
  [21.5, 7.7], [17, 8.3], [12.5, 7.7], [8.5, 6.7], [31, 6.8], [37, 9.7],
];

/** A static box, by the ends of its top. */
function addSlab(world: World, [left, right, top]: number[], depth: number, options: Partial<BodyOptions>): void {
  const position = [(left + right) / 2, top - depth / 2];
  world.addBody({ type: 'static', shape: { type: 'box', size: [right - left, depth] }, position, ...options });
}

export const platformer: Scene<
  { speed: number; jump: number; gravity: number; airControl: number; belt: number },
  World
> = {
  title: '2D platformer',
  description:
    'Collect the coins. Jump up through the ledges, and hold the button to go higher. The last coin takes a crate to stand on.',
  defaults: { speed: 6, jump: 2.2, gravity: 25, airControl: 2, belt: -2.5 },
  parameters: {
    speed: { label: 'speed', unit: 'm/s', min: 5, max: 10, step: 0.5, isLive: true },
    jump: { label: 'jump height', unit: 'm', min: 2, max: 4, step: 0.1, isLive: true },
    gravity: { label: 'gravity', unit: 'm/s²', min: 5, max: 40, step: 1, isLive: true },
    airControl: { label: 'air control', unit: 'g', min: 0, max: 4, step: 0.25, isLive: true },
    belt: { label: 'conveyor', unit: 'm/s', min: -4, max: 4, step: 0.5, isLive: true },
  },
  controls: { stick: 'run', isSideways: true, buttons: { jump: 'Space', drop: 'KeyC' } },
  build({ gravity, belt }, options): World {
    const world = new World({ ...options, gravity: [0, -gravity] });
    addSlab(world, [-5, 9, 0], 14, { userData: { role: 'turf', home: [0, 1] } });
    addSlab(world, [11.4, 19.4, 0], 0.5, { surfaceVelocity: [belt, 0], userData: { role: 'belt' } });
    addSlab(world, [21.4, 25, 0], 14, { userData: { role: 'turf', home: [23, 1] } });
    addSlab(world, [28, 38, CLIFF], CLIFF + 14, { userData: { role: 'turf', home: [30, CLIFF + 1] } });
    addSlab(world, [36, 38, CLIFF + 2.8], 2.8, { userData: { role: 'turf' } });
    for (const [x, y] of LEDGES)
      addSlab(world, [x - 1.2, x + 1.2, y], 0.2, { oneWay: [0, 1], group: LEDGE, userData: { role: 'ledge' } });
    addSlab(world, [LIFT_X - 1.45, LIFT_X + 1.45, 0], 0.3, { type: 'kinematic', userData: { role: 'lift' } });

    // The two on the conveyor ride off its end, and drop onto it again.
    for (const [x, y, homeX] of [
      [5.5, 0, 5.5],
      [-3, 0, -3],
      [14, 0, 15.4],
      [18, 0, 15.4],
      [33, CLIFF, 33],
    ]) {
      const userData = { role: 'crate', home: [homeX, y + 5] };
      world.addBody({ shape: { type: 'box', size: [0.9, 0.9] }, position: [x, y + 0.45], mass: 20, userData });
    }
    for (const position of COINS)
      world.addBody({
        type: 'static',
        sensor: true,
        shape: { type: 'circle', radius: 0.3 },
        position,
        userData: { role: 'coin' },
      });
    return world;
  },
  direct(world): void {
    withRole(world, 'lift')[0].moveTo([LIFT_X, CLIFF * shuttle(world.time + world.timeStep, 8) - 0.15]);
    for (const crate of withRole(world, 'crate')) bringBack(crate, crate.userData.home);
  },
  play(world, values): Game {
    const hero = world.addCharacter({ height: 1.3, radius: 0.35, mass: 50 });
    const [belt] = withRole(world, 'belt');
    const steer = guide(world, hero);
    let wasHeld = false;

    return {
      follow: () => hero.position,
      status: collectCoins(world, hero),
      beforeStep({ stick, held, pressed }): void {
        const { speed, jump, gravity, airControl } = values;
        if (world.gravity.y !== -gravity) world.gravity = [0, -gravity];
        if (belt.surfaceVelocity.x !== values.belt) belt.surfaceVelocity = [values.belt, 0];
        hero.airControl = airControl;
        hero.mask = held.has('drop') ? SOLID : SOLID | LEDGE;

        hero.walk([speed * stick.x, 0]);
        steer(pressed.has('jump'), Math.sqrt(2 * gravity * jump));
        // Letting go on the way up cuts the jump short.
        const { x, y } = hero.velocity;
        if (wasHeld && !held.has('jump') && y > 0 && !hero.ground) hero.velocity = [x, y / 2];
        wasHeld = held.has('jump');
      },
    };
  },
};
