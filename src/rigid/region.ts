// The box that a force is confined to, or that holds a liquid.
import { invalid } from '../input/error.ts';
import { type Rule, readOptions } from '../input/options.ts';
import { type Space, written } from '../kernel/space.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Spatial } from './body.ts';
import type { Dimension } from './dimension.ts';

/** A box along the world's axes. */
export interface RegionOptions<D extends Dimension = Spatial> {
  /** Its least coordinates, in m. */
  min: D['vectorLike'];
  /** Its greatest, in m. */
  max: D['vectorLike'];
}

export interface Region<D extends Dimension = Spatial> {
  readonly min: D['vector'];
  readonly max: D['vector'];
}

/** @internal `null` is everywhere. Other keys are passed over, so that a three.js `Box3` serves as it is. */
export function regionRule(space: Space): Rule<Region | null> {
  const rules = { min: space.vector, max: space.vector };
  return (name, value) => {
    if (value === null) return null;
    if (typeof value !== 'object') throw invalid(name, value, 'it must be { min, max }');
    const corners = value as Partial<Record<'min' | 'max', Vec3>>;
    const { min, max } = readOptions(name, { min: corners.min, max: corners.max }, rules, ['min', 'max']);
    if (written(space, max.subtract(min)).some((size) => size <= 0)) {
      throw invalid(
        `${name}.max`,
        written(space, max),
        `it must be above min, [${written(space, min).join(', ')}], on every axis`,
      );
    }
    return { min, max };
  };
}
