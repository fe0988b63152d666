// The stored form of a joint.
import { invalid } from '../input/error.ts';
import { finite, flag, listOf, nonNegative, orNull, type Rule } from '../input/options.ts';
import { Vec3 } from '../math/vec3.ts';
import type { BaseBody } from '../rigid/base-body.ts';
import { axisOf, type Joint } from '../rigid/joint.ts';
import { hasAxle, type JointType } from '../rigid/joint-options.ts';
import { axisCountOf } from '../rigid/joint-settings.ts';
import { type Entry, entryOf } from './entry.ts';
import { type Kind, type Loading, pick, pointOn } from './kind.ts';

/** The options that only one type has, and that are also properties. */
const OWN_OPTIONS: Partial<Record<JointType, string[]>> = {
  general: ['linear', 'angular'],
  wheel: ['suspension'],
  gear: ['ratio'],
  pulley: ['ratio', 'groundA', 'groundB'],
};

/** For each of a joint's two ends: the letter of its keys, its body, and its letter in the kernel, where the world is first. */
function endsOf({ a, b }: Joint): [key: string, body: BaseBody | null, field: 'A' | 'B'][] {
  return [
    ['A', a, b ? 'A' : 'B'],
    ['B', b, b ? 'B' : 'A'],
  ];
}

/** The frames give an angle but for its whole turns, so more digits would only be noise. */
function roughly(angle: number): number {
  return Number(angle.toFixed(6)) + 0;
}

function inertiasOf(joint: Joint): number[] {
  return Array.from({ length: axisCountOf(joint.type) }, (_, i) => axisOf(joint, i).inertia);
}

/** @internal */
export const JOINT: Kind<Joint> = {
  options: 'type limits swing motor breakForce breakTorque collide',
  save(joint, { space, format, numberOf }) {
    const record = joint.read('toJSON');
    const { type, a, b } = joint;
    const entry: Record<string, unknown> = { a: numberOf(a), b: numberOf(b), ...pick(joint, OWN_OPTIONS[type] ?? []) };
    for (const [key, body, field] of endsOf(joint)) {
      entry[`anchor${key}`] = pointOn(space, body)[0](record[`anchor${field}`]);
      entry[`frame${key}`] = format.frame(hasAxle(type), body)[0](record[`frame${field}`]);
    }
    if (type === 'ball') entry.hasAxis = joint.hasAxis;
    if ((type === 'distance' && !joint.limits) || type === 'pulley') entry.length = joint.restLength;
    if (type === 'hinge' || type === 'wheel') entry.angle = roughly(joint.angle);
    if (type === 'wheel') entry.suspensionFrame = format.frame(false, b && a)[0](record.secondFrame);
    if (joint.steering) entry.steering = joint.steering;
    if (type === 'general') {
      const angles: Vec3 | number = joint.angles;
      entry.angles = typeof angles === 'number' ? roughly(angles) : angles.toArray().map(roughly);
    }
    if (record.hasSpring && record.tunedMass > 0) {
      const axes = type === 'ball' ? record.secondFrame : undefined;
      entry.tuning = { mass: record.tunedMass, inertias: inertiasOf(joint), axes };
    }
    return { ...entry, force: record.force, torque: space.showSpin(record.torque) };
  },
  load(entry, given, loading) {
    const { space, format } = loading;
    const joint = addJoint(entry, given, loading);
    const { type, a, b } = joint;
    const record = joint.read('fromJSON');
    for (const [key, body, field] of endsOf(joint)) {
      record[`anchor${field}`] = entry.take(`anchor${key}`, pointOn(space, body)[1]);
      record[`frame${field}`] = entry.take(`frame${key}`, format.frame(hasAxle(type), body)[1]);
    }
    if (type === 'hinge' || type === 'wheel') axisOf(joint, 0).coordinate = entry.take('angle', finite);
    if (type === 'wheel') record.secondFrame = entry.take('suspensionFrame', format.frame(false, b && a)[1]);
    if (type === 'wheel' && space.dimensions === 3) record.steering = entry.optional('steering', finite) ?? 0;
    const angles = type === 'general' ? entry.take('angles', space.spin).toArray() : [];
    for (const [i, angle] of angles.entries()) axisOf(joint, 3 + i).coordinate = angle;
    entry.optional('tuning', tuningRule(joint, loading));
    record.force = entry.take('force', space.vector);
    record.torque = entry.take('torque', space.spin);
    return joint;
  },
};

/** The call takes its frames from the bodies as they stand. Any will do, since the stored ones then replace them. */
function addJoint(entry: Entry, given: Record<string, unknown>, { world, space, thing }: Loading): Joint {
  const type = given.type as JointType;
  const hasAxis =
    type === 'ball' ? entry.take('hasAxis', flag) : type === 'slider' || (hasAxle(type) && space.dimensions > 2);
  const any = Vec3.X.toArray().slice(0, space.dimensions);
  return world.addJoint({
    ...given,
    ...entry.options(Object.hasOwn(OWN_OPTIONS, type) ? (OWN_OPTIONS[type] as string[]) : []),
    a: entry.take('a', orNull(thing)),
    b: entry.take('b', orNull(thing)),
    ...(hasAxis && { [type === 'gear' ? 'axisA' : 'axis']: any }),
    ...((type === 'distance' || type === 'pulley') && {
      anchorA: any,
      anchorB: any,
      length: given.limits ? undefined : entry.take('length'),
    }),
  });
}

/** What a position motor's gains were worked out from, which depends on the pose that it was set in. */
function tuningRule(joint: Joint, { space }: Loading): Rule<void> {
  return entryOf((tuning) => {
    const record = joint.read('fromJSON');
    const inertias = tuning.take('inertias', listOf(nonNegative));
    const count = axisCountOf(joint.type);
    if (inertias.length !== count) throw invalid('inertias', inertias, `it must have ${count} numbers`);
    for (const [i, inertia] of inertias.entries()) axisOf(joint, i).inertia = inertia;
    record.tunedMass = tuning.take('mass', nonNegative);
    if (joint.type === 'ball') record.secondFrame = tuning.take('axes', space.rotation);
  });
}
