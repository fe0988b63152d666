// A shape as the engine uses it: what collides, and what weighs.
import { invalid, refusal } from '../input/error.ts';
import type { Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import { prepareHull } from './hull.ts';
import type { Shape } from './shape.ts';

export interface Geometry {
  shape: Shape;
  /** One for a convex shape or a plane, every leaf of a compound, and none for a mesh or a heightfield. */
  parts: Part[];
  /** The leaves of a compound that are sensors. They are numbered after `parts`, which repeats them if there are no others. */
  sensors?: Part[];
  /** Whether there are no others. */
  isAllSensors?: boolean;
  /** Of a mesh. */
  surface?: Surface;
  /** The caller's number for each leaf of a compound, triangle of a mesh or link of a chain. */
  numbers?: ArrayLike<number>;
  /** Of a heightfield. */
  grid?: Grid;
  /** Of a concave polygon, its sides as a chain. */
  outline?: Surface;
  /** Absent for a plane, a heightfield, and a mesh that is open or encloses no volume. */
  solid?: MassProperties;
  /** Of a mesh that is open. */
  opening?: Opening;
  /** Of a primitive that a body has had, its type and sizes as text. */
  key?: string;
}

/** A convex piece, placed in the shape's frame. */
export type Part = { position: Vec3; rotation: Quat; surface?: string } & (
  | { kind: 'plane' }
  /** A box grown by a radius: a sphere has no extents, a capsule has only y, and a box has no radius. */
  | { kind: 'rounded'; halfExtents: Vec3; radius: number }
  | { kind: 'cylinder'; radius: number; halfHeight: number }
  | { kind: 'hull'; hull: Hull; flats?: Flats }
  /** In the plane: corners anticlockwise, each with the plane of the side after it, grown by a radius. */
  | { kind: 'polygon'; hull: Hull; radius: number }
);

/** A convex polyhedron about its own centroid. */
export interface Hull {
  /** x, y, z of each corner. */
  vertices: Float64Array;
  /** For each face, its unit outward normal n and then the offset n·x. */
  planes: Float64Array;
  /** Where each face begins in `faceCorners`, and where the last one ends. */
  faceStarts: Uint32Array;
  /** Convex polygons, anticlockwise from outside. */
  faceCorners: Uint32Array;
  /** The distance from the centroid to the nearest face. */
  thickness: number;
}

/** The faces that contacts use in place of a hull's own, where some of those all but share a plane. */
export interface Flats extends Omit<Hull, 'thickness'> {
  /** How far below each one the faces that it stands for reach. */
  depths: Float64Array;
}

export interface Surface {
  /** Welded x, y, z in the shape's frame. */
  vertices: Float64Array;
  triangles: Uint32Array;
  /**
   * For side `3·t + k`, which runs from corner k of triangle t to the next: the far corner of the triangle across it.
   * −1 at a border, and where three or more triangles meet.
   */
  opposites: Int32Array;
  /** Where each vertex begins in `neighbors`, and where the last one ends. */
  neighborStarts: Uint32Array;
  /** The vertices that share an edge with each. */
  neighbors: Uint32Array;
}

/** As a heightfield's options have it. */
export interface Grid {
  /** In 32 bits if that loses nothing. */
  heights: Float32Array | Float64Array;
  columns: number;
  rows: number;
  size: readonly [x: number, z: number];
}

/** At unit density. */
export interface MassProperties {
  volume: number;
  center: Vec3;
  /** Three rows, about `center` and along the shape's axes. */
  inertia: readonly Vec3[];
  /** The principal moments, ascending. */
  moments: [number, number, number];
  /** The unit axis of each moment. They are right-handed. */
  axes: [Vec3, Vec3, Vec3];
}

export interface Opening {
  edgeCount: number;
  /** The middle of one open edge. */
  point: Vec3;
}

/** Where on a shape something is, in the caller's own numbers. */
export interface Piece {
  part: number | null;
  triangle: number | null;
}

/** From the kernel's index of a piece. Give −1 where there is none, as when a dynamic mesh touches with its hull. */
export function pieceOf({ numbers, surface, grid }: Geometry, index: number): Piece {
  const number = index < 0 ? null : grid ? index : (numbers?.[index] ?? null);
  return surface || grid ? { part: null, triangle: number } : { part: number, triangle: null };
}

const hulls = /* @__PURE__ */ new WeakMap<Geometry, Geometry>();

/** The convex hull of a mesh, in the same frame. A flat mesh has none, and throws. Other shapes come back as they are. */
export function hullOf(geometry: Geometry): Geometry {
  if (!geometry.surface) return geometry;
  const hull = hulls.get(geometry) ?? prepareHull('shape.positions', geometry.surface.vertices.slice());
  hulls.set(geometry, hull);
  return hull;
}

/** The mass properties of a shape that is to be dynamic. `name` is the call and the option: `addBody: shape`. */
export function requireSolid(name: string, { shape, solid, opening }: Geometry): MassProperties {
  if (solid) return solid;
  if (shape.type !== 'mesh') {
    throw invalid(`${name}.type`, shape.type, `a ${shape.type} cannot be dynamic; give type: 'static'`);
  }
  const fault = opening
    ? `is an open mesh, with ${describe(opening)}, but a dynamic one must be closed; give the shape type: 'hull' with its positions as points, or the body`
    : 'is a mesh that encloses no volume, but a dynamic one must; give the body';
  throw refusal(`${name} ${fault} type: 'static'`);
}

function describe({ edgeCount, point }: Opening): string {
  const place = point.toArray().map((coordinate) => Number(coordinate.toPrecision(7)));
  return `${edgeCount} open ${edgeCount === 1 ? 'edge,' : 'edges, one of them'} at (${place.join(', ')})`;
}
