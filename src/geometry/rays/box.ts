import { alongAxes, type Box, type Frame, fromAxes, readBox } from '../box.ts';
import { clamp } from '../measure.ts';
import { type Axis, type Ray, readRay } from '../shapes.ts';
import { Space, type VectorFor } from '../space.ts';
import { ROUNDING, slackOf } from '../tolerances.ts';
import { type Convex, castConvex, NOWHERE, type Span } from './convex.ts';
import { type Raycast, raycastIn } from './result.ts';

/** The overlap of three slabs (Kay and Kajiya 1986). */
function slabs({ origin, direction }: Axis, frame: Frame): Convex {
  const { center, axes, half } = frame;
  const start = alongAxes(frame, origin.subtract(center));
  const rate = alongAxes(frame, direction).map((value) => (Math.abs(value) > ROUNDING ? value : 0));
  const slack = slackOf([origin, center], frame.reach);

  const slab = (axis: number, margin: number): Span => {
    // A slab thinner than the skin would shrink to nothing, and then no ray could hit a rectangle.
    const isThin = half[axis] <= slack && (margin < 0 || rate[axis] === 0);
    const reach = half[axis] + (isThin ? slack : margin);
    if (rate[axis] === 0) return Math.abs(start[axis]) <= reach ? [-Infinity, Infinity] : NOWHERE;
    const toward = Math.sign(rate[axis]) * reach;
    return [(-toward - start[axis]) / rate[axis], (toward - start[axis]) / rate[axis]];
  };
  const bounds = (margin: number, end: 0 | 1): number[] => half.map((_, axis) => slab(axis, margin)[end]);
  const span = (margin: number): Span => [Math.max(...bounds(margin, 0)), Math.min(...bounds(margin, 1))];
  const graze = (): number => Math.max(...bounds(0, 0).filter(Number.isFinite));

  const surface: Convex['surface'] = (distance, passage) => {
    const local = start.map((value, axis) => clamp(value + distance * rate[axis], -half[axis], half[axis]));
    const score = {
      enter: () => bounds(0, 0),
      leave: () => bounds(0, 1).map((leave) => -leave),
      // Of the faces that it touches, the one that it runs most nearly along.
      touch: () =>
        half.map((extent, axis) => {
          const isFace = extent > slack && extent - Math.abs(local[axis]) <= 2 * slack;
          return isFace ? -Math.abs(rate[axis]) : -2;
        }),
    }[passage]();
    const axis = score.indexOf(Math.max(...score));
    const facing = { enter: -rate[axis], leave: rate[axis], touch: local[axis] }[passage];
    const side = facing < 0 ? -1 : 1;
    local[axis] = side * half[axis];
    return { point: center.add(fromAxes(frame, local)), normal: axes[axis].multiply(side) };
  };
  return { slack, span, graze, surface };
}

export function raycastBox<const R extends Ray, const S extends Box>(ray: R, box: S): Raycast<VectorFor<R | S>> {
  const space = new Space<VectorFor<R | S>>('raycastBox');
  const line = readRay(space, ray);
  return raycastIn(space, castConvex(slabs(line, readBox(space, box)), line.maxDistance));
}
