import Rapier from '@dimforge/rapier3d-simd-compat';
import { GRAVITY, TIME_STEP } from '../../harness/conditions.ts';

import type { Simulation } from '../../harness/types.ts';
import { type Crowd, FIGURE } from '../../layout/crowd.ts';
import { shapeOf } from './shapes.ts';
import { createWorld } from './world.ts';

/** In m: the gap that Rapier's guide has a character keep, and the width of tread that Hookean asks for. */
const OFFSET: number = 0.01;
const TREAD: number = 0.14;

/** Its `KinematicCharacterController` leaves gravity to the caller. */
export function characters({ level, places, walks }: Crowd): Simulation {
  const { radius, height, stepHeight, maxSlope } = FIGURE;
  const world = createWorld();
  world.createCollider(new Rapier.ColliderDesc(shapeOf(level)));
  const controller = world.createCharacterController(OFFSET);
  controller.enableAutostep(stepHeight, TREAD, false);
  controller.enableSnapToGround(stepHeight);
  controller.setMaxSlopeClimbAngle(maxSlope);
  controller.setMinSlopeSlideAngle(maxSlope);
  const heroes = places.map(([x, y, z]) => {
    const body = world.createRigidBody(
      Rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y + height / 2, z),
    );
    return {
      body,
      collider: world.createCollider(Rapier.ColliderDesc.capsule(height / 2 - radius, radius), body),
      fall: 0,
    };
  });
  world.step();
  return {
    setUp: 'SIMD, KinematicCharacterController with autostep and snapping',
    step(): void {
      for (const [i, hero] of heroes.entries()) {
        hero.fall += GRAVITY * TIME_STEP;
        controller.computeColliderMovement(hero.collider, {
          x: walks[i][0] * TIME_STEP,
          y: -hero.fall * TIME_STEP,
          z: walks[i][2] * TIME_STEP,
        });
        if (controller.computedGrounded()) hero.fall = 0;
        const [at, move] = [hero.body.translation(), controller.computedMovement()];
        hero.body.setNextKinematicTranslation({ x: at.x + move.x, y: at.y + move.y, z: at.z + move.z });
      }
      world.step();
    },
    positions: () =>
      heroes.flatMap(({ body }) => {
        const { x, y, z } = body.translation();
        return [x, y - height / 2, z];
      }),
    free: () => world.free(),
  };
}
