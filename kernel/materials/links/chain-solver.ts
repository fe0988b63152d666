// Solves each chain of stiff links exactly, by Thomas's algorithm on a block tridiagonal matrix.
//
// A link pulls along the direction it has at the start of the pass, by as much as makes its length right at the end.
// For rods that is RATTLE (Andersen 1983), which keeps energy. For a stiff spring it damps the vibration that no
// substep could follow, and leaves the swing alone.

import { copyRecord } from '../../core/collections';
import { Matrix } from '../../core/math/matrix';
import { Factored } from '../../core/math/symmetric';
import { eliminateVertex, thomas } from '../../core/math/thomas';
import { Vector } from '../../core/math/vector';
import { ENERGY_TOLERANCE, FINEST_TOLERANCE, RIGID_RATIO, ROD_CORRECTION, ROD_TOLERANCE } from '../../core/tolerances';
import { driftVelocity, inertiaAt } from '../../solver/particles/anchor';
import { Link } from '../../state/link';
import { Pass } from '../../state/pass';
import { set } from '../../state/solver-set';
import { world } from '../../state/world';

function lighterMass(link: Link): f64 {
  return 1 / max(link.a.inverseEffectiveMass, link.b.inverseEffectiveMass);
}

/**
 * Tension makes a link's ends quiver sideways with stiffness T/L. As much of that as the substep cannot follow goes
 * into the matrix; without it a heavy load on light links explodes.
 */
function transverseFor(link: Link, tension: f64, h: f64): f64 {
  const mass = lighterMass(link);
  return min(max(0, (h * h * abs(tension)) / link.length - mass / 8), RIGID_RATIO * mass);
}

/**
 * Measures the links for a pass, which stands for half a substep of their force. Returns the error of length that they
 * can all tolerate.
 */
export function prepareChains(h: f64, pass: Pass): f64 {
  const gravity = world.gravity.length();
  let tolerance = Infinity;
  for (let i = 0; i < set.stiffLinks.count; i++) {
    const link = set.stiffLinks[i];
    link.measure();
    if (link.length === 0) link.direction.set(0, 1, 0);
    const mass = lighterMass(link);
    const elastic = h * link.stiffness;
    const resistance = elastic + link.damping;
    const elasticShare = link.isRod ? 1 : elastic / resistance;
    link.axial = link.broken ? 0 : min((h / 2) * resistance, RIGID_RATIO * mass);
    link.elasticRate = (link.axial * elasticShare) / h;
    link.transverse = link.broken || link.length === 0 ? 0 : transverseFor(link, link.tension, h);
    // A spring with no rest length is as stiff across as along.
    if (link.restLength === 0) link.transverse = link.axial * elasticShare;

    const size = max(link.restLength, link.length);
    link.excess = link.length - link.restLength;
    if (elasticShare > 0.5) {
      // Stretch that the tension does not account for was left by unfinished iterations, and must not turn into speed.
      const tension = pass === Pass.Move ? link.tension : link.impulse.length() / (h / 2);
      const correction = pass === Pass.Move ? max(ROD_CORRECTION * size, abs(link.excess) / 4) : 0;
      const limit = (2 * abs(tension)) / link.stiffness + correction;
      link.excess = min(max(link.excess, -limit), limit);
      link.mostStretch = limit;
    }
    // The error in a spring must hold no energy to speak of, next to that of lifting its end by its length.
    const allowed = link.isRod
      ? ROD_TOLERANCE * size
      : sqrt((ENERGY_TOLERANCE * mass * gravity * size) / link.stiffness);
    if (size > 0) tolerance = min(tolerance, min(max(allowed, FINEST_TOLERANCE * size), ROD_TOLERANCE * size));
  }
  factorChains();
  return tolerance;
}

/** out = K·v, where K is the link's matrix. */
function stiffen(out: Vector, link: Link, v: Vector): Vector {
  return out.setBlend(v, link.transverse, link.direction, (link.axial - link.transverse) * link.direction.dot(v));
}

/** The mass of a pinned particle. */
const IMMOVABLE: f64 = 1e200;

function factorChains(): void {
  const inertia = thomas.inertia.setDiagonal(0);
  const work = Matrix.scratch();
  for (let i = 0; i < set.chainNodes.count; i++) {
    const node = set.chainNodes[i];
    const link = node.link;
    const particle = node.particle;
    const isCarried = particle.carrier !== null && !particle.pinned;
    inertia.add(
      isCarried ? inertiaAt(particle, work) : work.setDiagonal(min(1 / particle.inverseEffectiveMass, IMMOVABLE)),
    );
    if (link) thomas.coupling.setAxial(link.direction, link.axial, link.transverse);
    else thomas.coupling.setDiagonal(0);
    eliminateVertex(0, work);
    copyRecord<Factored>(node, thomas.factors);
  }
}

/** The impulse on `a` that the link's law asks for at the present velocities, less what it has given. */
function shortfall(out: Vector, link: Link, h: f64, pass: Pass): Vector {
  const relative = Vector.scratch();
  if (pass === Pass.Move) relative.setDifference(driftVelocity(link.b, h), driftVelocity(link.a, h));
  else relative.setDifference(link.b.presentVelocity, link.a.presentVelocity);
  let excess = link.excess;
  if (pass === Pass.Move && link.restLength > 0) {
    // Moving sideways lengthens the link too. Past a turn of about 30° no pull along the old direction undoes that.
    const lengthening = link.direction.dot(relative);
    const along = link.length + h * lengthening;
    const sideways = h * h * max(0, relative.lengthSquared() - lengthening * lengthening);
    excess += min(sqrt(along * along + sideways) - abs(along), link.length / 8);
  }
  return stiffen(out, link, relative)
    .addScaled(link.direction, link.elasticRate * excess)
    .subtract(link.impulse);
}

/** One Newton step on every chain in turn. */
export function solveChains(h: f64, pass: Pass): void {
  const chainNodes = set.chainNodes;
  let outgrown = false;
  for (let start = 0; start < chainNodes.count; ) {
    const last = eliminate(start, h, pass);
    if (substitute(start, last, h)) outgrown = true;
    start = last + 1;
  }
  if (outgrown) factorChains();
}

/** The forward half. Returns the chain's last node. */
function eliminate(start: i32, h: f64, pass: Pass): i32 {
  const passed = Vector.scratch().clear();
  let i = start;
  let node = set.chainNodes[i];
  for (let link = node.link; link; link = node.link) {
    shortfall(node.owed, link, h, pass);
    if (node.particle !== link.a) node.owed.scale(-1);
    node.solve(node.change.copy(passed).add(node.owed));
    stiffen(passed, link, node.change).subtract(node.owed);
    node = set.chainNodes[++i];
  }
  node.solve(node.change.copy(passed));
  return i;
}

/** The backward half, which applies the impulses. Returns whether a tension has outgrown the factored matrix. */
function substitute(start: i32, last: i32, h: f64): bool {
  const work = Vector.scratch();
  let outgrown = false;
  let next = set.chainNodes[last];
  let largest = next.change.lengthSquared();
  for (let i = last - 1; i >= start; i--) {
    const node = set.chainNodes[i];
    const link = changetype<Link>(node.link);
    node.change.add(node.solve(stiffen(work, link, next.change)));
    stiffen(work, link, work.setDifference(next.change, node.change)).add(node.owed);
    link.apply(work, node.particle === link.a ? 1 : -1);
    largest = max(largest, node.change.lengthSquared());
    next = node;

    const pull = link.impulse.dot(link.direction);
    if (
      h * abs(pull) * max(link.a.inverseEffectiveMass, link.b.inverseEffectiveMass) > link.length / 8 &&
      link.length > 0
    ) {
      const needed = transverseFor(link, pull / (h / 2), h);
      if (needed > 2 * link.transverse && link.restLength > 0) {
        link.transverse = needed;
        outgrown = true;
      }
    }
  }
  set.largestChange = max(set.largestChange, largest);
  return outgrown;
}

/** Sets each stiff link's tension from the two passes of the substep. */
export function recordTensions(): void {
  for (let i = 0; i < set.stiffLinks.count; i++) {
    const link = set.stiffLinks[i];
    if (!link.broken) link.tension = (link.moveForce.dot(link.direction) + link.relaxForce.dot(link.direction)) / 2;
  }
}
