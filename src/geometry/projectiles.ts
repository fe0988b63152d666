// Flight under uniform gravity, with no drag.
import { anything, finite, LARGEST, nonNegative, positive, readOptions } from '../input/options.ts';
import { Vec3 } from '../math/vec3.ts';
import { reject } from './measure.ts';
import { Space, type Vector, type VectorFor, type VectorLike } from './space.ts';
import { ROUNDING, slackOf } from './tolerances.ts';

/** m/s², as in a `World`. */
const GRAVITY = 9.8;

export interface FlightOptions {
  /** m/s. */
  readonly speed: number;
  /** Radians above the horizontal. */
  readonly angle: number;
  /** Of the launch above the level on which it lands, in m. It may be negative. Default 0. */
  readonly height?: number;
  /** m/s². Default 9.8. */
  readonly gravity?: number;
}

/** `apex` is the greatest height above the landing level. */
export type Flight =
  /** On its way down. `range` is negative for a shot that leans backwards. */
  | { readonly type: 'lands'; readonly range: number; readonly time: number; readonly apex: number }
  /** It never rises to that level. */
  | { readonly type: 'unreachable'; readonly apex: number };

export function projectileFlight(options: FlightOptions): Flight {
  const rules = { speed: nonNegative, angle: finite, height: finite, gravity: positive };
  const given = readOptions('projectileFlight', options, rules, ['speed', 'angle']);
  const { speed, angle, height = 0, gravity = GRAVITY } = given;
  const rise = speed * Math.sin(angle);
  const apex = height + (rise > 0 ? (rise * rise) / (2 * gravity) : 0);
  if (apex < -ROUNDING * Math.abs(height)) return { type: 'unreachable', apex };
  const fall = Math.sqrt(Math.max(0, rise * rise + 2 * gravity * height));
  // The same root in two forms, so that neither subtracts nearly equal speeds.
  const time = rise >= 0 ? (rise + fall) / gravity : (2 * height) / (fall - rise);
  return { type: 'lands', range: speed * Math.cos(angle) * time, time, apex };
}

export interface LaunchOptions {
  /** m. Default: the origin. */
  readonly from?: VectorLike;
  /** m. */
  readonly to: VectorLike;
  /** m/s. */
  readonly speed: number;
  /** m/s²: a vector, or a number for that much along -y. Default 9.8. */
  readonly gravity?: number | VectorLike;
}

export interface Shot<V = Vector> {
  /** Radians above the horizontal, from -π/2 to π/2. */
  readonly angle: number;
  readonly velocity: V;
  /** Seconds to the target. */
  readonly time: number;
}

export type Launch<V = Vector> =
  /** At a target straight overhead both go straight up, and `high` hits on its way down. */
  | { readonly type: 'two'; readonly low: Shot<V>; readonly high: Shot<V> }
  /** The speed is just enough, so `low` and `high` are the same. */
  | { readonly type: 'one'; readonly low: Shot<V>; readonly high: Shot<V> }
  | { readonly type: 'unreachable'; readonly minimumSpeed: number }
  /** It starts at the target. */
  | { readonly type: 'coincident' };

function readGravity(space: Space, value: unknown): Vec3 {
  const name = space.name('gravity');
  const pull = typeof value === 'number' ? new Vec3(0, -positive(name, value), 0) : space.vector('gravity', value);
  positive(`${name}'s magnitude`, pull.length());
  return pull;
}

/** The shots at a given speed that pass through a target. */
export function launchAngles<const O extends LaunchOptions>(options: O): Launch<VectorFor<O>> {
  const space = new Space<VectorFor<O>>('launchAngles');
  const rules = { from: anything, to: anything, speed: positive, gravity: anything };
  const { speed, gravity = GRAVITY, ...ends } = readOptions(space.call, options, rules, ['to', 'speed']);
  const from = ends.from === undefined ? Vec3.ZERO : space.vector('from', ends.from);
  const to = space.vector('to', ends.to);
  const pull = readGravity(space, gravity);
  const [g, up, offset] = [pull.length(), pull.normalize().negate(), to.subtract(from)];
  const [distance, height, level] = [offset.length(), offset.dot(up), reject(offset, up).length()];
  const slack = slackOf([from, to]);
  // Less than this, and the time of flight could round to nothing.
  if (distance <= Math.max(slack, 1 / LARGEST)) return { type: 'coincident' };

  const shot = (time: number): Shot<VectorFor<O>> => {
    const angle = Math.atan2(height / time + (g * time) / 2, level / time);
    return { angle, velocity: space.out(offset.divide(time).addScaled(pull, -time / 2)), time };
  };
  // |offset - pull·t²/2| = speed·t is a quadratic in t², which has roots once speed² reaches g·(distance + height).
  const least = g * (height >= 0 ? distance + height : (level * level) / (distance - height));
  const spare = speed * speed - least;
  const leeway = ROUNDING * least + 2 * g * slack;
  if (spare < -leeway) return { type: 'unreachable', minimumSpeed: Math.sqrt(least) };
  if (spare <= leeway) {
    const only = shot(Math.sqrt((2 * distance) / g));
    return { type: 'one', low: only, high: only };
  }
  const longer = Math.sqrt(2 * (spare + g * distance + Math.sqrt(spare * (spare + 2 * g * distance)))) / g;
  // The product of the roots gives the shorter time without cancellation.
  return { type: 'two', low: shot((2 * distance) / (g * longer)), high: shot(longer) };
}
