// A stage is a world in 3D or 2D, at some scale and tilt, that a test sees from the side in metres with y up.

import * as spatial from 'hookean';
import { Quat, Vec2 } from 'hookean';
import * as planar from 'hookean/2d';
import { ASKEW } from '../support/bodies.ts';
import { g, run, trace } from '../support/motion.ts';

// biome-ignore lint/suspicious/noExplicitAny: a world or a handle of either package
export type Any = any;

export interface Setting {
  name: string;
  isPlanar?: boolean;
  /** Units to a metre. */
  scale?: number;
  isTilted?: boolean;
  /** Whether profiles are meshes or chains, rather than solids. */
  isHollow?: boolean;
  /** Of the stage's origin from the world's, in m. */
  distance?: number;
  timeStep?: number;
}

export const SETTINGS: Setting[] = [
  { name: '3D' },
  { name: '3D meshes, tilted and 5 km out', isHollow: true, isTilted: true, distance: 5000, timeStep: 1 / 30 },
  { name: '2D', isPlanar: true, timeStep: 1 / 120 },
  { name: '2D chains in pixels, upside down', isPlanar: true, isHollow: true, scale: 50, isTilted: true },
];

export const DEPTH = 8;

export class Stage {
  readonly world: Any;
  readonly scale: number;
  readonly #setting: Setting;
  readonly #turn: Quat;

  constructor(setting: Setting) {
    const { isPlanar, isTilted, scale = 1, timeStep } = setting;
    this.#setting = setting;
    this.scale = scale;
    this.#turn = !isTilted ? Quat.IDENTITY : isPlanar ? new Quat(0, 0, 1, 0) : ASKEW;
    this.world = new (isPlanar ? planar : spatial).World({ gravity: this.vector(0, -g) as Any, timeStep });
  }

  vector(x: number, y: number = 0): number[] {
    const turned = this.#turn.rotate([x, y, 0]).multiply(this.scale);
    return turned.toArray().slice(0, this.#setting.isPlanar ? 2 : 3);
  }

  point(x: number, y: number = 0): number[] {
    return this.vector(x + (this.#setting.distance ?? 0), y);
  }

  /** The reverse of `vector`. */
  seen({ x, y, z = 0 }: Any): Vec2 {
    const back = this.#turn.conjugate().rotate([x, y, z]);
    return new Vec2(back.x, back.y).divide(this.scale);
  }

  placeOf(thing: Any): Vec2 {
    return this.seen(thing.position).subtract([this.#setting.distance ?? 0, 0]);
  }

  #add(shape: object, x: number, y: number, options: object): Any {
    const { isPlanar, isTilted } = this.#setting;
    const turn = isPlanar ? { angle: isTilted ? Math.PI : 0 } : { rotation: this.#turn };
    return this.world.addBody({ type: 'static', shape, position: this.point(x, y), ...turn, ...options });
  }

  /** Between two corners. */
  box(left: number, bottom: number, right: number, top: number, options: object = {}): Any {
    const size = [right - left, top - bottom, 2]
      .slice(0, this.#setting.isPlanar ? 2 : 3)
      .map((side) => side * this.scale);
    return this.#add({ type: 'box', size }, (left + right) / 2, (bottom + top) / 2, options);
  }

  floor(options: object = {}): Any {
    return this.box(-30, -1, 30, 0, options);
  }

  /** Ground whose top runs through these points, from left to right. */
  profile(line: number[][]): void {
    const { isPlanar, isHollow } = this.#setting;
    const points = line.map((point) => point.map((part) => part * this.scale));
    const extrude = (corners: number[][]) =>
      corners.flatMap(([x, y]) => [-1, 1].map((z) => [x, y, z * DEPTH * this.scale]));
    if (isHollow) {
      const indices = points.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner));
      this.#add(
        isPlanar ? { type: 'chain', points } : { type: 'mesh', positions: extrude(points).flat(), indices },
        0,
        0,
        {},
      );
      return;
    }
    const bottom = Math.min(...points.map(([, y]) => y)) - this.scale;
    for (const [i, to] of points.slice(1).entries()) {
      const from = points[i];
      if (from[0] === to[0]) continue;
      const corners = [[from[0], bottom], [to[0], bottom], to, from];
      this.#add(isPlanar ? { type: 'polygon', points: corners } : { type: 'hull', points: extrude(corners) }, 0, 0, {});
    }
  }

  /** 1.8 m tall. */
  character(x: number = 0, y: number = 0, options: object = {}): Any {
    return this.world.addCharacter({ position: this.point(x, y), height: 1.8 * this.scale, ...options });
  }

  run(seconds: number): void {
    run(this.world, seconds);
  }

  /** Its place after each step, and whether it stood. */
  follow(hero: Any, seconds: number): { x: number; y: number; stands: boolean }[] {
    return trace(this.world, seconds, () => {
      const { x, y } = this.placeOf(hero);
      return { x, y, stands: hero.ground !== null };
    });
  }
}

/** Level ground, steps up from x = 1, and a landing. */
export function stairs(count: number, rise: number, tread: number): number[][] {
  const line = [[-20, 0]];
  for (let i = 0; i < count; i++) line.push([1 + i * tread, i * rise], [1 + i * tread, (i + 1) * rise]);
  return [...line, [40, count * rise]];
}

/** How deep a capsule of the default size lies in a profile, at its worst along a path. */
export function deepestIn(line: number[][], path: { x: number; y: number }[]): number {
  let deepest = 0;
  for (const { x, y } of path) {
    for (let i = 1; i < line.length; i++) {
      const edge = Vec2.from(line[i]).subtract(line[i - 1]);
      for (let height = 0.3; height < 1.51; height += 0.1) {
        const arm = new Vec2(x, y + height).subtract(line[i - 1]);
        const share = Math.min(Math.max(arm.dot(edge) / edge.lengthSquared(), 0), 1);
        deepest = Math.max(deepest, 0.3 - arm.distanceTo(edge.multiply(share)));
      }
    }
  }
  return deepest;
}
