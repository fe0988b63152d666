import { Vec3, World } from 'hookean';
import { AnimationMixer, Quaternion, Vector3 } from 'three';
import type { Game } from './game.ts';
import { idle, mannequin, walk } from './mannequin.ts';
import type { Scene } from './scene.ts';

const BALLS = 6;
/** m/s. The first matches the stride of the clip. */
const WALKING_SPEED = 1.3;
const THROWING_SPEED = 12;
/** m. How far away a ball starts, and how far the hips can be knocked before the figure gives ground. */
const RANGE = 3;
const FOOTING = 0.2;
const UP = new Vector3(0, 1, 0);

export const stagger: Scene<{ strength: number; shove: number; ball: number }> = {
  title: 'Staggering ragdoll',
  description:
    'A skinned figure follows its clips by motors in its joints. Hit it, and it staggers and gets its pose back.',
  defaults: { strength: 0.4, shove: 200, ball: 5 },
  parameters: {
    strength: { label: 'strength', unit: '', min: 0, max: 1, step: 0.05, isLive: true },
    shove: { label: 'shove', unit: 'N·s', min: 20, max: 400, step: 10, isLive: true },
    ball: { label: 'ball', unit: 'kg', min: 0.5, max: 20, step: 0.5, isLive: true },
  },
  controls: { stick: 'walk', buttons: { shove: 'Space', throw: 'KeyF', faint: 'KeyX' } },

  build({ ball }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 0.7 });
    for (const [x, y] of [
      [-1.9, 0.25],
      [-1.35, 0.25],
      [-1.62, 0.75],
    ])
      world.addBody({ shape: { type: 'box', size: [0.5, 0.5, 0.5] }, position: [x, y, -0.8], mass: 8 });
    for (let i = 0; i < BALLS; i++) {
      const position = [1.2 + 0.26 * i, 0.11, -1.4];
      world.addBody({
        shape: { type: 'sphere', radius: 0.11 },
        position,
        mass: ball,
        restitution: 0.2,
        rollingFriction: 0.1,
      });
    }
    return world;
  },

  play(physics, values): Game {
    const { world } = physics;
    const balls = world.bodies.slice(-BALLS);
    const figure = mannequin();
    const mixer = new AnimationMixer(figure);
    const [standing, walking] = [idle(), walk()].map((clip) => mixer.clipAction(clip).play());
    walking.weight = 0;
    mixer.update(0);
    const ragdoll = physics.addRagdoll(figure, { mass: 70, strength: values.strength });
    const [hips, chest] = [ragdoll.bodyOf('hips'), ragdoll.bodyOf('chest')];
    let velocity = Vec3.ZERO;
    let [shoves, thrown] = [0, 0];

    return {
      object: figure,
      follow: () => hips.position.multiplyComponents([1, 0.4, 1]),
      beforeStep({ move, facing, held, pressed }): void {
        const seconds = world.timeStep;
        ragdoll.strength = held.has('faint') ? 0 : values.strength;

        // The game moves the model and plays its clips as it would without physics, and the bodies follow.
        velocity = velocity.lerp(move.multiply(WALKING_SPEED), 6 * seconds);
        figure.position.addScaledVector(new Vector3().copy(velocity), seconds);
        if (move.length() > 0)
          figure.quaternion.rotateTowards(
            new Quaternion().setFromAxisAngle(UP, Math.atan2(move.x, move.z)),
            5 * seconds,
          );
        walking.weight = velocity.length() / WALKING_SPEED;
        standing.weight = 1 - walking.weight;
        mixer.update(seconds);

        // The model keeps near the hips, so it gets up where it has fallen.
        const away = hips.position.subtract(figure.position).projectOnPlane(Vec3.Y);
        figure.position.add(away.subtract(away.limit(FOOTING)).multiply(4 * seconds));

        // From each side in turn, since a push straight away from the camera would hardly show.
        if (pressed.has('shove'))
          chest.applyImpulse(facing.rotate(Vec3.Y, shoves++ % 2 ? 1 : -1).multiply(values.shove));
        if (pressed.has('throw')) {
          const aim = ragdoll.bodyOf(['chest', 'head', 'leftArm', 'hips', 'rightArm'][thrown % 5]).centerOfMass;
          const position = aim.addScaled(facing, -RANGE).addScaled(Vec3.Y, 0.3);
          const flight = RANGE / THROWING_SPEED;
          const launch = aim
            .subtract(position)
            .divide(flight)
            .addScaled(world.gravity, -flight / 2);
          Object.assign(balls[thrown++ % BALLS], { position, velocity: launch, mass: values.ball });
        }
      },
    };
  },
};
