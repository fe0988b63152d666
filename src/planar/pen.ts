import { Vec2 } from '../math/vec2.ts';
import type { Shape } from './shapes/shape.ts';

/** What is needed of a canvas's 2D context. It is spelt out so that the package's types need no DOM. */
export interface Canvas {
  readonly canvas: { readonly width: number; readonly height: number };
  fillStyle: unknown;
  strokeStyle: unknown;
  globalAlpha: number;
  lineWidth: number;
  lineCap: string;
  lineJoin: string;
  save(): void;
  restore(): void;
  getTransform(): { a: number; b: number; c: number; d: number; e: number; f: number };
  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  translate(x: number, y: number): void;
  rotate(angle: number): void;
  beginPath(): void;
  closePath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  fill(): void;
  stroke(): void;
}

// In the canvas's pixels.
const LINE_WIDTH = 1.5;
const SMALLEST_DISC = 2.5;
const FILL_OPACITY = 0.45;

/** @internal Outlines things and tints their insides, with lines of one width on the screen at any scale. */
export class Pen {
  readonly #context: Canvas;
  /** The length of one of the canvas's pixels, and of its diagonal; and the point at its corner. */
  readonly #pixel: number;
  readonly #diagonal: number;
  readonly #corner: Vec2;
  #sensorColor: string = '';

  constructor(context: Canvas) {
    const { a, b, c, d, e, f } = context.getTransform();
    const determinant = a * d - b * c || 1;
    this.#context = context;
    this.#pixel = 1 / Math.sqrt(Math.abs(determinant));
    this.#diagonal = this.#pixel * Math.hypot(context.canvas.width, context.canvas.height);
    this.#corner = new Vec2(c * f - d * e, b * e - a * f).divide(determinant);
    context.lineCap = context.lineJoin = 'round';
    context.lineWidth = LINE_WIDTH * this.#pixel;
  }

  /** `sensorColor` is for the parts of a compound that are sensors. */
  dip(color: string, sensorColor: string = color): void {
    this.#sensorColor = sensorColor;
    this.#context.fillStyle = this.#context.strokeStyle = color;
  }

  #paint(): void {
    const context = this.#context;
    const { globalAlpha } = context;
    context.closePath();
    context.globalAlpha = globalAlpha * FILL_OPACITY;
    context.fill();
    context.globalAlpha = globalAlpha;
    context.stroke();
  }

  #trace(points: readonly Vec2[]): void {
    this.#context.beginPath();
    for (const { x, y } of points) this.#context.lineTo(x, y);
  }

  line(points: readonly Vec2[]): void {
    this.#trace(points);
    this.#context.stroke();
  }

  disc({ x, y }: Vec2, radius: number): void {
    this.#context.beginPath();
    this.#context.arc(x, y, Math.max(radius, SMALLEST_DISC * this.#pixel), 0, 2 * Math.PI);
    this.#paint();
  }

  shape(shape: Shape, position: Vec2, angle: number, isSensor?: boolean): void {
    const context = this.#context;
    if (shape.type === 'plane') {
      this.#halfPlane(position, shape.normal.rotate(angle));
      return;
    }
    context.save();
    if (isSensor) this.dip(this.#sensorColor);
    context.translate(position.x, position.y);
    context.rotate(angle);
    if (shape.type === 'compound') {
      for (const part of shape.parts) this.shape(part.shape, part.position, part.angle, part.sensor);
    } else if (shape.type === 'chain') {
      this.line(shape.loop ? [...shape.points, shape.points[0]] : shape.points);
    } else if (shape.type === 'circle') {
      this.disc(Vec2.ZERO, shape.radius);
      // A spoke shows how it turns.
      this.line([Vec2.ZERO, new Vec2(shape.radius, 0)]);
    } else {
      this.#trace(shape.type === 'polygon' ? shape.points : []);
      if (shape.type === 'box') context.rect(-shape.size.x / 2, -shape.size.y / 2, shape.size.x, shape.size.y);
      if (shape.type === 'capsule') {
        context.arc(0, shape.height / 2, shape.radius, 0, Math.PI);
        context.arc(0, -shape.height / 2, shape.radius, Math.PI, 2 * Math.PI);
      }
      this.#paint();
    }
    context.restore();
  }

  /** Only as much as can be in sight, because a canvas draws in f32. */
  #halfPlane(point: Vec2, normal: Vec2): void {
    const height = normal.dot(this.#corner.subtract(point));
    const reach = 2 * this.#diagonal;
    if (height > reach) return;
    const foot = this.#corner.addScaled(normal, Math.min(-height, reach));
    const [left, right] = [reach, -reach].map((way) => foot.addScaled(normal.perpendicular(), way));
    this.#trace([left, right, right.addScaled(normal, -2 * reach), left.addScaled(normal, -2 * reach)]);
    this.#paint();
  }

  outline(positions: Float32Array, vertices: Uint32Array): void {
    this.#context.beginPath();
    for (const vertex of vertices) this.#context.lineTo(positions[2 * vertex], positions[2 * vertex + 1]);
    this.#paint();
  }

  /** What lies to the left of segments that close into loops, and come in any order. A hole runs clockwise, and stays empty. */
  region(positions: Float32Array, ends: Uint32Array): void {
    const context = this.#context;
    // The segments that leave each vertex, as a linked list. Two do where loops touch.
    const first = new Int32Array(positions.length / 2).fill(-1);
    const next = new Int32Array(ends.length / 2);
    for (let segment = 0; segment < next.length; segment++) {
      next[segment] = first[ends[2 * segment]];
      first[ends[2 * segment]] = segment;
    }
    context.beginPath();
    for (let start = 0; start < first.length; start++) {
      if (first[start] < 0) continue;
      context.moveTo(positions[2 * start], positions[2 * start + 1]);
      for (let vertex = start; first[vertex] >= 0; ) {
        const segment = first[vertex];
        first[vertex] = next[segment];
        vertex = ends[2 * segment + 1];
        context.lineTo(positions[2 * vertex], positions[2 * vertex + 1]);
      }
    }
    this.#paint();
  }

  segments(positions: Float32Array, ends: Uint32Array, width: number): void {
    const context = this.#context;
    const { lineWidth } = context;
    context.beginPath();
    for (let i = 0; i < ends.length; i += 2) {
      context.moveTo(positions[2 * ends[i]], positions[2 * ends[i] + 1]);
      context.lineTo(positions[2 * ends[i + 1]], positions[2 * ends[i + 1] + 1]);
    }
    context.lineWidth = Math.max(width, lineWidth);
    context.stroke();
    context.lineWidth = lineWidth;
  }

  /** Squares, since there may be very many. */
  specks(positions: Float32Array, count: number, radius: number): void {
    const half = Math.max(radius, this.#pixel);
    for (let i = 0; i < count; i++)
      this.#context.fillRect(positions[2 * i] - half, positions[2 * i + 1] - half, 2 * half, 2 * half);
  }
}
