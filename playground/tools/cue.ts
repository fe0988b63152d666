import { type Body, Vec3, type World } from 'hookean';
import { type Object3D, Plane, type Ray, Vector3 } from 'three';
import { BALL_RADIUS, cueBall } from '../../scenes/billiards.ts';
import { clearMessage, showMessage } from '../page/message.ts';
import { CueView, type Shot } from '../render/cue-view.ts';
import type { Tool } from './tool.ts';

/** m. A ball is a small target, above all for a finger. */
export const GRIP = 3 * BALL_RADIUS;
/** m. Letting go within the ball calls the shot off. */
export const SHORTEST_PULL = BALL_RADIUS;
export const LONGEST_PULL = 0.6;
/** m/s: a hard break. */
const TOP_SPEED = 10;
/** m/s. A ball faster than this cannot be played. */
export const AT_REST = 0.05;
/** m. */
export const SIGHT = 3;

/** m/s. The power gives soft shots more of the pointer's travel. */
export function speedFor(pull: number): number {
  return TOP_SPEED * (pull / LONGEST_PULL) ** 1.5;
}

/** Shoots the cue ball of the billiards scene, like a catapult: away from where the pointer is pulled to. */
export class Cue implements Tool {
  readonly #view: CueView = new CueView();
  readonly object: Object3D = this.#view.object;
  readonly #world: World;
  readonly #ball: Body;
  /** Where the pointer holds the cue, on the level of the ball. */
  #hand: Vec3 | undefined;

  constructor(world: World) {
    this.#world = world;
    this.#ball = cueBall(world);
  }

  get #isPlayable(): boolean {
    return this.#ball.velocity.length() < AT_REST;
  }

  canGrab(ray: Ray): boolean {
    return this.#isPlayable && ray.distanceToPoint(new Vector3().copy(this.#ball.position)) < GRIP;
  }

  drag(ray: Ray): void {
    const hand = ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -this.#ball.position.y), new Vector3());
    if (hand) this.#hand = Vec3.from(hand);
    const shot = this.#aim();
    if (shot) showMessage(`${shot.speed.toFixed(1)} m/s`);
    else clearMessage();
  }

  release(): void {
    const shot = this.#aim();
    if (shot) this.#ball.applyImpulse(shot.direction.multiply(this.#ball.mass * shot.speed));
    this.cancel();
  }

  cancel(): void {
    this.#hand = undefined;
    clearMessage();
  }

  update(): void {
    this.#view.show(this.#ball.position, this.#isPlayable, this.#aim());
  }

  #aim(): Shot | undefined {
    if (!this.#hand) return undefined;
    const { position } = this.#ball;
    const back = position.subtract(this.#hand).projectOnPlane(Vec3.Y);
    if (back.length() < SHORTEST_PULL) return undefined;

    const direction = back.normalize();
    const pull = Math.min(back.length(), LONGEST_PULL);
    // A shade smaller than the ball, so that it clears the felt.
    const shape = { type: 'sphere', radius: 0.98 * BALL_RADIUS } as const;
    const hit = this.#world.shapecast({ shape, position, direction, maxDistance: SIGHT, ignore: [this.#ball] });
    return { direction, pull, speed: speedFor(pull), reach: hit?.distance ?? SIGHT };
  }
}
