import { Vec2, type Vec3 } from 'hookean';
import { blank } from './canvas.ts';
import { type Label, placeLabels } from './labels.ts';
import { SPACE } from './look.ts';

/** From a point of the world to CSS pixels of the canvas. A point behind the camera has none. */
export type Projection = (point: Vec3) => Vec2 | undefined;

/** px. */
const HEAD = 10;
/** A trail fades in this many stretches. */
const SHADES = 8;
const FONT = '600 12px system-ui';
/** px. The height of a label, and the room at each of its ends. */
const LINE = 14;
const MARGIN = 2;

/** The canvas over the scene, for lines and labels that should be crisp and never hidden. */
export class Overlay {
  readonly #context: CanvasRenderingContext2D;
  #project: Projection = () => undefined;
  /** A canvas that stays blank costs the browser nothing. */
  #isMarked: boolean = false;
  #labels: (Label & { text: string; color: string })[] = [];

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext('2d') as CanvasRenderingContext2D;
  }

  clear(): void {
    this.#labels = [];
    if (this.#isMarked) this.#context.reset();
    this.#isMarked = false;
  }

  begin(project: Projection): void {
    this.#project = project;
  }

  #pen(color: string, lineWidth: number): CanvasRenderingContext2D {
    if (!this.#isMarked) blank(this.#context);
    this.#isMarked = true;
    this.#context.beginPath();
    return Object.assign(this.#context, { strokeStyle: color, fillStyle: color, lineWidth, lineJoin: 'round' });
  }

  #stroke(context: CanvasRenderingContext2D, points: readonly Vec3[]): void {
    let isDown = false;
    for (const point of points) {
      const spot = this.#project(point);
      if (spot) context[isDown ? 'lineTo' : 'moveTo'](spot.x, spot.y);
      isDown = spot !== undefined;
    }
    context.stroke();
  }

  line(points: readonly Vec3[], color: string, isDashed: boolean = false): void {
    if (points.length < 2) return;
    const context = this.#pen(color, 1.25);
    context.setLineDash(isDashed ? [5, 5] : []);
    this.#stroke(context, points);
    context.setLineDash([]);
  }

  /** It fades towards its first point. */
  trail(points: readonly Vec3[], color: string): void {
    const end = (shade: number): number => Math.round((shade * (points.length - 1)) / SHADES);
    for (let shade = 1; shade <= SHADES; shade++) {
      const context = this.#pen(color, 2.5);
      context.globalAlpha = (0.9 * shade) / SHADES;
      this.#stroke(context, points.slice(end(shade - 1), end(shade) + 1));
    }
    this.#context.globalAlpha = 1;
  }

  ring(center: Vec3, color: string, pixels: number): void {
    const spot = this.#project(center);
    if (!spot) return;
    const context = this.#pen(color, 1.5);
    context.arc(spot.x, spot.y, pixels, 0, 2 * Math.PI);
    context.stroke();
  }

  /** A translucent disc with a rim. */
  halo(center: Vec3, color: string, pixels: number): void {
    if (!this.#project(center)) return;
    this.ring(center, `${color}90`, pixels);
    Object.assign(this.#context, { fillStyle: `${color}30` }).fill();
  }

  /** It lies beside a point, by `offset` in pixels. `finish` writes it. */
  label(text: string, at: Vec3, offset: Vec2, color: string, isFixed: boolean = false): void {
    const spot = this.#project(at);
    if (!spot) return;
    const { width } = Object.assign(this.#pen(color, 3), { font: FONT }).measureText(text);
    const size = new Vec2(width + 2 * MARGIN, LINE);
    const center = spot.add(offset).add([(Math.sign(offset.x) * size.x) / 2, 0]);
    this.#labels.push({ text, color, center, size, isFixed });
  }

  /** Writes the labels, over everything else and clear of each other. */
  finish(): void {
    const { clientWidth, clientHeight } = this.#context.canvas;
    for (const { text, color, center } of placeLabels(this.#labels, new Vec2(clientWidth, clientHeight))) {
      const context = this.#pen(color, 3);
      Object.assign(context, { font: FONT, textAlign: 'center', textBaseline: 'middle', strokeStyle: SPACE });
      context.strokeText(text, center.x, center.y);
      context.fillText(text, center.x, center.y);
    }
  }

  /** Returns whether it is drawn: one that is too short is not. */
  arrow(from: Vec3, to: Vec3, color: string, label: string): boolean {
    const [tail, tip] = [this.#project(from), this.#project(to)];
    if (!tail || !tip || tail.distanceTo(tip) < 3) return false;
    const head = tip.subtract(tail).limit(HEAD);
    const neck = tip.subtract(head);
    const shaft = this.#pen(color, 2.25);
    for (const { x, y } of [tail, neck]) shaft.lineTo(x, y);
    shaft.stroke();
    const context = this.#pen(color, 3);
    const barb = head.perpendicular().multiply(0.45);
    for (const { x, y } of [tip, neck.add(barb), neck.subtract(barb)]) context.lineTo(x, y);
    context.fill();
    // Rounding would throw the label of an upright arrow from side to side.
    if (label) this.label(label, to, new Vec2(head.x < -1 ? -3 : 3, head.normalize().y * 9), color);
    return true;
  }
}
