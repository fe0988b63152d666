import { HookeanError, invalid } from '../input/error.ts';
import { readComponents, readFinite } from '../input/read.ts';
import type { Vec3Like } from '../math/vec3.ts';
import { upTo } from './lists.ts';

/** A triangle mesh, as any loader returns it. Other keys, such as normals or uvs, are ignored. */
export interface MeshInput {
  /** Flat x, y, z for each vertex, or a list of points. At most 3,000,000 vertices. */
  positions: ArrayLike<number> | ArrayLike<Vec3Like>;
  /** Three vertex numbers to a triangle, for at most 1,000,000. Without them, every three vertices are a triangle. */
  indices?: ArrayLike<number> | null;
}

const MAX_VERTICES = 3_000_000;
const MAX_TRIANGLES = 1_000_000;

/** What other libraries, and slips of the hand, call `indices`. Ignoring one would read the mesh as loose triangles. */
const INDICES_MISNAMED = /^(index(es)?|indi[cs]i?es?|faces?|tri(angle)?s|cells|elements)$/i;

/** Checked, flat copies of a caller's positions and indices. `name` is the call and the option: `addCloth: mesh`. */
export function readMesh(name: string, mesh: unknown): { source: Float64Array; corners: Uint32Array } {
  if (typeof mesh !== 'object' || mesh === null || 'length' in mesh) {
    throw invalid(name, mesh, 'it must be { positions, indices }');
  }
  const fields = mesh as Record<string, unknown>;
  const hint = 'attributes' in mesh ? '; for a three.js geometry, give attributes.position.array and index.array' : '';
  const positions = readList(`${name}.positions`, fields.positions, `x, y, z for each vertex${hint}`);
  const indices = readIndexList(name, fields);

  const nested = typeof positions[0] === 'object' && positions[0] !== null;
  const vertexCount = nested ? positions.length : positions.length / 3;
  checkLimit(name, vertexCount, MAX_VERTICES, 'vertices');
  checkLimit(name, (indices?.length ?? vertexCount) / 3, MAX_TRIANGLES, 'triangles');
  if (positions.length === 0) throw invalid(`${name}.positions.length`, 0, 'a mesh needs at least three vertices');
  if (!nested) checkTriples(`${name}.positions`, positions, 'x, y, z for each vertex');
  if (indices) checkTriples(`${name}.indices`, indices, 'three vertices for each triangle');
  else if (vertexCount % 3 !== 0) {
    throw invalid(`${name}.indices`, fields.indices, `${vertexCount} vertices do not make whole triangles without it`);
  }

  return {
    source: (nested ? copyPoints : copyCoordinates)(`${name}.positions`, positions),
    corners: indices ? copyIndices(`${name}.indices`, indices, vertexCount) : upTo(vertexCount),
  };
}

/** A checked, flat copy of at most `limit` points, given as flat x, y, z or as a list. */
export function readPoints(name: string, value: unknown, limit: number): Float64Array {
  const list = readList(name, value, 'x, y, z for each point');
  const nested = typeof list[0] === 'object' && list[0] !== null;
  checkLimit(name, nested ? list.length : list.length / 3, limit, 'points');
  if (!nested) checkTriples(name, list, 'x, y, z for each point');
  return (nested ? copyPoints : copyCoordinates)(name, list);
}

export function readList(name: string, value: unknown, contents: string): ArrayLike<unknown> {
  if (typeof value === 'object' && value !== null) {
    const list = value as ArrayLike<unknown>;
    if (Number.isInteger(list.length) && list.length >= 0) return list;
    if ('array' in value) throw invalid(name, value, "it must be an array; give a three.js attribute's .array");
  }
  throw invalid(name, value, `it must be an array of ${contents}`);
}

function readIndexList(name: string, fields: Record<string, unknown>): ArrayLike<unknown> | null {
  if (fields.indices != null) return readList(`${name}.indices`, fields.indices, 'three vertices for each triangle');
  const misnamed = Object.keys(fields).find((key) => INDICES_MISNAMED.test(key) && fields[key] != null);
  if (misnamed) throw invalid(`${name}.${misnamed}`, fields[misnamed], "a mesh's triangles go in 'indices'");
  return null;
}

export function checkLimit(name: string, count: number, limit: number, things: string): void {
  if (count > limit)
    throw new HookeanError('limit', `${name} has ${Math.ceil(count)} ${things}, but the limit is ${limit}`);
}

function checkTriples(name: string, list: ArrayLike<unknown>, contents: string): void {
  if (list.length % 3 !== 0) throw invalid(`${name}.length`, list.length, `it must be a multiple of 3: ${contents}`);
}

function copyPoints(name: string, points: ArrayLike<unknown>): Float64Array {
  const flat = new Float64Array(3 * points.length);
  for (let i = 0; i < points.length; i++) flat.set(readComponents(`${name}[${i}]`, points[i], 'xyz'), 3 * i);
  return flat;
}

export function copyCoordinates(name: string, coordinates: ArrayLike<unknown>): Float64Array {
  const flat = new Float64Array(coordinates.length);
  for (let i = 0; i < flat.length; i++) {
    const coordinate = coordinates[i];
    // Naming every element would cost more than the whole clean-up.
    flat[i] = Number.isFinite(coordinate) ? (coordinate as number) : readFinite(`${name}[${i}]`, coordinate);
  }
  return flat;
}

function copyIndices(name: string, indices: ArrayLike<unknown>, vertexCount: number): Uint32Array {
  const corners = new Uint32Array(indices.length);
  for (let i = 0; i < corners.length; i++) {
    const vertex = indices[i] as number;
    if (!Number.isInteger(vertex)) throw invalid(`${name}[${i}]`, vertex, 'it must be a whole number');
    if (vertex < 0 || vertex >= vertexCount) {
      throw invalid(`${name}[${i}]`, vertex, `the mesh has vertices 0 to ${vertexCount - 1}`);
    }
    corners[i] = vertex;
  }
  return corners;
}
