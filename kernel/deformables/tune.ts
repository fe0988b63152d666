import { minus, over, plus, splat, sumOfLanes, times, zero } from '../math/simd';
import { STIFFENING, WARM_START } from '../tolerances';
import { Deformable } from './deformable';

/** Sets the rungs up for a substep, unless they already are. */
export function tune(body: Deformable, h: f64): void {
  if (abs(h - body.tunedFor) <= 1e-9 * h) return;
  const square = splat(<f32>(h * h));
  const rescale = splat(body.tunedFor > 0 ? <f32>((h * h) / (body.tunedFor * body.tunedFor)) : 0);
  const rungs = body.rungs;
  for (let i = 0; i < body.rungCount; i++) {
    const rung = rungs[i];
    rung.axial = f32x4.min(times(square, rung.stiffness), rung.stiffest);
    rung.stiffening = f32x4.min(times(rung.axial, splat(STIFFENING)), minus(rung.stiffest, rung.axial));
    rung.flex = f32x4.min(
      times(square, rung.bend),
      times(times(rung.stiffest, splat(0.25)), times(rung.rest, rung.rest)),
    );
    rung.pull = times(rung.pull, rescale);
  }
  // Bending is a force at the predicted positions. Its Hessian is at most that of this stiffness across each edge, so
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
}
