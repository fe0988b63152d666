import { invalid } from '../input/error.ts';
import {
  anything,
  type Checked,
  finite,
  flag,
  limited,
  listOf,
  nonNegative,
  positive,
  type Rule,
  readOptions,
} from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { member } from '../kernel/thing.ts';
import { noLongerThan, vector } from '../kernel/vector.ts';
import type { Vec3, Vec3Like } from '../math/vec3.ts';
import { Body } from '../rigid/body.ts';
import { COLLIDER_RULES } from '../rigid/collider.ts';

export interface WheelSuspension {
  /** The hub's travel from full droop to the bump stop, in m. Default: the wheel's radius, or twice the sag if that is more. */
  length?: number;
  /** Of the chassis bouncing on its springs, in Hz, up to 100. It sags by g / (2π · frequency)². Default: what makes that 40% of `length`. */
  frequency?: number;
  /** 1 is critical. Default 0.5. */
  dampingRatio?: number;
}

export interface WheelOptions {
  /** The hub at full droop, in the chassis's frame, in m. */
  position: Vec3Like;
  /** m. */
  radius: number;
  /** Of the tyre, in m. Default: two thirds of the radius. */
  width?: number;
  /** Default: `false` if another wheel has `true`, and otherwise whether it is on the front axle. */
  steers?: boolean;
  /** Whether it has a share of the vehicle's `torque`. Default: `false` if another wheel has `true`, and otherwise `true`. */
  driven?: boolean;
  /** Coulomb's coefficient on ground whose own is 0.5 or more. Ground with less gives less. Default 1. */
  friction?: number;
  /** The torque against rolling, as a share of load × radius. A car's tyre has about 0.012. Default 0.001. */
  rollingFriction?: number;
  /** A name for `world.setContact`. Default: none. */
  surface?: string | null;
  /** About its axle, in kg·m². Default: 2% of the mass that it bears × radius². */
  inertia?: number;
  /** Default: see each of its options. */
  suspension?: WheelSuspension;
  /** N·m on this wheel, besides its share of the vehicle's. Default 0. */
  torque?: number;
  /** N·m on this wheel, besides the vehicle's. Default 0. */
  brake?: number;
}

export interface VehicleOptions {
  /** A dynamic body, which faces its own +z and has its own +y up. Its mass is the whole vehicle's. */
  chassis: Body;
  /** From 1 to 256. */
  wheels: readonly WheelOptions[];
  /** The stiffness against roll that is added, as a multiple of the springs' own. Default 1. */
  antiRoll?: number;
  /** N·m, shared equally by the driven wheels. Default 0. */
  torque?: number;
  /** N·m on each wheel. Default 0. */
  brake?: number;
  /** rad to the left, up to π/2. Default 0. */
  steering?: number;
  /** Yours to use. Default: none. */
  userData?: unknown;
}

const MOST_WHEELS = 256;
/** Hz. A stiffer spring would turn the millimetres by which a cast can err into a leap. */
const MOST_FREQUENCY = 100;
/** The share of its travel by which the default spring sags. */
const SAG = 0.4;

/** The wheels are solved in f32, where products of several such numbers must stay finite. */
function moderate(rule: Rule<number>, least: number = 0): Rule<number> {
  return (name, value) => limited(name, rule(name, value), 1e6, least);
}

const size = /* @__PURE__ */ moderate(positive, 1e-6);

/** @internal Those that are also properties. */
export const WHEEL_RULES = { friction: nonNegative, torque: finite, brake: nonNegative };

/** @internal */
export const VEHICLE_RULES = {
  antiRoll: (name: string, value: unknown): number => limited(name, nonNegative(name, value), 100),
  torque: finite,
  brake: nonNegative,
  steering(name: string, value: unknown): number {
    if (Math.abs(finite(name, value)) > Math.PI / 2) throw invalid(name, value, 'it must be from −π/2 to π/2 rad');
    return value as number;
  },
};

const OPTION_RULES = {
  position: /* @__PURE__ */ noLongerThan(1e7, vector),
  radius: size,
  width: size,
  steers: flag,
  driven: flag,
  ...WHEEL_RULES,
  rollingFriction: nonNegative,
  surface: COLLIDER_RULES.surface,
  inertia: size,
  suspension: (name: string, value: unknown): WheelSuspension =>
    readOptions(name, value, {
      length: size,
      frequency: (name, value) => limited(name, size(name, value), MOST_FREQUENCY),
      dampingRatio: moderate(nonNegative),
    }),
};

/** @internal A wheel's options, checked. */
export type WheelPlan = Checked<typeof OPTION_RULES> & { position: Vec3; radius: number };

/** @internal */
export function readWheel(name: string, value: unknown): WheelPlan {
  return readOptions(name, value, OPTION_RULES, ['position', 'radius']);
}

/** @internal */
export function readVehicle(
  context: Context,
  options: unknown,
): Checked<typeof VEHICLE_RULES> & { chassis: Body; wheels: WheelPlan[]; userData?: unknown } {
  const chassis = member(context, 'a body', (value) => value instanceof Body);
  const rules = { chassis, wheels: listOf(readWheel), ...VEHICLE_RULES, userData: anything };
  const given = readOptions('addVehicle', options, rules, ['chassis', 'wheels']);
  const { type } = given.chassis;
  if (type !== 'dynamic' && !context.isLoading)
    throw invalid("addVehicle: the chassis's type", type, "it must be 'dynamic'");
  if (given.wheels.length === 0) throw invalid('addVehicle: wheels', given.wheels, 'it must have at least one');
  limited("addVehicle: wheels's length", given.wheels.length, MOST_WHEELS);
  return given;
}

/** @internal The acceleration in m/s² that a chassis's springs are made for. With no gravity it is the Earth's. */
export function weightOf({ context, gravityScale }: Body): number {
  return context.world.gravity.length() * Math.abs(gravityScale) || 9.8;
}

/** @internal A wheel's suspension with its defaults, and how far in m that sags under this acceleration. */
export function suspensionOf(
  { radius, suspension = {} }: WheelPlan,
  weight: number,
): Required<WheelSuspension> & { sag: number } {
  const { dampingRatio = 0.5, length } = suspension;
  const frequency =
    suspension.frequency ?? Math.min(Math.sqrt(weight / (SAG * (length ?? radius))) / (2 * Math.PI), MOST_FREQUENCY);
  const rate = 2 * Math.PI * frequency;
  const sag = weight / (rate * rate);
  return { length: length ?? Math.max(radius, 2 * sag), frequency, dampingRatio, sag };
}

/** @internal Whether each wheel steers and is driven, where its options do not say. */
export function rolesOf(wheels: readonly WheelPlan[]): { steers: boolean; driven: boolean }[] {
  const places = wheels.map(({ position }) => position.z);
  const [rear, front] = [Math.min(...places), Math.max(...places)];
  const [anySteers, anyDriven] = [wheels.some(({ steers }) => steers), wheels.some(({ driven }) => driven)];
  return wheels.map(({ steers, driven, position, radius }) => ({
    steers: steers ?? (!anySteers && front - rear > radius && front - position.z < radius / 2),
    driven: driven ?? !anyDriven,
  }));
}
