import { closestPointOnRay, type Plane, raycastPlane, Vec2, Vec3 } from 'hookean/geometry';
import type { Ray } from 'three';
import type { Tool } from '../tools/tool.ts';
import type { Readings } from './diagram.ts';
import type { Pen } from './pen.ts';

/** px. A press this near takes a handle, which makes a target of 44 px for a finger. */
export const GRIP: number = 22;
/** Along each axis. It keeps a handle from being lost towards the horizon. */
const REACH = 6;

interface Handle {
  readonly name: string;
  readonly label: string;
  readonly position: Vec3;
  readonly color: string;
  readonly isFlat: boolean;
}

/** Within reach, and in hundredths, so that the figures on the page and in the link are the very inputs. */
export function snap(point: Iterable<number>): Vec3 {
  const [x, y, z = 0] = [...point].map((part) => Math.round(100 * Math.min(Math.max(part, -REACH), REACH)) / 100);
  return new Vec3(x, y, z);
}

/**
 * Points that the pointer drags. A diagram asks for each by name as it draws. A name such as `triangle.A` is shown as A,
 * and keeps that point apart from the A of another figure.
 */
export class Handles implements Tool {
  /** Whether one has moved since `clear`. */
  hasMoved: boolean = true;
  shown: Handle[] = [];
  readonly #pen: Pen;
  readonly #moved: Map<string, Vec3>;
  readonly #pixelAngle: () => number;
  #held: { name: string; before: Vec3 | undefined; plane: Plane; offset: Vec3 } | undefined;

  constructor(pen: Pen, moved: Map<string, Vec3>, pixelAngle: () => number) {
    this.#pen = pen;
    this.#moved = moved;
    this.#pixelAngle = pixelAngle;
  }

  clear(): void {
    this.shown = [];
    this.hasMoved = false;
  }

  get readings(): Readings {
    return Object.fromEntries(
      this.shown.map(({ label, position, isFlat }) => [label, isFlat ? Vec2.from(position) : position]),
    );
  }

  /** One that moves across the line of sight. */
  point(name: string, start: [number, number, number], color: string): Vec3 {
    const position = this.#moved.get(name) ?? Vec3.from(start);
    this.#pen.plumb(position, color);
    return this.#show(name, position, color, false);
  }

  /** One that stays in the plane z = 0. */
  flatPoint(name: string, start: [number, number], color: string): Vec2 {
    const [x, y] = this.#moved.get(name) ?? start;
    return Vec2.from(this.#show(name, new Vec3(x, y, 0), color, true));
  }

  canGrab(ray: Ray): boolean {
    return this.#under(ray) !== undefined;
  }

  press(ray: Ray): void {
    const handle = this.#under(ray);
    if (!handle) return;
    const { name, position, isFlat } = handle;
    const plane = { point: position, normal: isFlat ? Vec3.Z : Vec3.from(ray.direction) };
    const offset = position.subtract(pointOn(plane, ray) ?? position);
    this.#held = { name, before: this.#moved.get(name), plane, offset };
  }

  drag(ray: Ray): void {
    const point = this.#held && pointOn(this.#held.plane, ray);
    if (this.#held && point) this.#move(this.#held.name, snap(point.add(this.#held.offset)));
  }

  release(): void {
    this.#held = undefined;
  }

  cancel(): void {
    if (this.#held) this.#move(this.#held.name, this.#held.before);
    this.release();
  }

  #move(name: string, position: Vec3 | undefined): void {
    if (position) this.#moved.set(name, position);
    else this.#moved.delete(name);
    this.hasMoved = true;
  }

  #show(name: string, position: Vec3, color: string, isFlat: boolean): Vec3 {
    const label = name.slice(name.indexOf('.') + 1);
    this.shown.push({ name, label, position, color, isFlat });
    this.#pen.dot(position, color, 0.05);
    this.#pen.label(label, position, color);
    return position;
  }

  #under(ray: Ray): Handle | undefined {
    const angleTo = ({ position }: Handle): number => {
      const { distance, along } = closestPointOnRay(position, ray);
      return Math.atan2(distance, along);
    };
    const grip = GRIP * this.#pixelAngle();
    return this.shown.filter((handle) => angleTo(handle) < grip).sort((a, b) => angleTo(a) - angleTo(b))[0];
  }
}

function pointOn(plane: Plane, ray: Ray): Vec3 | undefined {
  const cast = raycastPlane(ray, plane);
  return cast.type === 'hit' ? cast.point : undefined;
}
