// The contacts and joints that hold a body, as masses that move with it.

import { length, scaled, sumOfLanes, unit, Vec3, xOf, xyz } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Body } from '../../state/body';
import { Immersed } from '../../state/immersed';
import { JointKind } from '../../state/joint';
import { after } from '../../state/manifold';
import { world } from '../../state/world';
import { outwardAt } from './cells';
import { addCoupling, merge } from './couplings';

/** What cannot move counts as this many times the mass whose weight it bears. It would let go of more. */
const FIRMNESS: f32 = 10;

/** Without these, a light cup on a table would seem to give way under its liquid. */
export function addSupports(body: Body, record: Immersed): void {
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
      const sticks = length(manifold.friction) < 0.9 * xOf(manifold.grip) * sumOfLanes(manifold.forces);
      for (let j = 0; j < manifold.count; j++) {
        const arm = body === pair.a ? manifold.armsA[j] : manifold.armsB[j];
        addSupport(record, pair.other(body), arm, scaled(manifold.normal, manifold.forceOf[j]), sticks, manifold.count);
      }
    }
  }
  for (let i = 0; i < body.joints.count; i++) {
    const joint = body.joints[i];
    const arm = body.rotation.apply(body === joint.a ? joint.anchorA : joint.anchorB, Vector.scratch()).narrow();
    const holdsPoint = joint.kind <= JointKind.Hinge || joint.kind === JointKind.Fixed;
    if (!joint.hasSpring || holdsPoint) addSupport(record, joint.other(body), arm, joint.force.narrow(), holdsPoint, 1);
  }
}

/** Along its force, or along every axis. A dynamic support shares its own mass among its points. */
function addSupport(record: Immersed, support: Body, arm: Vec3, force: Vec3, holdsPoint: bool, points: i32): void {
  const borne = length(force) / max<f32>(<f32>world.gravity.length(), 1);
  const mass = support.isDynamic ? min(borne, <f32>support.mass / <f32>points) : FIRMNESS * borne;
  for (let axis = 0, end = holdsPoint ? 3 : 1; axis < end && mass > 0; axis++) {
    const coupling = addCoupling(record, xyz(arm), holdsPoint ? outwardAt(axis + 4) : xyz(unit(force)));
    coupling.support = support;
    merge(coupling, mass, coupling.rate);
  }
}
