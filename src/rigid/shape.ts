import { invalid } from '../input/error.ts';
import { anything, nonNegative, oneOf, pastLimit, positive, type Rules, readOptions } from '../input/options.ts';
import type { BodyRecord } from '../kernel/generated/bindings.ts';
import { vector } from '../kernel/vector.ts';
import { Vec3, type Vec3Like } from '../math/vec3.ts';

/** Sizes are in m. */
export type ShapeOptions<Size = Vec3Like> =
  /** Everything below the body's own y = 0. */
  | { readonly type: 'plane' }
  | { readonly type: 'sphere'; readonly radius: number }
  /** `size` holds the full extents. */
  | { readonly type: 'box'; readonly size: Size }
  /** Along the body's own y. `height` is that of the straight part, as in three.js. */
  | { readonly type: 'capsule'; readonly radius: number; readonly height: number };

export type Shape = ShapeOptions<Vec3>;

/** Its square must be finite in the f32 that collision uses. */
const LARGEST_SIZE = 1e15;

function extent(name: string, value: unknown): number {
  const size = positive(name, value);
  if (size > LARGEST_SIZE) throw pastLimit(name, size, LARGEST_SIZE);
  return size;
}

function extents(name: string, value: unknown): Vec3 {
  const size = vector(name, value);
  for (const [axis, side] of size.toArray().entries()) extent(`${name}[${axis}]`, side);
  return size;
}

function height(name: string, value: unknown): number {
  return nonNegative(name, value) && extent(name, value);
}

const RULES: Record<Shape['type'], Rules> = {
  plane: {},
  sphere: { radius: extent },
  box: { size: extents },
  capsule: { radius: extent, height },
};

export function readShape(name: string, value: unknown): Shape {
  if (typeof value !== 'object' || value === null)
    throw invalid(name, value, "it must be an object such as { type: 'plane' }");
  const type = oneOf(Object.keys(RULES) as Shape['type'][])(`${name}.type`, (value as Shape).type);
  const rules = RULES[type];
  const required = Object.keys(rules) as never[];
  return Object.freeze(readOptions(name, value, { type: anything, ...rules }, required)) as Shape;
}

/** The kernel knows one solid: a box grown by a radius. */
export function shapeFields(shape: Shape): Partial<BodyRecord> {
  switch (shape.type) {
    case 'plane':
      return { isPlane: true };
    case 'sphere':
      return { radius: shape.radius };
    case 'box':
      return { halfExtents: shape.size.divide(2) };
    case 'capsule':
      return { radius: shape.radius, halfExtents: new Vec3(0, shape.height / 2, 0) };
  }
}
