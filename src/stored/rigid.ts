// The stored forms of bodies.
import { invalid } from '../input/error.ts';
import { flag, nonNegative } from '../input/options.ts';
import type { BaseBody } from '../rigid/base-body.ts';
import { type Entry, entryOf } from './entry.ts';
import { FINISH, type Kind, pick } from './kind.ts';
import { loadSleepGroup, sleepGroupOf } from './sleep.ts';

/** The options that are stored only where they are not their defaults. */
const UNUSUAL = [
  'lockPosition',
  'lockRotation',
  'gravityScale',
  'surfaceVelocity',
  'oneWay',
  'localCenterOfMass',
  'inertia',
] as const;

function unusualOptions(body: BaseBody): object {
  const { locks, gravityScale, isConveyor, isOneWay } = body.read('toJSON');
  const { center, inertia } = body.form;
  const areSet = [locks, locks, gravityScale !== 1, isConveyor, isOneWay, center, inertia];
  return pick(
    body,
    UNUSUAL.filter((_, i) => areSet[i]),
  );
}

/** @internal */
export const BODY: Kind<BaseBody> = {
  options: `type velocity angularVelocity ${FINISH} angularDamping rollingFriction spinningFriction sensor`,
  save(body, saving) {
    const { space, format } = saving;
    const { position, rotation, mass, isWeighed, force, givenTorque, hasTarget, target, targetRotation } =
      body.read('toJSON');
    return {
      ...format.poseOf(body, position, rotation),
      shape: saving.shapeNumber(body.shape),
      mass,
      ...unusualOptions(body),
      weighed: isWeighed,
      force,
      torque: space.showSpin(givenTorque),
      moveTo: hasTarget ? format.poseOf(body, target, targetRotation) : undefined,
      arrived: body.read('toJSON').hasArrived || undefined,
      sleepGroup: sleepGroupOf(body, saving),
    };
  },
  load(entry, given, loading) {
    const { world, space, shape } = loading;
    const body: BaseBody = world.addBody({
      ...given,
      ...entry.options(['position', space.rotationKey]),
      shape: entry.take('shape', shape),
      ...Object.fromEntries(UNUSUAL.map((key) => [key, entry.optional(key)])),
      // A shape that encloses nothing has no mass unless it was given one.
      mass: entry.take('mass', nonNegative) || undefined,
    });
    const record = body.read('fromJSON');
    if (entry.values.mass === 0 && record.mass > 0) throw invalid('mass', 0, 'it must be more than 0');
    record.isWeighed = entry.take('weighed', flag);
    record.force = entry.take('force', space.vector);
    record.givenTorque = entry.take('torque', space.spin);

    record.hasArrived = (entry.optional('arrived', flag) ?? false) && body.type === 'kinematic';

    const moveTo = (pose: Entry): void => {
      body.moveTo(pose.take('position'), pose.take(space.rotationKey));
      // The call passes over a body that stands still at that very pose.
      if (!record.hasTarget)
        Object.assign(record, { target: record.position, targetRotation: record.rotation, hasTarget: true });
      body.wake();
    };
    entry.optional('moveTo', entryOf(moveTo));

    const isAtRest = body.type === 'dynamic' && record.velocity.length() + record.spin.length() === 0;
    loadSleepGroup(body, isAtRest, entry, loading);
    return body;
  },
};
