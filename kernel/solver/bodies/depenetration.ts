// Bodies that overlap deeply are moved apart between frames, at walking pace, without gaining any velocity.

import { length, scaled } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { PRECISION } from '../../core/tolerances';
import { castAtScenery } from '../../detect/bodies/scenery-cast';
import { Body } from '../../state/body';
import { after } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { depenetrationSpeed, world } from '../../state/world';
import { applyCorrection, limitCorrection, shareOverlap } from '../depenetration';
import { directArticulationOf } from '../joints/articulations';
import { settle } from '../joints/projection';

const ITERATIONS = 2;

export function depenetrateBodies(): void {
  const moved = rigid.bodies;
  const stamp = ++rigid.stamp;
  moved.count = 0;
  for (let i = 0; i < rigid.contacts.count; i++) {
    const pair = rigid.contacts[i];
    if (!pair.isDepenetrating) continue;
    part(pair, f32.MAX_VALUE);
    note(pair.a, stamp);
    note(pair.b, stamp);
  }
  for (let iteration = 1; iteration < ITERATIONS && moved.count > 0; iteration++) {
    for (let i = 0; i < rigid.contacts.count; i++)
      if (rigid.contacts[i].isDepenetrating) part(rigid.contacts[i], f32.MAX_VALUE);
  }
  for (let i = 0; i < moved.count; i++) move(moved[i]);
  for (let i = 0; i < moved.count; i++) {
    const articulation = directArticulationOf(moved[i]);
    if (articulation === null || articulation.stamp === stamp) continue;
    articulation.stamp = stamp;
    settle(articulation, 0);
  }
}

function note(body: Body, stamp: u32): void {
  if (body.isDynamic && body.stamp !== stamp) rigid.bodies.push(body);
  body.stamp = stamp;
}

function part(pair: Pair, most: f32): void {
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    const overlap = -manifold.leastGap();
    shareOverlap(pair.a, pair.b, manifold.normal, min(pair.isDepenetrating ? overlap : min<f32>(overlap, 0), most));
  }
}

function move(body: Body): void {
  const thickness = body.shape.thickness;
  const most = min<f32>(<f32>(depenetrationSpeed(thickness) * (rigid.frameEnd - rigid.frameStart)), thickness / 4);
  const size = length(body.correction);
  limitCorrection(body, most);
  let isEmerging = false;
  for (let i = 0; i < body.pairs.count; i++)
    if (body.pairs[i].isShifted && body.pairs[i].isDepenetrating) isEmerging = true;
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    if (!pair.other(body).isDynamic) part(pair, most);
    pair.leeway = 0;
    if (isEmerging) pair.isShifted = true;
  }
  if (isEmerging) body.shiftedIn = world.stepCount;
  if (solverBodyOf(body).isCrushed) {
    // Between two immovable bodies, the one that has the last word could push it through the other.
    const shift = Vector.scratch().widen(body.correction);
    body.correction = scaled(body.correction, <f32>castAtScenery(body, body.position, shift, thickness / 4));
  }
  applyCorrection(body);
  if (size > PRECISION * thickness * 10) body.stillTime = 0;
  body.boxSlack = 0;
  if (body.hasRod) world.linksEdited = body.linksDisturbed = true;
}
