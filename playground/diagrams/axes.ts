import { Vec3 } from 'hookean/geometry';
import { formatNumber } from '../page/format.ts';
import { STEEL } from '../render/look.ts';
import type { Pen } from './pen.ts';

const RULING = '#586173';
/** How far each axis is numbered either way, at the least. */
const LEAST_EXTENT = { x: 3, y: 2, z: 3 };
const DIRECTIONS = { x: Vec3.X, y: Vec3.Y, z: Vec3.Z };
type Axis = keyof typeof DIRECTIONS;
/** From the last number to the arrow's tip. */
const OVERHANG = 0.45;
/** From the tip to the middle of the axis's name, as a share of the way to the tip. */
const NAME_GAP = 0.09;

/** Numbered axes, and unit squares on the plane z = 0 of a flat figure or on the level y = 0 of one in space. They reach `points`. */
export function drawAxes(pen: Pen, dimensions: 2 | 3, points: readonly Vec3[]): void {
  const extentOf = (name: Axis): number =>
    Math.max(LEAST_EXTENT[name], ...points.map((point) => Math.round(Math.abs(point[name]))));
  const across = dimensions === 2 ? 'y' : 'z';
  const ruledAlong = { x: across, [across]: 'x' } as Record<string, Axis | undefined>;
  for (const name of (['x', 'y', 'z'] as const).slice(0, dimensions)) {
    const [axis, extent, other] = [DIRECTIONS[name], extentOf(name), ruledAlong[name]];
    const tip = axis.multiply(extent + OVERHANG);
    pen.arrow(axis.multiply(-extent), tip, STEEL, 0.012);
    pen.label(name, tip.multiply(1 + NAME_GAP), STEEL, 'axis');
    for (let i = -extent; i <= extent; i++) {
      if (i === 0) continue;
      const tick = axis.multiply(i);
      pen.tick(formatNumber(i), tick, STEEL);
      if (!other) continue;
      const half = DIRECTIONS[other].multiply(extentOf(other));
      pen.guide(tick.subtract(half), tick.add(half), RULING);
    }
  }
  pen.tick('0', Vec3.ZERO, STEEL);
}
