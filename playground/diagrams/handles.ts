import { closestPointOnRay, type Plane, raycastPlane, Vec2, Vec3 } from 'hookean/geometry';
import type { Ray } from 'three';
import type { Tool } from '../tools/tool.ts';
import type { Pen } from './pen.ts';

/** The angle at the eye within which a press takes a handle. */
const GRIP = 0.018;
/** From the origin. It keeps a handle from being lost towards the horizon. */
const REACH = 6;

interface Handle {
  position: Vec3;
  readonly isFlat: boolean;
}

/** Points that the pointer drags. A diagram asks for each by name as it draws, and the first asking places it. */
export class Handles implements Tool {
  /** Whether one has moved since `clear`. */
  hasMoved: boolean = true;
  readonly #pen: Pen;
  readonly #all: Map<string, Handle> = new Map();
  #shown: Handle[] = [];
  #held: { handle: Handle; start: Vec3; plane: Plane; offset: Vec3 } | undefined;

  constructor(pen: Pen) {
    this.#pen = pen;
  }

  clear(): void {
    this.#shown = [];
    this.hasMoved = false;
  }

  /** One that moves across the line of sight. */
  point(name: string, start: [number, number, number], color: string): Vec3 {
    return this.#show(name, { position: Vec3.from(start), isFlat: false }, color);
  }

  /** One that stays in the plane z = 0. */
  flatPoint(name: string, start: [number, number], color: string): Vec2 {
    return Vec2.from(this.#show(name, { position: new Vec3(...start, 0), isFlat: true }, color));
  }

  canGrab(ray: Ray): boolean {
    return this.#under(ray) !== undefined;
  }

  press(ray: Ray): void {
    const handle = this.#under(ray);
    if (!handle) return;
    const start = handle.position;
    const plane = { point: start, normal: handle.isFlat ? Vec3.Z : Vec3.from(ray.direction) };
    this.#held = { handle, start, plane, offset: start.subtract(pointOn(plane, ray) ?? start) };
  }

  drag(ray: Ray): void {
    const point = this.#held && pointOn(this.#held.plane, ray);
    if (this.#held && point) this.#move(this.#held.handle, point.add(this.#held.offset).limit(REACH));
  }

  release(): void {
    this.#held = undefined;
  }

  cancel(): void {
    if (this.#held) this.#move(this.#held.handle, this.#held.start);
    this.release();
  }

  #move(handle: Handle, position: Vec3): void {
    handle.position = position;
    this.hasMoved = true;
  }

  #show(name: string, fresh: Handle, color: string): Vec3 {
    const handle = this.#all.get(name) ?? fresh;
    this.#all.set(name, handle);
    this.#shown.push(handle);
    this.#pen.dot(handle.position, color, 0.05);
    this.#pen.dot(handle.position, color, 0.13, 0.3);
    return handle.position;
  }

  #under(ray: Ray): Handle | undefined {
    const angleTo = ({ position }: Handle): number => {
      const { distance, along } = closestPointOnRay(position, ray);
      return Math.atan2(distance, along);
    };
    return this.#shown.filter((handle) => angleTo(handle) < GRIP).sort((a, b) => angleTo(a) - angleTo(b))[0];
  }
}

function pointOn(plane: Plane, ray: Ray): Vec3 | undefined {
  const cast = raycastPlane(ray, plane);
  return cast.type === 'hit' ? cast.point : undefined;
}
