import { type Character, Vec3, World } from 'hookean';
import { AnimationMixer, Group, type Object3D, Quaternion, Vector3 } from 'three';
import type { Game } from './game.ts';
import { bringBack, collectCoins, guide, shuttle, withRole } from './level.ts';
import { idle, mannequin, run, sneak } from './mannequin.ts';
import { addBlock, addCoin, addRamp, drawCoins } from './props.ts';
import type { Scene } from './scene.ts';

const DEGREE = Math.PI / 180;
/** m. The level runs along −z: the yard, the terrace, the ferry, the turntable, the seesaw and the goal. */
export const TERRACE: number = 2;
export const RISER: number = 0.25;
export const STAIRS_X: number = -4.6;
export const TUNNEL: Vec3 = new Vec3(-3.8, 1.35, 0);
const [STANDING, CROUCHING] = [1.8, 1.2];
const FERRY = [new Vec3(0, TERRACE - 0.2, -14.55), new Vec3(0, TERRACE - 0.2, -20.45)];
/** Their slopes in degrees, and where they are along x. */
export const RAMPS: readonly { slope: number; x: number; role: string }[] = [
  { slope: 30, x: -1.5, role: 'gentle' },
  { slope: 42, x: 1.5, role: 'steep' },
  { slope: 55, x: 4.5, role: 'sheer' },
];

function addYard(world: World, crate: number): void {
  addBlock(world, [0, 0, -2], [14, 1, 12], { userData: { role: 'turf', home: [0, 0.5, 1] } });
  addBlock(world, [0, TERRACE, -10.5], [14, 3, 5], { userData: { role: 'turf', home: [0, TERRACE + 0.5, -10.5] } });
  for (let top = TERRACE - RISER, z = -8.2; top > 0; top -= RISER) {
    z += 0.4;
    addBlock(world, [STAIRS_X, top, z], [2.4, top, 0.4], { userData: { role: 'stone' } });
  }
  for (const { slope, x, role } of RAMPS)
    addRamp(world, [x, 0, -8], [2.4, TERRACE, TERRACE / Math.tan(slope * DEGREE)], role);

  for (const side of [-0.85, 0.85])
    addBlock(world, TUNNEL.add([side, 0, 0]), [0.3, TUNNEL.y, 3], { userData: { role: 'stone' } });
  addBlock(world, TUNNEL.add([0, 0.1, 0]), [2, 0.1, 3], { userData: { role: 'glass' } });

  // The pillar is too high for a jump, except from a crate.
  addBlock(world, [5.6, 1.9, -2.4], [1.4, 1.9, 1.4], { userData: { role: 'stone' } });
  for (const [x, z] of [
    [2.4, 0.6],
    [3.8, -0.8],
    [2.2, -2.4],
  ]) {
    const userData = { role: 'crate', home: [x, 4, z] };
    world.addBody({ shape: { type: 'box', size: [0.9, 0.9, 0.9] }, position: [x, 0.45, z], mass: crate, userData });
  }
}

function addCrossing(world: World): void {
  world.addBody({
    type: 'kinematic',
    shape: { type: 'box', size: [3, 0.4, 3] },
    position: FERRY[0],
    userData: { role: 'ferry' },
  });
  const spin = { type: 'kinematic', position: [0, TERRACE - 0.2, -25.5], angularVelocity: [0, 0.6, 0] } as const;
  world.addBody({ ...spin, shape: { type: 'cylinder', radius: 3.5, height: 0.4 }, userData: { role: 'turntable' } });

  // A weak spring levels the seesaw for the next try.
  const pivot = new Vec3(0, TERRACE - 0.1, -33.1);
  const plank = world.addBody({
    shape: { type: 'box', size: [1.8, 0.2, 8] },
    position: pivot,
    mass: 150,
    userData: { role: 'seesaw' },
  });
  const motor = { target: 0, stiffness: 4000, damping: 2500 };
  world.addJoint({ type: 'hinge', b: plank, anchor: pivot, axis: Vec3.X, limits: [-0.22, 0.22], motor });
  addBlock(world, pivot.add([0, -0.2, 0]), [1.2, 3, 0.3], { userData: { role: 'stone' } });
  addBlock(world, [0, TERRACE - 0.8, -39.7], [6, 1, 5], { userData: { role: 'turf', home: [0, TERRACE, -39.7] } });
}

/** Returns a function for each step, which turns the figure the way that it goes and blends its clips. */
function animate(figure: Object3D, hero: Character, seconds: number): () => void {
  const mixer = new AnimationMixer(figure);
  const [standing, running, sneaking] = [idle(), run(), sneak()].map((clip) => mixer.clipAction(clip).play());
  const heading = new Quaternion();
  let [stride, crouch] = [0, 0];
  const update = (): void => {
    const { ground, velocity, walkVelocity: way } = hero;
    const pace = ground ? velocity.subtract(ground.velocity).projectOnPlane(Vec3.Y).length() : 0;
    if (way.length() > 0.1) heading.setFromAxisAngle(new Vector3(0, 1, 0), Math.atan2(way.x, way.z));
    else if (ground?.target.kind === 'body') {
      const turn = ground.target.angularVelocity.y * seconds;
      heading.multiply(new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), turn));
    }
    figure.quaternion.rotateTowards(heading, 12 * seconds);
    // It is `height` that tells, since the character cannot stand up under a roof. In the air the legs stay in mid-stride.
    crouch += 15 * seconds * (Number(hero.height < STANDING) - crouch);
    stride += 15 * seconds * ((ground ? Math.min(1, pace / 3) : 1) - stride);
    Object.assign(standing, { weight: (1 - crouch) * (1 - stride) });
    Object.assign(running, { weight: (1 - crouch) * stride, timeScale: ground ? Math.max(1, pace / 2.6) : 0.2 });
    Object.assign(sneaking, { weight: crouch, timeScale: pace });
    mixer.update(seconds);
  };
  heading.copy(figure.quaternion);
  update();
  return update;
}

export const course: Scene<{
  speed: number;
  jump: number;
  slope: number;
  step: number;
  airControl: number;
  crate: number;
}> = {
  title: 'Obstacle course',
  description:
    'Collect the coins. The ramps rise at 30°, 42° and 55°, and the stairs by 25 cm. Crouch through the tunnel, and push a crate to the pillar.',
  defaults: { speed: 4, jump: 5, slope: 46, step: 0.35, airControl: 2, crate: 30 },
  parameters: {
    speed: { label: 'speed', unit: 'm/s', min: 2, max: 8, step: 0.5, isLive: true },
    jump: { label: 'jump', unit: 'm/s', min: 4.5, max: 9, step: 0.5, isLive: true },
    slope: { label: 'steepest slope', unit: '°', min: 32, max: 60, step: 1, isLive: true },
    step: { label: 'highest step', unit: 'm', min: 0.1, max: 0.6, step: 0.05, isLive: true },
    airControl: { label: 'air control', unit: 'g', min: 0, max: 4, step: 0.25, isLive: true },
    crate: { label: 'crates', unit: 'kg', min: 10, max: 140, step: 5, isLive: true },
  },
  controls: { stick: 'run', buttons: { jump: 'Space', crouch: 'KeyC' } },
  build({ crate }, options): World {
    const world = new World(options);
    addYard(world, crate);
    addCrossing(world);
    // biome-ignore format: a table
    const coins = [
      [TUNNEL.x, 0.6, 0], [5.6, 2.7, -2.4], [STAIRS_X, 2.8, -9], [-1.5, 2.8, -9], [1.5, 2.8, -9], [4.5, 2.8, -9],
      [0, 4.3, -17.5], [-2.7, 2.8, -25.5], [2.7, 2.8, -25.5], [0, 2.8, -33.1], [0, 2, -40],
    ];
    for (const position of coins) addCoin(world, position, 0.35);
    return world;
  },
  direct(world): void {
    withRole(world, 'ferry')[0].moveTo(FERRY[0].lerp(FERRY[1], shuttle(world.time + world.timeStep, 9)));
    for (const crate of withRole(world, 'crate')) bringBack(crate, crate.userData.home);
  },
  play(physics, values): Game {
    const { world } = physics;
    const figure = mannequin();
    figure.position.z = 1;
    figure.rotation.y = Math.PI;
    const hero = physics.addCharacter(figure, { height: STANDING, radius: 0.3 });
    const [steer, pose, coins] = [guide(world, hero), animate(figure, hero, world.timeStep), drawCoins(world, 0.28)];
    return {
      object: new Group().add(figure, coins.object),
      follow: () => hero.position,
      status: collectCoins(world, hero),
      beforeStep({ move, held, pressed }): void {
        Object.assign(hero, {
          maxSlope: values.slope * DEGREE,
          stepHeight: values.step,
          airControl: values.airControl,
        });
        for (const crate of withRole(world, 'crate')) if (crate.mass !== values.crate) crate.mass = values.crate;

        hero.height = held.has('crouch') ? CROUCHING : STANDING;
        const goal = move.multiply(values.speed * (hero.height < STANDING ? 0.5 : 1));
        // `walk` takes effect at once, so this gives the figure a tenth of a second to start and to stop.
        hero.walk(hero.walkVelocity.add(goal.subtract(hero.walkVelocity).limit(10 * values.speed * world.timeStep)));
        steer(pressed.has('jump'), values.jump);
        pose();
        coins.spin();
      },
    };
  },
};
