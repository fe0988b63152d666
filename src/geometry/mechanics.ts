import { anything, fraction, positive, readOptions, unlessInfinite } from '../input/options.ts';
import type { Vec3 } from '../math/vec3.ts';
import { readFields } from './shapes.ts';
import { Space, type Vector, type VectorFor, type VectorLike } from './space.ts';

type TorqueFor<V> = V extends Vec3 ? Vec3 : number;

/** `lever` × `force` in N·m, where the lever runs from the pivot. In 2D it is a number, positive anticlockwise. */
export function torque<const L extends VectorLike, const F extends VectorLike>(
  lever: L,
  force: F,
): TorqueFor<VectorFor<L | F>> {
  const space = new Space('torque');
  const moment = space.vector('lever', lever).cross(space.vector('force', force));
  return (space.isFlat ? moment.z : moment) as TorqueFor<VectorFor<L | F>>;
}

export interface MovingMass {
  /** kg. `Infinity` for what nothing can deflect. */
  readonly mass: number;
  /** m/s. */
  readonly velocity: VectorLike;
}

export interface CollisionOptions {
  /** From `a` to `b`, of any length but 0. Default: head on, along their relative velocity. */
  readonly normal?: VectorLike;
  /** From 0 to 1. Default 0. */
  readonly restitution?: number;
}

export interface Collision<V = Vector> {
  /** Nothing changes if they are `'separating'`, which is to say not closing, or both `'immovable'`. */
  readonly type: 'collision' | 'separating' | 'immovable';
  readonly velocityA: V;
  readonly velocityB: V;
  /** On `b`, in N·s. `a` gets the opposite. */
  readonly impulse: V;
  /** J. */
  readonly energyLost: number;
}

function readMass(space: Space, argument: string, value: unknown): { inverse: number; velocity: Vec3 } {
  const { mass, velocity } = readFields(space, argument, value, '{ mass, velocity }');
  const inverse = 1 / unlessInfinite(positive)(space.name(`${argument}.mass`), mass);
  return { inverse, velocity: space.vector(`${argument}.velocity`, velocity) };
}

/** The velocities of two masses after they collide, with no friction or spin. */
export function collide<
  const A extends MovingMass,
  const B extends MovingMass,
  const O extends CollisionOptions = never,
>(a: A, b: B, options?: O): Collision<VectorFor<A | B | O>> {
  const space = new Space<VectorFor<A | B | O>>('collide');
  const [first, second] = [readMass(space, 'a', a), readMass(space, 'b', b)];
  const rules = { normal: anything, restitution: fraction };
  const { normal, restitution = 0 } = readOptions(space.call, options === undefined ? {} : options, rules);
  const relative = first.velocity.subtract(second.velocity);
  const axis = normal === undefined ? relative.normalize() : space.direction('normal', normal);
  const closing = relative.dot(axis);
  const mobility = first.inverse + second.inverse;
  const type = closing <= 0 ? 'separating' : mobility === 0 ? 'immovable' : 'collision';
  // The momentum of the approach, at the reduced mass.
  const approach = type === 'collision' ? closing / mobility : 0;
  const impulse = axis.multiply((1 + restitution) * approach);
  return {
    type,
    velocityA: space.out(first.velocity.addScaled(impulse, -first.inverse)),
    velocityB: space.out(second.velocity.addScaled(impulse, second.inverse)),
    impulse: space.out(impulse),
    energyLost: ((1 - restitution * restitution) * approach * Math.abs(closing)) / 2,
  };
}
