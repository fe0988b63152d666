// The shapes whose mass properties have closed forms.
import { anything, readOptions } from '../../input/options.ts';
import { Vec2 } from '../../math/vec2.ts';
import { readPlane as readHalfSpace, readSphere } from '../../shapes/primitives.ts';
import { extent, extentOrZero } from '../../shapes/sizes.ts';
import { directionInPlane, flatten, readPoint } from '../values.ts';
import { convexPart, lamina } from './polygon.ts';
import type { Figure, Shape } from './shape.ts';

/** Without a normal, it is left to the body to find one. */
export function readPlane(name: string, options: object): Figure {
  const { normal } = readOptions(name, options, { type: anything, normal: directionInPlane });
  const shape = Object.freeze({ type: 'plane', normal: normal && flatten(normal) }) as Shape;
  return { shape, parts: readHalfSpace(name, {}).parts };
}

/** In its own plane a ball is a circle. */
export function readCircle(name: string, options: object): Figure {
  const { radius } = readOptions(name, options, { type: anything, radius: extent }, ['radius']);
  const area = Math.PI * radius * radius;
  return {
    shape: Object.freeze({ type: 'circle', radius }),
    parts: readSphere(name, { radius }).parts,
    solid: lamina(area, (area * radius * radius) / 2),
  };
}

function extents(name: string, value: unknown): Vec2 {
  const { x, y } = readPoint(name, value);
  return new Vec2(extent(`${name}[0]`, x), extent(`${name}[1]`, y));
}

export function readBox(name: string, options: object): Figure {
  const { size } = readOptions(name, options, { type: anything, size: extents }, ['size']);
  const { x, y } = size.divide(2);
  const area = size.x * size.y;
  return {
    shape: Object.freeze({ type: 'box', size }),
    parts: [convexPart([new Vec2(x, y), new Vec2(-x, y), new Vec2(-x, -y), new Vec2(x, -y)], Vec2.ZERO)],
    solid: lamina(area, (area * size.lengthSquared()) / 12),
  };
}

export function readCapsule(name: string, options: object): Figure {
  const rules = { type: anything, radius: extent, height: extentOrZero };
  const { radius, height } = readOptions(name, options, rules, ['radius', 'height']);
  const shape = Object.freeze({ type: 'capsule', radius, height } as const);
  if (height === 0) return { ...readCircle(name, { radius }), shape };
  const middle = 2 * radius * height;
  const caps = Math.PI * radius * radius;
  // Each cap's flat side is h/2 from the centre, and its centroid 4r/3π beyond that.
  const ofCaps = caps * ((radius * radius) / 2 + height * (height / 4 + (4 * radius) / (3 * Math.PI)));
  return {
    shape,
    parts: [convexPart([new Vec2(0, -height / 2), new Vec2(0, height / 2)], Vec2.ZERO, radius)],
    solid: lamina(middle + caps, (middle * (4 * radius * radius + height * height)) / 12 + ofCaps),
  };
}
