import { Vec2 } from 'hookean/2d';
import { blank } from '../render/canvas.ts';
import { BACKDROP } from '../render/look.ts';

/** What has to be in sight, in m. */
export interface PlanarView {
  center: [number, number];
  width: number;
  height: number;
}

const RULING = '#ffffff0d';

/** The canvas on which worlds in the plane are drawn. */
export class Sheet {
  readonly canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  /** Where the world's origin is on the canvas, and the CSS pixels to a metre. */
  #origin: Vec2 = Vec2.ZERO;
  #scale: number = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.#context = canvas.getContext('2d') as CanvasRenderingContext2D;
  }

  pointAt({ clientX, clientY }: PointerEvent): Vec2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return new Vec2(clientX - left - this.#origin.x, top + this.#origin.y - clientY).divide(this.#scale);
  }

  project({ x, y }: { x: number; y: number }): Vec2 {
    return this.#origin.addScaled([x, -y], this.#scale);
  }

  /** `paint` works in CSS pixels. */
  render(paint: (context: CanvasRenderingContext2D, size: Vec2) => void): void {
    const size = new Vec2(this.canvas.clientWidth, this.canvas.clientHeight);
    if (size.x === 0 || size.y === 0) return;
    blank(this.#context);
    this.#context.fillStyle = BACKDROP;
    this.#context.fillRect(0, 0, size.x, size.y);
    paint(this.#context, size);
  }

  /** `paint` works in metres with y up, on squares of a metre. It is told the size of a pixel. */
  renderView(
    { center, width, height }: PlanarView,
    paint: (context: CanvasRenderingContext2D, pixel: number) => void,
  ): void {
    this.render((context, size) => {
      const scale = Math.min(size.x / width, size.y / height);
      const origin = size.divide(2).addScaled([-center[0], center[1]], scale);
      [this.#origin, this.#scale] = [origin, scale];
      context.fillStyle = RULING;
      for (let x = origin.x % scale; x < size.x; x += scale) context.fillRect(x, 0, 1, size.y);
      for (let y = origin.y % scale; y < size.y; y += scale) context.fillRect(0, y, size.x, 1);
      context.transform(scale, 0, 0, -scale, origin.x, origin.y);
      paint(context, 1 / scale);
    });
  }
}
