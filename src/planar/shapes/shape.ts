import { invalid } from '../../input/error.ts';
import { oneOf } from '../../input/options.ts';
import type { Vec2, Vec2Like } from '../../math/vec2.ts';
import type { PartOptions } from '../../shapes/compound.ts';
import type { Geometry } from '../../shapes/geometry.ts';
import { readChain } from './chain.ts';
import { readCompound } from './compound.ts';
import type { Points } from './outline.ts';
import { readPolygon } from './polygon.ts';
import { readBox, readCapsule, readCircle, readPlane } from './primitives.ts';

type Primitive<Size> =
  | { readonly type: 'circle'; readonly radius: number }
  /** `size` holds the full extents. */
  | { readonly type: 'box'; readonly size: Size }
  /** Along the body's own y. `height` is that of the straight part. */
  | { readonly type: 'capsule'; readonly radius: number; readonly height: number };

/** Sizes are in m. */
export type ShapeOptions =
  | Primitive<Vec2Like>
  /** Convex or concave, and wound either way. It must not cross itself. */
  | { readonly type: 'polygon'; readonly points: Points }
  /** A line through the points that stops things from both sides. It cannot be dynamic. */
  | { readonly type: 'chain'; readonly points: Points; readonly loop?: boolean }
  /** Everything behind a line through the body's origin. By default it faces up: +y, or −y if gravity pulls towards +y. */
  | { readonly type: 'plane'; readonly normal?: Vec2Like }
  /** Any shapes but chains and planes. Where they overlap, their mass counts twice. */
  | {
      readonly type: 'compound';
      readonly parts: readonly ({
        readonly shape: ShapeOptions;
        readonly position?: Vec2Like;
        readonly angle?: number;
      } & PartOptions)[];
    };

/** A frozen copy of a shape's options. Bodies that are given the same one share all that was prepared for it. */
export type Shape =
  | Primitive<Vec2>
  /** Its corners run from +x towards +y, without repeats or points on a straight side. */
  | { readonly type: 'polygon'; readonly points: readonly Vec2[] }
  | { readonly type: 'chain'; readonly points: readonly Vec2[]; readonly loop: boolean }
  | { readonly type: 'plane'; readonly normal: Vec2 }
  | {
      readonly type: 'compound';
      readonly parts: readonly ({
        readonly shape: Shape;
        readonly position: Vec2;
        readonly angle: number;
      } & PartOptions)[];
    };

/** @internal A shape's geometry in the plane. Its volume is its area. */
export interface Figure extends Omit<Geometry, 'shape'> {
  shape: Shape;
}

const READERS: Record<Exclude<Shape['type'], 'compound'>, (name: string, options: object) => Figure> = {
  circle: readCircle,
  box: readBox,
  capsule: readCapsule,
  polygon: readPolygon,
  chain: readChain,
  plane: readPlane,
};

const SOLID_TYPES: readonly Shape['type'][] = ['circle', 'box', 'capsule', 'polygon', 'compound'];
const anyType = oneOf<Shape['type']>([...SOLID_TYPES, 'chain', 'plane']);
const solidType = oneOf(SOLID_TYPES);

const prepared = new WeakMap<object, Figure>();

/** @internal Checks and prepares a shape. `name` is the call and the option: `addBody: shape`. */
export function readShape(name: string, value: unknown): Figure {
  return read(name, value, anyType, []);
}

/** @internal The same for one that has an area. */
export function readSolidShape(name: string, value: unknown): Figure {
  return read(name, value, solidType, []);
}

function read(name: string, value: unknown, typeRule: typeof anyType, enclosing: object[]): Figure {
  if (typeof value !== 'object' || value === null) {
    throw invalid(name, value, "it must be an object such as { type: 'circle', radius: 1 }");
  }
  if (enclosing.includes(value)) throw invalid(name, value, 'a compound cannot contain itself');
  const type = typeRule(`${name}.type`, (value as Shape).type);
  const readPart = (partName: string, part: unknown): Figure => read(partName, part, solidType, [...enclosing, value]);
  const figure =
    prepared.get(value) ??
    (type === 'compound' ? readCompound(name, value, enclosing.length, readPart) : READERS[type](name, value));
  prepared.set(figure.shape, figure);
  return figure;
}

/** @internal The kernel's side of a shape is the same in 3D and 2D, and only the frozen options differ. */
export function geometryOf(figure: Figure): Geometry {
  return figure as unknown as Geometry;
}
