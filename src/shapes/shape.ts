import { invalid } from '../input/error.ts';
import { oneOf } from '../input/options.ts';
import type { Quat, QuatLike } from '../math/quat.ts';
import type { Vec3, Vec3Like } from '../math/vec3.ts';
import type { MeshInput } from '../mesh/read-mesh.ts';
import { type PartOptions, readCompound } from './compound.ts';
import type { Geometry } from './geometry.ts';
import { readHeightfield } from './heightfield.ts';
import { readHull } from './hull.ts';
import { readMeshShape } from './mesh.ts';
import { readBox, readCapsule, readCylinder, readPlane, readSphere } from './primitives.ts';

type Primitive<Size> =
  /** Everything below the body's own y = 0. */
  | { readonly type: 'plane' }
  | { readonly type: 'sphere'; readonly radius: number }
  /** `size` holds the full extents. */
  | { readonly type: 'box'; readonly size: Size }
  /** Along the body's own y. `height` is that of the straight part, as in three.js. */
  | { readonly type: 'capsule'; readonly radius: number; readonly height: number }
  /** Along the body's own y. */
  | { readonly type: 'cylinder'; readonly radius: number; readonly height: number };

/** Sizes are in m. */
export type ShapeOptions =
  | Primitive<Vec3Like>
  /** The convex hull of flat x, y, z or of a list of points. */
  | { readonly type: 'hull'; readonly points: ArrayLike<number> | ArrayLike<Vec3Like> }
  /** Triangles that stop things from both sides. A dynamic mesh must be closed. */
  | ({ readonly type: 'mesh' } & Readonly<MeshInput>)
  /** Ground of `size: [x, z]` about the origin. `heights[column + row · columns]` is y; columns run along x. */
  | {
      readonly type: 'heightfield';
      readonly heights: ArrayLike<number>;
      readonly columns: number;
      readonly rows: number;
      readonly size: ArrayLike<number>;
    }
  /** Convex shapes and other compounds. Where they overlap, their mass counts twice. */
  | {
      readonly type: 'compound';
      readonly parts: readonly ({
        readonly shape: ShapeOptions;
        readonly position?: Vec3Like;
        readonly rotation?: QuatLike;
      } & PartOptions)[];
    };

/** Triangles to draw. An array cannot be frozen, but the engine never reads these, so changing one moves nothing. */
interface Triangles {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
}

/** A frozen copy of a shape's options. Bodies that are given the same one share all that was prepared for it. */
export type Shape =
  | Primitive<Vec3>
  | ({ readonly type: 'hull'; readonly points: Float64Array } & Triangles)
  | ({ readonly type: 'mesh' } & Triangles)
  | ({
      readonly type: 'heightfield';
      readonly heights: Float64Array;
      readonly columns: number;
      readonly rows: number;
      readonly size: readonly [x: number, z: number];
    } & Triangles)
  | {
      readonly type: 'compound';
      readonly parts: readonly ({
        readonly shape: Shape;
        readonly position: Vec3;
        readonly rotation: Quat;
      } & PartOptions)[];
    };

const READERS: Record<Exclude<Shape['type'], 'compound'>, (name: string, options: object) => Geometry> = {
  plane: readPlane,
  sphere: readSphere,
  box: readBox,
  capsule: readCapsule,
  cylinder: readCylinder,
  hull: readHull,
  mesh: readMeshShape,
  heightfield: readHeightfield,
};

const anyType = /* @__PURE__ */ oneOf<Shape['type']>([
  'plane',
  'sphere',
  'box',
  'capsule',
  'cylinder',
  'hull',
  'compound',
  'mesh',
  'heightfield',
]);
const partType = /* @__PURE__ */ oneOf<Shape['type']>(['sphere', 'box', 'capsule', 'cylinder', 'hull', 'compound']);

const prepared = /* @__PURE__ */ new WeakMap<object, Geometry>();

/** Checks and prepares a shape. `name` is the call and the option: `addBody: shape`. */
export function readShape(name: string, value: unknown): Geometry {
  return read(name, value);
}

/** `met` holds the shapes that the enclosing compounds have read so far, with `null` for those compounds themselves. */
function read(name: string, value: unknown, met?: Map<object, Geometry | null>, depth: number = 0): Geometry {
  if (typeof value !== 'object' || value === null) {
    throw invalid(name, value, `it must be an object such as { type: ${met ? "'sphere', radius: 1" : "'plane'"} }`);
  }
  const type = (met ? partType : anyType)(`${name}.type`, (value as Shape).type);
  const known = prepared.get(value) ?? met?.get(value);
  if (known) return known;
  if (known === null) throw invalid(name, value, 'a compound cannot contain itself');

  let geometry: Geometry;
  if (type === 'compound') {
    const inside = (met ?? new Map()).set(value, null);
    geometry = readCompound(name, value, depth, (partName, part) => read(partName, part, inside, depth + 1));
  } else geometry = READERS[type](name, value);
  met?.set(value, geometry);
  prepared.set(geometry.shape, geometry);
  return geometry;
}
