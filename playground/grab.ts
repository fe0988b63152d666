import { type Body, Vec3, type World } from 'hookean';
import { Plane, type Ray, Vector3 } from 'three';
import { Hand, isHeld } from './hand.ts';
import { type Pick, pickNear } from './pick.ts';
import { StrokeView } from './render/stroke-view.ts';
import type { Tool } from './tool.ts';

/** The sine of 50°. */
const STEEP = 0.77;

/** Drags rope, cloth and soft bodies, in a plane that faces the camera. */
export class Grab implements Tool {
  readonly name: string = 'Pull';
  readonly view: StrokeView = new StrokeView();
  readonly #world: World;
  readonly #glass: readonly Body[];
  #hold: { hand: Hand; plane: Plane; goal: Vec3 } | undefined;

  /** It reaches through the `glass`. */
  constructor(world: World, glass: readonly Body[]) {
    this.#glass = glass;
    this.#world = world;
  }

  canGrab(ray: Ray): boolean {
    return this.#pick(ray) !== undefined;
  }

  press(ray: Ray): void {
    const found = this.#pick(ray);
    if (!found) return;
    const hand = new Hand(this.#world, found.target, found.vertex);
    // Upright, so that a drag up the screen lifts and does not push away, unless the camera looks too far down for that.
    const normal = ray.direction.y > -STEEP ? ray.direction.clone().setY(0).normalize() : ray.direction;
    const plane = new Plane().setFromNormalAndCoplanarPoint(normal, new Vector3().copy(hand.position));
    this.#hold = { hand, plane, goal: hand.position };
  }

  drag(ray: Ray): void {
    const goal = this.#hold && ray.intersectPlane(this.#hold.plane, new Vector3());
    if (this.#hold && goal) this.#hold.goal = Vec3.from(goal);
  }

  release(): void {
    this.#hold?.hand.letGo();
    this.#hold = undefined;
  }

  cancel(): void {
    this.release();
  }

  beforeStep(): void {
    this.#hold?.hand.pullTowards(this.#hold.goal);
  }

  update(): void {
    this.view.show(this.#hold ? [this.#hold.hand.position, this.#hold.goal] : []);
  }

  #pick(ray: Ray): Pick | undefined {
    const found = pickNear(this.#world, ray, this.#glass);
    return found && !isHeld(found.target, found.vertex) ? found : undefined;
  }
}
