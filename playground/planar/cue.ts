import type { Body, Vec2, World } from 'hookean/2d';
import { BALL_RADIUS } from '../../scenes/billiards.ts';
import { WIDTH } from '../../scenes/pool-table.ts';
import { clearMessage, showMessage } from '../page/message.ts';
import { AT_REST, GRIP, LONGEST_PULL, SHORTEST_PULL, SIGHT, speedFor } from '../tools/cue.ts';
import { fillDisc, strokeLine } from './marks.ts';
import { Pull } from './pull.ts';

/** m. */
const STICK = 1.2;
const CHALK = '#ffffff55';

/** Shoots the cue ball like a catapult: away from where the pointer is pulled to. Any other ball is dragged. */
export class PlanarCue extends Pull {
  readonly #world: World;
  readonly #ball: Body;
  /** From the pointer towards the ball, while that would make a shot. */
  #pull: Vec2 | undefined;
  #isAiming: boolean = false;

  constructor(world: World) {
    super(world, WIDTH);
    this.#world = world;
    this.#ball = world.bodies.find(({ userData }) => userData === 0) as Body;
  }

  #canAim(point: Vec2): boolean {
    return this.#ball.velocity.length() < AT_REST && this.#ball.position.distanceTo(point) < GRIP;
  }

  override canGrab(point: Vec2): boolean {
    return this.#canAim(point) || super.canGrab(point);
  }

  override press(point: Vec2): void {
    this.#isAiming = this.#canAim(point);
    if (!this.#isAiming) super.press(point);
  }

  override drag(point: Vec2): void {
    super.drag(point);
    if (!this.#isAiming) return;
    const pull = this.#ball.position.subtract(point).limit(LONGEST_PULL);
    if (pull.length() < SHORTEST_PULL) {
      this.cancel();
      return;
    }
    this.#pull = pull;
    showMessage(`${speedFor(pull.length()).toFixed(1)} m/s`);
  }

  override release(): void {
    if (this.#pull) this.#ball.velocity = this.#pull.withLength(speedFor(this.#pull.length()));
    this.cancel();
  }

  override cancel(): void {
    super.cancel();
    this.#pull = undefined;
    clearMessage();
  }

  override draw(context: CanvasRenderingContext2D, pixel: number): void {
    super.draw(context, pixel);
    const { position, shape } = this.#ball;
    if (!this.#pull) {
      if (this.#canAim(position)) fillDisc(context, position, 2 * BALL_RADIUS, '#ffffff22');
      return;
    }
    const direction = this.#pull.normalize();
    const hit = this.#world.shapecast({ shape, position, direction, maxDistance: SIGHT, ignore: [this.#ball] });
    const ghost = position.addScaled(direction, hit?.distance ?? SIGHT);
    strokeLine(context, position, ghost, 1.5 * pixel, CHALK);
    fillDisc(context, ghost, BALL_RADIUS, CHALK);
    const tip = position.subtract(this.#pull);
    strokeLine(context, tip, tip.addScaled(direction, -STICK), 0.016, '#d9b47c');
  }
}
