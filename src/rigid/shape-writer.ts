// Hands a shape's geometry to the kernel, about its centre of mass.
import type { Context } from '../kernel/context.ts';
import { ConvexKind, PartRecord } from '../kernel/generated/bindings.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Flats, Geometry, Grid, Hull, Part, Surface } from '../shapes/geometry.ts';
import { gridLines } from '../shapes/heightfield.ts';

import { surfaceNumber } from './collider.ts';

type Pieces = Pick<Geometry, 'parts' | 'surface' | 'grid' | 'outline' | 'numbers' | 'sensors' | 'isAllSensors'>;

/** Where the next record or array goes. */
interface Cursor {
  context: Context;
  next: number;
}

/** The room that `writeShape` takes. */
export function bytesOfShape(context: Context, { parts, surface, grid, outline, sensors }: Pieces): number {
  if (grid) {
    const { columns, rows } = grid;
    return context.kernel.heightfieldBytes(columns, rows) + bytesOf(columns, rows, columns * rows);
  }
  let bytes = context.kernel.shapeBytes(parts.length, triangleCount(surface));
  for (const part of parts) {
    if ('hull' in part) bytes += bytesOfHull(context, part.hull);
    if (part.kind === 'hull' && part.flats)
      bytes += bytesOfHull(context, part.flats) + bytesOf(part.flats.depths.length);
  }
  if (surface) {
    const { vertices, triangles, opposites, neighborStarts, neighbors } = surface;
    bytes +=
      bytesOfPoints(vertices) + bytesOf(triangles.length, opposites.length, neighborStarts.length, neighbors.length);
  }
  for (const sensor of sensors ?? []) bytes += bytesOfShape(context, { parts: [sensor] });
  return outline ? bytes + bytesOfShape(context, { parts: [], surface: outline }) : bytes;
}

function bytesOfHull({ kernel }: Context, { vertices, planes, faceStarts, faceCorners }: Hull | Flats): number {
  return kernel.hullBytes() + bytesOfPoints(vertices) + bytesOf(planes.length, faceStarts.length, faceCorners.length);
}

/** Of arrays of 32-bit numbers, each padded so that what follows is aligned for SIMD. */
function bytesOf(...lengths: number[]): number {
  let bytes = 0;
  for (const length of lengths) bytes += 16 * Math.ceil(length / 4);
  return bytes;
}

/** The kernel's vectors have a fourth, spare number. */
function bytesOfPoints(points: Float64Array): number {
  return 16 * (points.length / 3);
}

function triangleCount(surface: Surface | undefined): number {
  return surface ? surface.triangles.length / 3 : 0;
}

/** Lays a shape's record at an address, and its other records and arrays after that. */
export function writeShape(context: Context, address: number, pieces: Pieces, center: Vec3, facetCache: number): void {
  const cursor = { context, next: address };
  if (pieces.grid) writeHeightfield(cursor, pieces.grid, facetCache);
  else writePieces(cursor, pieces, center, facetCache);
}

function writePieces(
  cursor: Cursor,
  { parts, surface, outline, numbers, sensors, isAllSensors }: Pieces,
  center: Vec3,
  facetCache: number,
): number {
  const { kernel } = cursor.context;
  const triangles = triangleCount(surface);
  const shape = take(cursor, kernel.shapeBytes(parts.length, triangles));
  kernel.createShape(shape, parts.length, triangles, facetCache);
  for (let i = 0; i < parts.length; i++) writePart(cursor, kernel.partAt(shape, i), parts[i], center, !!numbers);
  if (surface) writeMesh(cursor, shape, surface, center);
  if (outline) kernel.outlineShape(shape, writePieces(cursor, { parts: [], surface: outline }, center, 0));
  kernel.finishShape(shape);
  sensors?.forEach((sensor, i) => {
    kernel.addSensorPart(
      shape,
      writePieces(cursor, { parts: [sensor] }, center, 0),
      parts.length + i,
      Number(isAllSensors),
    );
  });
  return shape;
}

function writePart(cursor: Cursor, address: number, part: Part, center: Vec3, isInCompound: boolean): void {
  const { kernel, heap } = cursor.context;
  const record = new PartRecord(heap, address);
  record.position = part.position.subtract(center);
  record.rotation = part.rotation;
  record.isInCompound = isInCompound;
  record.surface = surfaceNumber(cursor.context, part.surface);
  if (part.kind === 'plane') {
    record.kind = ConvexKind.Plane;
  } else if (part.kind === 'rounded') {
    record.kind = part.radius === 0 ? ConvexKind.Box : part.halfExtents.y > 0 ? ConvexKind.Capsule : ConvexKind.Sphere;
    record.halfExtents = part.halfExtents;
    record.radius = part.radius;
  } else if (part.kind === 'cylinder') {
    record.kind = ConvexKind.Cylinder;
    record.halfExtents = new Vec3(part.radius, part.halfHeight, part.radius);
  } else {
    record.kind = part.kind === 'hull' ? ConvexKind.Hull : ConvexKind.Polygon;
    record.radius = part.kind === 'hull' ? 0 : part.radius;
    record.thickness = 2 * (part.hull.thickness + record.radius);
    kernel.setHull(address, writeHull(cursor, part.hull));
    if (part.kind === 'hull' && part.flats)
      kernel.setFlats(address, writeHull(cursor, part.flats), writeFloats(cursor, part.flats.depths));
  }
}

function writeHull(cursor: Cursor, { vertices, planes, faceStarts, faceCorners }: Hull | Flats): number {
  const { kernel } = cursor.context;
  return kernel.createHull(
    take(cursor, kernel.hullBytes()),
    vertices.length / 3,
    writePoints(cursor, vertices, Vec3.ZERO),
    planes.length / 4,
    writeFloats(cursor, planes),
    writeIntegers(cursor, faceStarts),
    writeIntegers(cursor, faceCorners),
  );
}

function writeMesh(cursor: Cursor, shape: number, surface: Surface, center: Vec3): void {
  cursor.context.kernel.setMesh(
    shape,
    writePoints(cursor, surface.vertices, center),
    writeIntegers(cursor, surface.triangles),
    writeIntegers(cursor, surface.opposites),
    writeIntegers(cursor, surface.neighborStarts),
    writeIntegers(cursor, surface.neighbors),
  );
}

function writeHeightfield(cursor: Cursor, { heights, columns, rows, size }: Grid, facetCache: number): void {
  const { kernel } = cursor.context;
  kernel.createHeightfield(
    take(cursor, kernel.heightfieldBytes(columns, rows)),
    columns,
    rows,
    writeFloats(cursor, gridLines(columns, size[0])),
    writeFloats(cursor, gridLines(rows, size[1])),
    writeFloats(cursor, heights),
    facetCache,
  );
}

function writeIntegers(cursor: Cursor, values: Int32Array | Uint32Array): number {
  const address = take(cursor, bytesOf(values.length));
  new Int32Array(cursor.context.heap.view.buffer, address, values.length).set(values);
  return address;
}

function writeFloats(cursor: Cursor, values: Float32Array | Float64Array): number {
  const address = take(cursor, bytesOf(values.length));
  new Float32Array(cursor.context.heap.view.buffer, address, values.length).set(values);
  return address;
}

function writePoints(cursor: Cursor, points: Float64Array, { x, y, z }: Vec3): number {
  const bytes = bytesOfPoints(points);
  const address = take(cursor, bytes);
  padPoints(points, x, y, z, new Float32Array(cursor.context.heap.view.buffer, address, bytes / 4));
  return address;
}

/** Copies points as seen from x, y, z. */
function padPoints(points: Float64Array, x: number, y: number, z: number, padded: Float32Array): void {
  for (let at = 0, to = 0; at < points.length; at += 3, to += 4) {
    padded[to] = points[at] - x;
    padded[to + 1] = points[at + 1] - y;
    padded[to + 2] = points[at + 2] - z;
    padded[to + 3] = 0;
  }
}

function take(cursor: Cursor, bytes: number): number {
  cursor.next += bytes;
  return cursor.next - bytes;
}
