// How many substeps a second an island's contacts ask for. A contact gives by load · h² · yield / push.

import { cross, dot, sumOfLanes, wOf, zOf } from '../../core/math/simd';
import { space } from '../../core/plane';
import {
  BUCKLING,
  CONTACT_PUSH,
  CONTACT_SAG,
  CONTACT_YIELD,
  FIRST_LOAD,
  GROUND_YIELD,
  HEAVY_RATIO,
  LEANING_SAG,
  LEVEL_CONTACT,
  STACK_RATE,
  STACK_SAG,
} from '../../core/tolerances';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { after, Manifold } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { solverBodyOf } from '../../state/rigid-system';
import { isResting } from '../bodies/gather';

const COMPLIANCE: f32 = CONTACT_YIELD / CONTACT_PUSH;

/**
 * The square of the substep rate without which a stack would fail at a pair that lies face to face and level. It must not be
 * squashed, and must not buckle under its own weight as a column does: by Greenhill's rule, at a strain of 7.84 times
 * (half its width / the height above)².
 */
function requiredSquareOf(pair: Pair, gravity: f32): f32 {
  const manifold = mostLoaded(changetype<Manifold>(pair.manifold));
  const isFresh = pair.lastingLoad === 0;
  // An impact is over long before anything could buckle.
  pair.lastingLoad = max<f32>(min<f32>(pair.load, pair.lastingLoad * 1.25 + gravity * 2), f32.MIN_NORMAL_VALUE);
  const isLevel = wOf(manifold.limits) > LEVEL_CONTACT * gravity;
  if (manifold.count < (space.isPlanar ? 2 : 3) || !isLevel || !pair.a.isDynamic || !pair.b.isDynamic) return 0;
  // Ragdolls make no stack.
  if (isLimb(pair.a) && isLimb(pair.b)) return 0;
  const shape = pair.a.shape;
  const layer: f32 = max<f32>(abs(dot(manifold.normal, manifold.armA0)) * 2, pair.size);
  const width: f32 = layer < shape.thickness * 1.2 ? shape.breadth : shape.thickness;
  // Each body above adds about twice its acceleration to the load.
  const slenderness = (layer * pair.lastingLoad) / (gravity * width);
  const squashing = (isFresh ? <f32>FIRST_LOAD * gravity : pair.load) / (STACK_SAG * pair.size);
  const buckling: f32 =
    space.isPlanar && isBonded(manifold, pair.size)
      ? 0
      : (pair.lastingLoad * slenderness * slenderness) / (BUCKLING * layer);
  return min(COMPLIANCE * max(squashing, buckling), (STACK_RATE * STACK_RATE * gravity) / pair.size);
}

function mostLoaded(first: Manifold): Manifold {
  let best = first;
  for (let other = first.next; other; other = after(other))
    if (sumOfLanes(other.forces) > sumOfLanes(best.forces)) best = other;
  return best;
}

function isLimb(body: Body): bool {
  return body.articulation !== null && changetype<Articulation>(body.articulation).isLimp;
}

/** Whether a contact in the plane lies to one side of both centres. Each then bridges to a neighbour, as in a wall. */
function isBonded(manifold: Manifold, size: f32): bool {
  const normal = manifold.normal;
  const ofA = zOf(cross(manifold.armA0, normal)) * zOf(cross(manifold.armA1, normal));
  const ofB = zOf(cross(manifold.armB0, normal)) * zOf(cross(manifold.armB1, normal));
  return min(ofA, ofB) > -0.01 * size * size;
}

/**
 * The square of the substep rate at which a pair would give by no more than `CONTACT_SAG` under its lasting load, which
 * `requiredSquareOf` has just brought up to date. A new pair is taken to bear the heavier body's weight or, if it
 * `isStacked`, a stack's.
 */
function wantedSquareOf(pair: Pair, gravity: f32, isStacked: bool): f32 {
  const a = pair.a;
  const b = pair.b;
  const ratio = a.isDynamic && b.isDynamic ? max(a.mass / b.mass, b.mass / a.mass) : 1;
  const likely = <f32>(2 * ratio + (isStacked ? FIRST_LOAD : 0)) * gravity;
  const load = pair.load > 0 ? max(pair.lastingLoad, min(pair.load, likely)) : likely;
  // What the ground gives under a jointed body, its joints have to take up; and it would sway a top.
  const lone = a.isDynamic ? a : b;
  const isLeaning =
    a.isDynamic && b.isDynamic ? ratio < HEAVY_RATIO : lone.articulation === null && !lone.renewsContacts;
  const sag = isLeaning && pair.requiredSquare === 0 ? LEANING_SAG : CONTACT_SAG;
  const compliance: f32 = a.isAwake && b.isAwake ? COMPLIANCE : GROUND_YIELD / CONTACT_PUSH;
  return (compliance * (load - gravity * 2)) / (sag * pair.size);
}

/** Finds the substep rates that a pair asks for. `gravity` is the acceleration of its dynamic body. */
export function ratePair(pair: Pair, gravity: f32): void {
  const a = pair.a;
  const b = pair.b;
  const isFresh = pair.lastingLoad === 0;
  // Bodies that were made at rest on each other bear an unknown load.
  const isStacked = isFresh && a.isDynamic && b.isDynamic && isResting(solverBodyOf(a)) && isResting(solverBodyOf(b));
  pair.requiredSquare = requiredSquareOf(pair, gravity);
  pair.wantedSquare = wantedSquareOf(pair, gravity, isStacked);
  pair.ratedLoad = !isFresh && pair.lastingLoad >= pair.load ? pair.load : -1;
}
