// A body's inertia as the kernel holds it: the middle principal moment, and the two others with their axes.
import { invalid } from '../input/error.ts';
import { finite, listOf, positive } from '../input/options.ts';
import type { BodyRecord } from '../kernel/generated/bindings.ts';
import { Vec3 } from '../math/vec3.ts';
import type { MassProperties } from '../shapes/geometry.ts';
import { alignedSolid, tensorFrom, toSolid } from '../shapes/inertia.ts';

/** A tensor that was written down to five digits may be off by this share. */
const ROUNDING = 1e-4;

export function setInertia(record: BodyRecord, { moments, axes, volume }: MassProperties, mass: number): void {
  // The kernel's A is the axis whose moment differs most: a rod's length, or a disc's axle.
  const a = moments[1] / moments[0] >= moments[2] / moments[1] ? 0 : 2;
  record.momentA = (moments[a] * mass) / volume;
  record.momentB = (moments[1] * mass) / volume;
  record.momentC = (moments[2 - a] * mass) / volume;
  record.ownAxisA = axes[a];
  record.ownAxisC = axes[2 - a];
}

/** The rule for three moments or three rows of three. */
export function readTensor(name: string, value: unknown): MassProperties {
  const rows = value instanceof Vec3 ? value.toArray() : listOf((_, row) => row)(name, value);
  if (rows.length !== 3) throw invalid(name, value, 'it must be three moments, or three rows of three');
  const solid = typeof rows[0] === 'object' && rows[0] !== null ? readRows(name, rows) : readMoments(name, rows);
  const [least, middle, most] = solid.moments;
  if (least + middle < most * (1 - ROUNDING))
    throw invalid(name, value, 'no body has a principal moment that is more than the other two together');
  return solid;
}

function readMoments(name: string, values: unknown[]): MassProperties {
  const [x, y, z] = listOf(positive)(name, values);
  return alignedSolid(1, x, y, z);
}

function readRows(name: string, values: unknown[]): MassProperties {
  const rows = listOf(listOf(finite))(name, values);
  if (rows.some((row) => row.length !== 3)) throw invalid(name, values, 'each row must have three numbers');
  const trace = rows.reduce((sum, row, i) => sum + positive(`${name}[${i}][${i}]`, row[i]), 0);
  if (rows.some((row, i) => row.some((entry, j) => Math.abs(entry - rows[j][i]) > ROUNDING * trace)))
    throw invalid(name, values, 'it must be symmetric');
  const solid = toSolid({ volume: 1, center: Vec3.ZERO, tensor: tensorFrom((i, j) => rows[i][j]) });
  if (
    solid.moments[0] <= 4 * Number.EPSILON * solid.moments[2] &&
    rows[0][1] ** 2 + rows[0][2] ** 2 + rows[1][2] ** 2 > 0
  )
    throw invalid(name, values, 'its principal moments must all be more than 0');
  return solid;
}

/** The rule for a moment in the plane. */
export function readMoment(name: string, value: unknown): MassProperties {
  const moment = positive(name, value);
  return alignedSolid(1, moment, moment, moment);
}

/** The spin that an angular momentum gives a dynamic body. */
export function spinFrom({ inverseMoment, axisA, axisC, excessA, excessC }: BodyRecord, momentum: Vec3): Vec3 {
  return momentum
    .multiply(inverseMoment)
    .addScaled(axisA, excessA * axisA.dot(momentum))
    .addScaled(axisC, excessC * axisC.dot(momentum));
}
