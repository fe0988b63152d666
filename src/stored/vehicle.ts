// The stored form of a vehicle.

import { invalid } from '../input/error.ts';
import { finite, flag, limited, listOf, orNull } from '../input/options.ts';
import { WheelField } from '../kernel/generated/bindings.ts';
import type { Body } from '../rigid/body.ts';
import type { Vehicle } from '../vehicles/vehicle.ts';
import type { Wheel } from '../vehicles/wheel.ts';
import { Entry, entryOf } from './entry.ts';
import { type Kind, type Loading, pick } from './kind.ts';

const OPTIONS = ['radius', 'width', 'steers', 'driven', 'friction', 'rollingFriction', 'torque', 'brake'];

/** The key of each of a wheel's numbers, and its field. Forces and the torque are for each kg of the chassis. */
const NUMBERS = /* @__PURE__ */ Array.from({ length: WheelField.Ground }, (_, field): [string, number] => {
  const name = WheelField[field];
  return [name[0].toLowerCase() + name.slice(1), field];
});

/** @internal */
export const VEHICLE: Kind<Vehicle> = {
  options: 'antiRoll torque brake steering',

  save(vehicle, { numberOf }) {
    const { chassis, context } = vehicle;
    const { rolledVelocity, isNew, isPlaced } = vehicle.read('toJSON');
    const wheels = vehicle.wheels.map((wheel) => {
      const record = wheel.read('toJSON');
      const numbers = Object.fromEntries(NUMBERS.map(([key, field]) => [key, wheel.stateOf('toJSON', field)]));
      return {
        position: chassis.ownPointAt(record.hub),
        ...pick(record, OPTIONS),
        surface: context.surfaceNames[record.surface],
        inertia: record.inertia || undefined,
        suspension: pick(record, ['length', 'frequency', 'dampingRatio']),
        state: { ...numbers, ground: numberOf(wheel.ground?.target) },
      };
    });
    return { chassis: numberOf(chassis), wheels, rolledVelocity, started: !isNew, placed: isPlaced };
  },

  load(entry, given, loading) {
    const { world, space, thing } = loading;
    const states: Entry[] = [];
    const options = (wheel: Entry): object => {
      states.push(wheel.take('state', (name, value) => new Entry(name, value)));
      return {
        ...wheel.options(['position', ...OPTIONS, 'surface', 'suspension']),
        inertia: wheel.optional('inertia'),
      };
    };
    const wheels = entry.take('wheels', listOf(entryOf(options)));
    const vehicle: Vehicle = world.addVehicle({ ...given, chassis: entry.take('chassis', thing), wheels });
    const record = vehicle.read('fromJSON');
    record.rolledVelocity = entry.take('rolledVelocity', space.vector);
    record.isNew = !entry.take('started', flag);
    record.isPlaced = entry.take('placed', flag);
    // The ground may come later in the list of things.
    for (const [i, state] of states.entries()) loading.later.push(() => loadState(vehicle.wheels[i], state, loading));
    return vehicle;
  },
};

function loadState(wheel: Wheel, state: Entry, { context, thing }: Loading): void {
  const { view } = context.heap;
  const single = (name: string, value: unknown): number => limited(name, finite(name, value), 1e38);
  for (const [key, field] of NUMBERS) view.setFloat32(wheel.locate(field), state.take(key, single), true);
  const ground: Body | null = state.take('ground', orNull(thing));
  state.close();
  if (!ground) return;
  if (ground.kind !== 'body')
    throw invalid(`${state.prefix}ground`, state.values.ground, 'it must be the number of a body');
  view.setInt32(wheel.locate(WheelField.Ground), ground.address, true);
  view.setUint32(wheel.locate(WheelField.GroundSerial), ground.read('fromJSON').serial, true);
}
