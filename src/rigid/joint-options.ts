import { invalid, refusal } from '../input/error.ts';
import {
  anything,
  type Checked,
  finite,
  flag,
  nonNegative,
  oneOf,
  positive,
  type Rule,
  readOptions,
  unlessInfinite,
} from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { JointKind } from '../kernel/generated/bindings.ts';
import { member } from '../kernel/thing.ts';
import { vector } from '../kernel/vector.ts';
import { readDirection, type Vec3, type Vec3Like } from '../math/vec3.ts';
import { Body } from './body.ts';

export type JointType = 'hinge' | 'slider' | 'ball' | 'fixed' | 'distance';

/** `maxTorque` is for a hinge, and `maxForce` for the others. Either defaults to no limit. */
export interface Motor {
  /** rad/s or m/s. */
  readonly speed: number;
  /** N·m. */
  readonly maxTorque?: number;
  /** N. */
  readonly maxForce?: number;
}

export type Limits = readonly [low: number, high: number];

/** Points and axes are in the world, with the bodies as they stand. */
export interface JointOptions {
  /** How `b` may move against `a`. */
  type: JointType;
  /** Leave one of the two out to join the other to the world. */
  a?: Body | null;
  /** The body whose angle or offset is measured. */
  b?: Body | null;
  /** m. Default: the centre of mass of `b`, or else of `a`. For a distance joint it stands for `anchorA`. */
  anchor?: Vec3Like;
  /** Required for a hinge and a slider, and for a ball joint with `limits` or `swing`. */
  axis?: Vec3Like;
  /** The ends of a distance joint, in m. Default: the centres of mass. */
  anchorA?: Vec3Like;
  /** The end on `b`, in m. */
  anchorB?: Vec3Like;
  /** Of a distance joint, in m. Default: the present distance. */
  length?: number;
  /** Of a hinge's angle or a ball joint's twist in rad, or of a slider's offset or a distance in m. Default: none. */
  limits?: Limits | readonly number[] | null;
  /** The angle in rad by which a ball joint's axis may tilt. Default: any. */
  swing?: number | null;
  /** For a hinge, a slider or a distance joint. Default: none. */
  motor?: Motor | null;
  /** N. Default: never. */
  breakForce?: number;
  /** N·m. Default: never. */
  breakTorque?: number;
  /** Whether the two bodies collide with each other. Default false. */
  collide?: boolean;
  userData?: unknown;
}

export const JOINT_KINDS: Record<JointType, number> = {
  hinge: JointKind.Hinge,
  slider: JointKind.Slider,
  ball: JointKind.Ball,
  fixed: JointKind.Fixed,
  distance: JointKind.Distance,
};

/** A setting that `null` takes off. */
function removable<T>(rule: Rule<T>): Rule<T | null> {
  return (name, value) => (value === null ? null : rule(name, value));
}

function onlyFor<T>(type: JointType, types: JointType[], rule: Rule<T>): Rule<T> {
  return (name, value) => {
    if (!types.includes(type))
      throw invalid(name, value, `a ${type} joint has none; it is for '${types.join("', '")}'`);
    return rule(name, value);
  };
}

function limitsOf(type: JointType): Rule<Limits> {
  return (name, value) => {
    if (!Array.isArray(value) || value.length !== 2) throw invalid(name, value, 'it must be [low, high]');
    const rule = type === 'distance' ? nonNegative : finite;
    const low = value[0] === -Infinity && type !== 'distance' ? value[0] : rule(`${name}[0]`, value[0]);
    const high = unlessInfinite(type === 'distance' ? positive : finite)(`${name}[1]`, value[1]);
    if (low > high) throw invalid(name, value, 'low must not be more than high');
    return Object.freeze([low, high] as const);
  };
}

function motorOf(type: JointType): Rule<Motor> {
  const rules = { speed: finite, [type === 'hinge' ? 'maxTorque' : 'maxForce']: unlessInfinite(nonNegative) };
  return (name, value) => Object.freeze(readOptions(name, value, rules, ['speed'])) as unknown as Motor;
}

function swingAngle(name: string, value: unknown): number {
  const angle = positive(name, value);
  if (angle > Math.PI) throw invalid(name, value, 'it must be π or less, in radians');
  return angle;
}

export type JointRules = {
  limits: Rule<Limits | null>;
  swing: Rule<number | null>;
  motor: Rule<Motor | null>;
  breakForce: Rule<number>;
  breakTorque: Rule<number>;
  collide: Rule<boolean>;
};

/** For what stays writable. */
export function settingRules(type: JointType): JointRules {
  return {
    limits: removable(onlyFor(type, ['hinge', 'slider', 'ball', 'distance'], limitsOf(type))),
    swing: removable(onlyFor(type, ['ball'], swingAngle)),
    motor: removable(onlyFor(type, ['hinge', 'slider', 'distance'], motorOf(type))),
    breakForce: unlessInfinite(positive),
    breakTorque: unlessInfinite(positive),
    collide: flag,
  };
}

type PlacingRules = {
  type: Rule<unknown>;
  anchor: Rule<Vec3>;
  axis: Rule<Vec3>;
  anchorA: Rule<Vec3>;
  anchorB: Rule<Vec3>;
  length: Rule<number>;
  userData: Rule<unknown>;
};

function placingRules(type: JointType): PlacingRules {
  return {
    type: anything,
    anchor: vector,
    axis: readDirection,
    anchorA: onlyFor(type, ['distance'], vector),
    anchorB: onlyFor(type, ['distance'], vector),
    length: onlyFor(type, ['distance'], positive),
    userData: anything,
  };
}

const jointType = oneOf(Object.keys(JOINT_KINDS) as JointType[]);

/** A joint's options, checked, with its two ends and the distance between them worked out. */
export interface JointPlan extends Checked<JointRules> {
  type: JointType;
  a: Body | null;
  b: Body | null;
  anchorA: Vec3;
  anchorB: Vec3;
  distance: number;
  axis?: Vec3;
  userData?: unknown;
}

export function readJoint(context: Context, options: unknown): JointPlan {
  if (typeof options !== 'object' || options === null)
    throw invalid('addJoint: options', options, 'it must be an object');
  const type = jointType('addJoint: type', (options as { type?: unknown }).type);
  const body = member(context, 'a body', (value) => value instanceof Body);
  const end = (name: string, value: unknown): Body | null => (value === null ? null : body(name, value));
  const given = readOptions('addJoint', options, { a: end, b: end, ...placingRules(type), ...settingRules(type) });
  const { a = null, b = null, axis, limits, swing, length } = given;
  if (a && a === b) throw refusal('addJoint: a and b are the same body, but must differ');
  if (a?.type !== 'dynamic' && b?.type !== 'dynamic' && !(context.isLoading && (a || b))) {
    throw refusal('addJoint: neither a nor b is a dynamic body, but one must be');
  }
  if (!axis && (type === 'hinge' || type === 'slider' || (type === 'ball' && (limits || swing)))) {
    throw invalid('addJoint: axis', axis, `this ${type} joint needs one`);
  }
  if (length && limits) throw invalid('addJoint: length', length, 'limits takes its place, so give only one of them');
  if (given.anchor && given.anchorA) throw invalid('addJoint: anchor', given.anchor.toArray(), 'anchorA is given too');

  const shared = given.anchor ?? ((b ?? a) as Body).centerOfMass;
  const anchorA = type === 'distance' ? (given.anchorA ?? given.anchor ?? a?.centerOfMass) : shared;
  const anchorB = type === 'distance' ? (given.anchorB ?? b?.centerOfMass) : shared;
  if (!anchorA || !anchorB)
    throw invalid(`addJoint: anchor${anchorA ? 'B' : 'A'}`, undefined, 'an end on the world needs one');
  const distance = length ?? anchorA.distanceTo(anchorB);
  if (type === 'distance' && !limits && distance === 0) {
    throw invalid('addJoint: length', 0, 'it must be more than 0; anchorA and anchorB are the same point');
  }
  return { ...given, type, a, b, anchorA, anchorB, distance };
}
