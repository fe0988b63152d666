import { anything, type Rule, readOptions } from '../../input/options.ts';
import { Vec2 } from '../../math/vec2.ts';
import { readCompound as assemble, PART_RULES, partList } from '../../shapes/compound.ts';
import type { Geometry, MassProperties } from '../../shapes/geometry.ts';
import { flatten, lift, readPoint, turnInPlane } from '../values.ts';
import { lamina } from './polygon.ts';
import type { Figure, Shape } from './shape.ts';

/** `depth` counts the compounds around this one. `readPart` is the rule for the shape of a part. */
export function readCompound(name: string, options: object, depth: number, readPart: Rule<Figure>): Figure {
  const { parts } = readOptions(name, options, { type: anything, parts: partList('angle') }, ['parts']);
  const placed = Array.from(parts, (part, i) => {
    const rules = { shape: anything, position: readPoint, angle: anything, ...PART_RULES };
    const {
      shape,
      position = Vec2.ZERO,
      angle = 0,
      ...own
    } = readOptions(`${name}.parts[${i}]`, part, rules, ['shape']);
    return { own, shape, position, angle: angle as number, rotation: turnInPlane(`${name}.parts[${i}].angle`, angle) };
  });
  const inSpace = placed.map(({ own, shape, position, rotation }) => ({
    shape,
    position: lift(position),
    rotation,
    ...own,
  }));
  const whole = assemble(name, { parts: inSpace }, depth, readPart as unknown as Rule<Geometry>);
  const { volume, center, inertia } = whole.solid as MassProperties;
  const read = (whole.shape as unknown as Extract<Shape, { type: 'compound' }>).parts;
  const shown = placed.map(({ own, position, angle }, i) =>
    Object.freeze({ shape: read[i].shape, position, angle, ...own }),
  );
  // It stays the same object, because that is what its levels are counted under.
  return Object.assign(whole as unknown as Figure, {
    shape: Object.freeze({ type: 'compound', parts: Object.freeze(shown) }),
    solid: lamina(volume, inertia[2].z, flatten(center)),
  });
}
