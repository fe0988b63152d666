// What bodies are made of. Lengths are about the centre of mass, along the body's own axes.
import { Records, Span } from '../../core/collections';
import { Rotation } from '../../core/math/rotation';
import { Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { HeightGrid } from '../height-grid';
import { IndexedTriangles } from '../indexed-triangles';
import { Tree } from '../tree';
import { FacetCache } from './facets';

/** The first three are all a box-shaped core grown by a radius. */
export enum ConvexKind {
  Sphere,
  Capsule,
  Box,
  Cylinder,
  Hull,
  /** Of a planar world. Its hull has a face for each side, and no lists of corners. */
  Polygon,
  Triangle,
  Plane,
}

@unmanaged
export class Hull {
  vertexCount: i32;
  vertices: Span<Vec3>;
  faceCount: i32;
  /** Outward normals, with the distance from the centre in the spare lane. */
  planes: Span<v128>;
  /** Face f has the corners from faceStarts[f] up to faceStarts[f + 1], anticlockwise from outside. */
  faceStarts: Span<i32>;
  faceCorners: Span<i32>;
  /** The faces that contacts use instead, where some of its own all but share a plane. */
  flats: Hull | null;
  /** Of those, how far below each one the faces that it stands for reach. */
  depths: Span<f32>;

  cornerAt(index: i32): Vec3 {
    return this.vertices[this.faceCorners[index]];
  }
}

/** Triangles. Their corners are counted three to each. */
@unmanaged
export class Mesh extends IndexedTriangles {
  /** Of a heightfield, which has none of the arrays. */
  grid: HeightGrid | null;
  /** For the side from each corner to the next, the far corner of the triangle across it, or −1. */
  opposites: Span<i32>;
  /** Vertex v shares an edge with those from neighborStarts[v] up to neighborStarts[v + 1]. */
  neighborStarts: Span<i32>;
  neighbors: Span<i32>;
  /** The least distance that a point keeps from it, so that rounding cannot change its side. */
  skin: f32;
  /** Only of a deformable, as queries see it: a rope's radius, and whether the inside counts, as a soft body's does. */
  radius: f32;
  isFilled: bool;

  /** Whether it is solid underneath. Otherwise it stops things from both sides. */
  get isGround(): bool {
    return this.grid !== null;
  }

  @inline
  cornerAt(corner: i32): Vec3 {
    const grid = this.grid;
    return grid ? grid.cornerAt(corner) : this.vertices[this.corners[corner]];
  }

  vertexOf(corner: i32): i32 {
    const grid = this.grid;
    return grid ? grid.vertexOf(corner) : this.corners[corner];
  }

  vertexAt(vertex: i32): Vec3 {
    const grid = this.grid;
    return grid ? grid.vertexAt(vertex) : this.vertices[vertex];
  }

  oppositeOf(corner: i32): i32 {
    const grid = this.grid;
    return grid ? grid.oppositeOf(corner) : this.opposites[corner];
  }

  neighborCount(vertex: i32): i32 {
    return this.grid ? 6 : this.neighborStarts[vertex + 1] - this.neighborStarts[vertex];
  }

  /** It is −1 beyond a heightfield's border. */
  neighborOf(vertex: i32, index: i32): i32 {
    const grid = this.grid;
    return grid ? grid.neighborOf(vertex, index) : this.neighbors[this.neighborStarts[vertex] + index];
  }
}

/** A convex piece of a shape. */
@shared
@unmanaged
export class Part {
  kind: i32;
  @embed position: Vector;
  @embed rotation: Rotation;
  /** Of the core. A cylinder's are its radius, half its height and its radius. */
  @embed halfExtents: Vector;
  radius: f64;
  /** The diameter of the largest ball about its centre. */
  thickness: f64;
  hull: Hull | null;
  /** Whether the caller gave it as a part of a compound. */
  isInCompound: bool;
  /** The number of its own surface's name, or 0. */
  surface: i32;

  // In f32, for queries.
  center: Vec3;
  x: Vec3;
  y: Vec3;
  z: Vec3;
  core: Vec3;
  /** Whether it lies along the body's own axes. */
  isUpright: bool;
}

/** Pieces: either convex parts or the triangles of a mesh. Bodies may share one, and nothing writes to it once it is built. */
@unmanaged
export class Shape {
  /** Its bounds. */
  middle: Vec3;
  half: Vec3;
  /** The radius that holds it all. */
  reach: f32;
  /** Of its thinnest part. Tolerances follow it. */
  thickness: f32;
  /** The middle one of its three extents. */
  breadth: f32;
  count: i32;
  parts: Records<Part>;
  mesh: Mesh | null;
  /** Over the pieces, each as its index + 1, unless there is only one. */
  tree: Tree | null;
  /** A dynamic mesh meets planes, other meshes and the air as this, and deformables too unless it is concave. */
  wrapping: Shape | null;
  /** Of a concave polygon, its sides as a chain. Those of its pieces include the cuts between them. */
  outline: Shape | null;
  /** This lies with the changing state. An outline has none. */
  facetCache: FacetCache;
  /** The first of a compound's sensor parts, or the next. Each is a shape of one piece, with a number after those of the solid ones. */
  sensor: Shape | null;
  firstPiece: i32;
  /** The radius that holds the sensor parts. */
  sensorReach: f32;
  /** Whether its pieces are only there to give it a mass, because every part is a sensor. */
  isAllSensors: bool;
  /** Whether any part has a surface of its own. */
  hasSurfaces: bool;
  /** Whether it is one piece, about its centre of mass. */
  isCentered: bool;
  /** Whether any part is round. */
  isCurved: bool;
  isPlane: bool;
  /** One sphere, which no turn changes. */
  isBall: bool;
  /** One capsule or cylinder, which no turn about its own y changes. */
  isRound: bool;
  /** Several times as long as it is broad. */
  isLong: bool;
  /** A dynamic mesh that does not fill its hull. Deformables meet its triangles. */
  isConcave: bool;

  get wrapped(): Shape {
    const wrapping = this.wrapping;
    return wrapping ? wrapping : this;
  }
}

/** For the heads of loops over a shape and its sensor parts, where the compiler forgets that it has tested for null. */
export function nextSensor(shape: Shape | null): Shape | null {
  return changetype<Shape>(shape).sensor;
}
