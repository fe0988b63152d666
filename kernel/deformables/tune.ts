import { over, plus, splat, sumOfLanes, times, Wide, zero } from '../math/simd';
import { HEAVIEST_BRACE, PINNED, STIFFEST_EDGE, THICKEST, WARM_START } from '../tolerances';
import { Deformable } from './deformable';
import { forgetImpulses } from './head-start';
import { Rung } from './rung';

function pinnedLanes(rung: Rung): Wide {
  const inverses = f32x4(rung.a.inverseInertia, rung.b.inverseInertia, rung.c.inverseInertia, rung.d.inverseInertia);
  return f32x4.le(inverses, splat(PINNED));
}

/** The moment a radian at a rung's vertices. Two pins in a row are a clamp, where the whole bend lies on one side. */
export function bendAt(body: Deformable, index: i32): Wide {
  const rungs = body.rungs;
  const beside = v128.or(pinnedLanes(rungs[max(index - 1, 0)]), pinnedLanes(rungs[index + 1]));
  return plus(rungs[index].bend, v128.and(rungs[index].bend, v128.and(pinnedLanes(rungs[index]), beside)));
}

/** Sets the rungs up for a substep, unless they already are. */
export function tune(body: Deformable, h: f64): void {
  if (abs(h - body.tunedFor) <= 1e-9 * h && !body.pinsChanged) return;
  // The cells' head start holds the pull of the pins that there were.
  if (body.pinsChanged && !body.isRope) forgetImpulses(body);
  if (body.pinsChanged) body.tuning.h = 0;
  const square = splat(<f32>(h * h));
  const rescale = splat(body.tunedFor > 0 ? <f32>((h * h) / (body.tunedFor * body.tunedFor)) : 0);
  const heaviestShare = splat(HEAVIEST_BRACE / STIFFEST_EDGE);
  const rungs = body.rungs;
  for (let i = 0; i < body.rungCount; i++) {
    const rung = rungs[i];
    rung.axial = f32x4.min(times(square, rung.stiffness), rung.stiffest);
    const heaviest = body.isRope
      ? rung.stiffest
      : f32x4.min(times(rung.stiffest, heaviestShare), times(rung.axial, splat(THICKEST)));
    rung.flex = f32x4.min(
      times(square, bendAt(body, i)),
      times(times(heaviest, splat(0.25)), times(rung.rest, rung.rest)),
    );
    rung.pull = times(rung.pull, rescale);
  }
  // Bending is a force at the predicted positions. Its Hessian is at most that of this stiffness on each edge, so
  // with it in the matrix no bend is too stiff, and shapes at rest are exact.
  let braced = zero();
  for (let i = 0; i < body.rungCount; i++) {
    const rung = rungs[i];
    rung.brace = over(times(splat(2), plus(rung.flex, rungs[i + 1].flex)), times(rung.rest, rung.rest));
    braced = plus(braced, rung.brace);
  }
  // Braces heavier than the vertices would make a head start ring.
  body.warmth = WARM_START / max<f32>(1, sumOfLanes(braced) / <f32>body.vertexCount);
  body.tunedFor = h;
  body.pinsChanged = false;
}
