import { draw, Vec2 } from 'hookean/2d';
import { BACKDROP } from '../render/look.ts';
import type { PlanarRun } from './run.ts';

/** The canvas on which worlds in the plane are drawn, with y up. */
export class Sheet {
  readonly #canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  /** The point of the world in its middle, and the CSS pixels to a metre. */
  #center: Vec2 = Vec2.ZERO;
  #scale: number = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#context = canvas.getContext('2d') as CanvasRenderingContext2D;
  }

  pointAt({ clientX, clientY }: PointerEvent): Vec2 {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return this.#center.addScaled([clientX - left - width / 2, top + height / 2 - clientY], 1 / this.#scale);
  }

  render({ exhibit, world, gesture }: PlanarRun): void {
    const [canvas, context] = [this.#canvas, this.#context];
    const { clientWidth, clientHeight } = canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    const density = Math.min(window.devicePixelRatio, 2);
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const { view, color } = exhibit;
    this.#center = Vec2.from(view.center);
    this.#scale = Math.min(clientWidth / view.width, clientHeight / view.height);

    context.save();
    context.fillStyle = BACKDROP;
    context.fillRect(0, 0, width, height);
    context.translate(width / 2, height / 2);
    context.scale(this.#scale * density, -this.#scale * density);
    context.translate(-this.#center.x, -this.#center.y);
    exhibit.under?.(context, world);
    draw(context, world, { color });
    exhibit.over?.(context, world);
    gesture.draw(context, 1 / this.#scale);
    context.restore();
  }
}
