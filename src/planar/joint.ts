import { invalid } from '../input/error.ts';
import { oneOf, readOptions } from '../input/options.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Body as InnerBody } from '../rigid/body.ts';
import type { Joint as Inner } from '../rigid/joint.ts';
import type { JointOptions as InnerOptions, Limits, Motor } from '../rigid/joint-options.ts';
import type { World } from '../world/world.ts';
import { Body } from './body.ts';
import { AS_IS, forward, handleOf, handleRule, type Planar, passed, Thing, TURNING, VECTOR } from './handle.ts';
import { directionInPlane, inPlane } from './values.ts';

export type JointType = 'hinge' | 'slider' | 'fixed' | 'distance';

/** Points and axes are in the world, with the bodies as they stand. */
export type JointOptions = Planar<
  InnerOptions,
  {
    type: JointType;
    /** Leave one of the two out to join the other to the world. */
    a?: Body | null;
    b?: Body | null;
    /** m. Default: the centre of mass of `b`, or else of `a`. For a distance joint it stands for `anchorA`. */
    anchor?: Vec2Like;
    /** The direction of a slider, which requires one. */
    axis?: Vec2Like;
    /** The ends of a distance joint, in m. Default: the centres of mass. */
    anchorA?: Vec2Like;
    anchorB?: Vec2Like;
    /** Of a hinge's angle in rad, or of a slider's offset or a distance in m. Default: none. */
    limits?: Limits | readonly number[] | null;
  },
  'swing'
>;

const body = handleRule<InnerBody>('a body', Body);

function end(name: string, value: unknown): InnerBody | null {
  return value === null ? null : body(name, value);
}

const RULES = {
  type: oneOf<JointType>(['hinge', 'slider', 'fixed', 'distance']),
  a: end,
  b: end,
  anchor: inPlane,
  axis: directionInPlane,
  anchorA: inPlane,
  anchorB: inPlane,
  ...passed('length', 'limits', 'motor', 'breakForce', 'breakTorque', 'collide', 'userData'),
};

function requireFreedom(name: string, type: JointType, limits: unknown): void {
  if (type === 'fixed' && limits) {
    throw invalid(name, limits, "a fixed joint has none; it is for 'hinge', 'slider', 'distance'");
  }
}

/** Refuses, in the plane's terms, what the 3D world would word in its own. */
function readJoint(options: unknown): InnerOptions {
  const given = readOptions('addJoint', options, RULES, ['type']);
  const { type, axis, anchor, anchorA, anchorB } = given;
  if (axis && type !== 'slider')
    throw invalid('addJoint: axis', [axis.x, axis.y], `a ${type} joint has none; it is for 'slider'`);
  for (const [name, point] of Object.entries({ anchorA, anchorB })) {
    if (point && type !== 'distance') {
      throw invalid(`addJoint: ${name}`, [point.x, point.y], `a ${type} joint has none; it is for 'distance'`);
    }
  }
  if (anchor && anchorA) throw invalid('addJoint: anchor', [anchor.x, anchor.y], 'anchorA is given too');
  requireFreedom('addJoint: limits', type, given.limits);
  return type === 'hinge' ? { ...given, axis: Vec3.Z } : given;
}

/** What holds two bodies together, or one to the world. It goes when either of them does. */
export class Joint extends Thing<Inner> {
  declare readonly type: JointType;
  declare motor: Motor | null;
  /** N. `Infinity` never breaks. */
  declare breakForce: number;
  /** N·m. */
  declare breakTorque: number;
  declare collide: boolean;
  /** Of a hinge, in rad, with whole turns counted; 0 for other types. */
  declare readonly angle: number;
  /** Of a slider, in m; 0 for other types. */
  declare readonly offset: number;
  /** The present distance between its ends, in m. Setting it gives a distance joint that length, and takes its limits off. */
  declare length: number;
  /** The rate of its angle, offset or length, in rad/s or m/s. */
  declare readonly speed: number;
  /** What it put on `b`, or on a lone `a`, as a mean over the last step, in N. */
  declare readonly force: Vec2;
  /** The same about its anchor, in N·m. */
  declare readonly torque: number;
  /** Where its end on `a` is now, in m. */
  declare readonly anchorA: Vec2;
  declare readonly anchorB: Vec2;

  /** @internal */
  constructor(world: World, options: unknown) {
    super(world.addJoint(readJoint(options)));
  }

  /** `null` for the world. */
  get a(): Body | null {
    return this.inner.a && handleOf<Body>(this.inner.a);
  }

  get b(): Body | null {
    return this.inner.b && handleOf<Body>(this.inner.b);
  }

  get limits(): Limits | null {
    return this.inner.limits;
  }
  set limits(value: readonly number[] | null) {
    requireFreedom('joint.limits', this.type, value);
    this.inner.limits = value;
  }
}

forward(Joint.prototype, 'joint', AS_IS, ['type', 'motor', 'breakForce', 'breakTorque', 'collide']);
forward(Joint.prototype, 'joint', AS_IS, ['angle', 'offset', 'length', 'speed']);
forward(Joint.prototype, 'joint', VECTOR, ['force', 'anchorA', 'anchorB']);
forward(Joint.prototype, 'joint', TURNING, ['torque']);
