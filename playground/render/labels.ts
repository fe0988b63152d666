// Finds room for labels, in CSS pixels, so that none is printed over another.
import { Vec2 } from 'hookean';

export interface Label {
  /** Where its middle should be. */
  center: Vec2;
  size: Vec2;
  /** Whether it is left out where its own place is taken, as a tick's number would mislead anywhere else. */
  isFixed?: boolean;
}

/** The places to try, nearest first, in its own widths and heights. */
const SHIFTS: readonly Vec2[] = [0, -1, 1, -2, 2, -3, 3].flatMap((y) => [0, 0.5, -0.5].map((x) => new Vec2(x, y)));

function overlap(a: Label, b: Label): boolean {
  const { x, y } = a.center.subtract(b.center);
  return 2 * Math.abs(x) < a.size.x + b.size.x && 2 * Math.abs(y) < a.size.y + b.size.y;
}

/** Those that find room on a canvas of this size, each moved to it. Earlier ones choose first, and fixed ones last. */
export function placeLabels<Item extends Label>(labels: readonly Item[], canvas: Vec2): Item[] {
  const placed: Item[] = [];
  for (const label of labels.toSorted((a, b) => Number(a.isFixed ?? false) - Number(b.isFixed ?? false))) {
    const { center, size, isFixed } = label;
    const within = ({ x, y }: Vec2): Vec2 =>
      new Vec2(
        Math.max(size.x / 2, Math.min(x, canvas.x - size.x / 2)),
        Math.max(size.y / 2, Math.min(y, canvas.y - size.y / 2)),
      );
    // What it names is out of sight.
    if (within(center).distanceTo(center) > (isFixed ? 0 : size.x)) continue;
    const free = (isFixed ? [Vec2.ZERO] : SHIFTS)
      .map((shift) => ({ ...label, center: within(within(center).add(shift.multiplyComponents(size.add([1, 1])))) }))
      .find((moved) => !placed.some((other) => overlap(moved, other)));
    if (free) placed.push(free);
  }
  return placed;
}
