// The points round a soft body, on the outline of its shape.
import { Vec2 } from '../../math/vec2.ts';
import { around } from '../shapes/outline.ts';
import type { Shape } from '../shapes/shape.ts';
import { heading } from '../values.ts';

/** The sides that stand for half a circle. */
const HALF_ROUND = 128;
/** A corner is kept if the cosine of its turn is less than this, and it is this share of a spacing from the last. */
const SHARP = 0.9;
const NEAREST_CORNERS = 0.3;

export type OutlinedShape = Extract<Shape, { type: 'circle' | 'box' | 'capsule' | 'polygon' }>;

/** Anticlockwise. */
export function outlineOf(shape: OutlinedShape): readonly Vec2[] {
  if (shape.type === 'polygon') return shape.points;
  if (shape.type === 'box') {
    const { x, y } = shape.size.divide(2);
    return [new Vec2(-x, -y), new Vec2(x, -y), new Vec2(x, y), new Vec2(-x, y)];
  }
  const height = shape.type === 'capsule' ? shape.height : 0;
  const cap = Array.from({ length: HALF_ROUND + (height > 0 ? 1 : 0) }, (_, i) =>
    heading((Math.PI * i) / HALF_ROUND)
      .multiply(shape.radius)
      .add([0, height / 2]),
  );
  return [...cap, ...cap.map((point) => point.negate())];
}

/** An even number of points on an outline, each second one about `spacing` from the last, and one at each sharp corner. */
export function rimOf(outline: readonly Vec2[], spacing: number): Vec2[] {
  const sides = outline.map((corner, i) => around(outline, i + 1).subtract(corner));
  const arcs = [0];
  for (const side of sides) arcs.push(arcs[arcs.length - 1] + side.length());
  const whole = arcs[sides.length];
  const stops: number[] = [];
  for (const [i, side] of sides.entries()) {
    const room = Math.min(arcs[i] - (stops.at(-1) ?? -Infinity), whole + (stops[0] ?? Infinity) - arcs[i]);
    if (room > NEAREST_CORNERS * spacing && side.normalize().dot(around(sides, i - 1).normalize()) < SHARP)
      stops.push(arcs[i]);
  }
  if (stops.length === 0) stops.push(0);
  const pointAt = (arc: number): Vec2 => {
    const i = Math.min(
      arcs.findLastIndex((start) => start <= arc),
      sides.length - 1,
    );
    return outline[i].addScaled(sides[i], (arc - arcs[i]) / (arcs[i + 1] - arcs[i]));
  };
  return stops.flatMap((start, i) => {
    const span = (stops[i + 1] ?? stops[0] + whole) - start;
    const length = 2 * Math.max(Math.round(span / spacing), stops.length < 3 ? 3 : 1);
    return Array.from({ length }, (_, k) => pointAt((start + (span * k) / length) % whole));
  });
}
