import { invalid } from '../input/error.ts';
import { anything, type Checked, limited, nonNegative, optionsReader, positive, type Rule } from '../input/options.ts';
import { perSpace, type Space } from '../kernel/space.ts';
import type { Spatial } from '../rigid/body.ts';
import { bodyRules } from '../rigid/body-options.ts';
import { COLLIDER_RULES, type ColliderOptions } from '../rigid/collider.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { extent, extentOrZero } from '../shapes/sizes.ts';

export interface CharacterOptions<D extends Dimension = Spatial> extends ColliderOptions {
  /** Of its feet, in m. Default: the origin. */
  position?: D['vectorLike'];
  /** m/s. Default: at rest. */
  velocity?: D['vectorLike'];
  /** From its feet to the top of its head, in m; at least twice the radius. Default 1.8. */
  height?: number;
  /** Of its capsule, in m. Default: a sixth of the height. */
  radius?: number;
  /** The highest step that it walks up or down, in m. Default: 0.35 for a radius of 0.3, and in proportion. */
  stepHeight?: number;
  /** The steepest slope that it stands on, in rad, from 0 to π/2. Default 0.8. */
  maxSlope?: number;
  /** kg. Default 80. */
  mass?: number;
  /** Its feet's grip on any ground: the most that it pushes or resists with, as a multiple of its weight. Default 1. */
  friction?: number;
  /** How fast `walk` changes its velocity in the air, as a multiple of gravity. Default 2. */
  airControl?: number;
  userData?: unknown;
}

function slope(name: string, value: unknown): number {
  if (nonNegative(name, value) > Math.PI / 2) throw invalid(name, value, 'it must be from 0 to π/2 radians');
  return value as number;
}

/** The controller works in f32, where these times a speed or a weight must be finite. */
function moderate(rule: Rule<number>, least: number): Rule<number> {
  return (name, value) => limited(name, rule(name, value), 1e15, least);
}

/** @internal */
export const characterRules = /* @__PURE__ */ perSpace((space: Space) => ({
  position: space.vector,
  velocity: bodyRules(space).velocity,
  height: extent,
  radius: extent,
  stepHeight: extentOrZero,
  maxSlope: slope,
  mass: moderate(positive, 1e-15),
  ...COLLIDER_RULES,
  friction: moderate(nonNegative, 0),
  airControl: moderate(nonNegative, 0),
  userData: anything,
}));

/** @internal */
export const characterReader = /* @__PURE__ */ perSpace(
  (space: Space): ((options: unknown) => Checked<ReturnType<typeof characterRules>>) =>
    optionsReader('addCharacter', characterRules(space)),
);

export function requireRoomForCaps(name: string, height: number, radius: number): number {
  if (height < 2 * radius) throw invalid(name, height, `it must be at least twice the radius, which is ${radius}`);
  return height;
}
