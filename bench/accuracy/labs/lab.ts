// What a comparison asks of an engine. Each keeps its default solver, and has no damping and no sleep.
import type { Vec3 } from 'hookean';
import type { Grid } from '../../../scenes/quads.ts';

export type Triple = readonly [x: number, y: number, z: number];

/** These hold for every pair of things, so that no engine's rule for combining them matters. */
export interface Conditions {
  /** m/s², along −y. */
  gravity: number;
  friction: number;
  restitution: number;
}

/** A ball of this radius, or a box of these full extents, in m. One with no mass is fixed. */
export interface Solid {
  size: number | Triple;
  position: Triple;
  /** kg. */
  mass?: number;
  velocity?: Triple;
}

export interface Item {
  position(): Vec3;
  velocity(): Vec3;
}

/** A square of 1 m with `side` vertices each way, from the origin along x and along `down`. Vertex = column + row · side. */
export interface Sheet {
  down: Triple;
  side: number;
  /** kg. */
  mass: number;
  pins: number[];
}

export function gridOf({ down, side }: Sheet): Grid {
  return { origin: [0, 0, 0], u: [1, 0, 0], v: [...down], columns: side, rows: side };
}

/** A cube of 1 m and 1000 kg with `cells` each way, which stands on y = 0, and has its heights scaled by `squash`. */
export interface Jello {
  cells: number;
  /** Pa. */
  young: number;
  poisson: number;
  squash: number;
}

/** Reads x, y, z of each vertex. */
export type Vertices = () => ArrayLike<number>;

export interface Lab<T extends Item = Item> {
  add(solid: Solid): T;
  /** Between their centres. In N/m and m. */
  spring(a: T, b: T, stiffness: number, restLength: number): void;
  /** Keeps their centres from getting further apart. */
  link(a: T, b: T): void;
  /** Gives it an acceleration of strength/r² towards the origin. */
  attract(item: T, strength: number): void;
  cloth(sheet: Sheet): Vertices;
  jello?(cube: Jello): Vertices;
  step(): void;
  free(): void;
}

export type OpenLab = (conditions: Conditions) => Lab;

/** The force of `attract`, for an engine that has to be given it before each step. */
export function pullOn(item: Item, mass: number, strength: number): Vec3 {
  const position = item.position();
  return position.multiply((-mass * strength) / position.length() ** 3);
}
