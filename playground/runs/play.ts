import { type Vec2, Vec3 } from 'hookean';
import type { Game, Input } from '../../scenes/game.ts';

/** s. The camera trails what it follows by about this long, which hides steps and jolts; and a turn by longer. */
const LAG = 0.15;
const TURN_LAG = 0.5;

/** The keys and the touch controls. */
export interface Controller {
  /** Each press is reported once. */
  take(): Pick<Input, 'stick' | 'held' | 'pressed'>;
}

/** How far the camera has gone since the start, in m, and has swung about the vertical, in rad. */
export interface Travel {
  readonly shift: Vec3;
  readonly yaw: number;
}

export const NO_TRAVEL: Travel = { shift: Vec3.ZERO, yaw: 0 };

function inSpace(point: Vec2 | Vec3 = Vec3.ZERO): Vec3 {
  return new Vec3(point.x, point.y, 'z' in point ? point.z : 0);
}

/** Joins a game to the controller and the camera, in space or in the plane. */
export class Play {
  readonly game: Game;
  readonly #controller: Controller;
  readonly #start: Vec3;
  readonly #startHeading: number;
  #before: Travel = NO_TRAVEL;
  #after: Travel = NO_TRAVEL;

  constructor(game: Game, controller: Controller) {
    this.game = game;
    this.#controller = controller;
    this.#start = inSpace(game.follow?.());
    this.#startHeading = this.#heading();
    // Presses that were meant for the last run.
    controller.take();
  }

  #heading(): number {
    const { x, z } = this.game.heading?.() ?? Vec3.Z;
    return Math.atan2(x, z);
  }

  /** `facing` is the level direction in which the camera looks. Returns whether the player is doing anything. */
  beforeStep(facing: Vec3 = Vec3.Z.negate()): boolean {
    const { stick, held, pressed } = this.#controller.take();
    const move = facing.cross(Vec3.Y).multiply(stick.x).addScaled(facing, stick.y);
    this.game.beforeStep({ stick, move, facing, held, pressed });
    return stick.length() + held.size + pressed.size > 0;
  }

  afterStep(seconds: number): void {
    const { shift, yaw } = this.#after;
    const turn = this.#heading() - this.#startHeading - yaw;
    this.#before = this.#after;
    this.#after = {
      shift: shift.lerp(inSpace(this.game.follow?.()).subtract(this.#start), -Math.expm1(-seconds / LAG)),
      yaw: yaw - Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.expm1(-seconds / TURN_LAG),
    };
  }

  /** `alpha` of the way through the last step, as the things themselves are drawn. */
  travel(alpha: number): Travel {
    const [before, after] = [this.#before, this.#after];
    return { shift: before.shift.lerp(after.shift, alpha), yaw: before.yaw + alpha * (after.yaw - before.yaw) };
  }
}
