// The last line of defence for joints, springs on bodies, and deformables, which can vibrate faster than any affordable
// substep can follow. Their island may end a frame with no more energy than it began the step with, plus the `outsideWork`
// that its members report and what its joints may have stored. If it has more, it is slowed, and `stats.limiterActs` counts that.

import { clearRecord } from '../core/collections';
import { dot, minus, plusScaled, scaled, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { ENERGY_SLACK, JOINT_SAG, TOUCHING_TOLERANCE, VERTEX_ENERGY_SLACK } from '../core/tolerances';
import { graphs } from '../solver/contacts/graph';
import { directArticulationOf } from '../solver/joints/articulations';
import { Articulation } from '../state/articulation';
import { Body, kineticEnergyOf } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable, meanVelocity } from '../state/deformables/deformable';
import { ForceKind } from '../state/force';
import { Island, islands, nextMember } from '../state/island';
import { Link } from '../state/link';
import { Mass } from '../state/mass';
import { Particle } from '../state/particle';
import { rigid } from '../state/rigid-system';
import { stats } from '../state/stats';
import { substepsAt } from '../state/substep-demand';
import { Integrator, world } from '../state/world';
import { elasticEnergy } from './elastic-energy';
import { noteConnections, noteMember, surroundings } from './surroundings';

/** An island's sums, in J, kg and kg·m/s. */
@unmanaged
class EnergyBalance {
  /** What nothing accounts for, and how much of that is put down to rounding. */
  gain: f64;
  slack: f64;
  /** The most `lostEnergy` of its articulations. */
  lost: f64;
  kinetic: f64;
  mass: f64;
  @embed momentum: Vector;
  deformableCount: i32;

  addMotion(mass: f64, velocity: Vector, kinetic: f64): void {
    this.mass += mass;
    this.momentum.addScaled(velocity, mass);
    this.kinetic += kinetic;
  }
}

const balance = scratch<EnergyBalance>();

/** Before a step's last frame every island is balanced, since its members may yet join one that needs it. */
export function limitEnergy(isLastFrame: bool): void {
  for (let i = 0; i < islands.count && world.joints.count + world.links.count + world.deformables.count > 0; i++) {
    if (!isLastFrame || canGainEnergy(islands[i])) balanceIsland(islands[i], isLastFrame);
  }
}

/** The textbook integrators are left to gain what they do.  */
function canGainEnergy(island: Island): bool {
  if (island.hasParticles && world.integrator !== Integrator.Verlet) return false;
  return (
    island.hasJoints ||
    (island.hasSoftJoints && isStrained(island)) ||
    island.hasDeformables ||
    (island.firstLink !== null && island.bodyCount > 0)
  );
}

/** Soft joints gain nothing while they have the substeps that their load asks for. What they store without those, they give back in the next step. */
function isStrained(island: Island): bool {
  const articulations = graphs[island.graph].softArticulations;
  const rate = substepsAt(island.level) / rigid.tick;
  let wasStrained = false;
  for (let i = 0; i < articulations.count; i++) {
    const articulation = articulations[i];
    if (!(articulation.neededRateSquare <= rate * rate)) articulation.strainedUntil = world.stepCount + 1;
    if (world.stepCount <= articulation.strainedUntil) wasStrained = true;
  }
  return wasStrained;
}

function balanceIsland(island: Island, isLastFrame: bool): void {
  clearRecord(balance);
  noteConnections(island);
  for (let link = island.firstLink; link; link = changetype<Link>(link).nextInIsland) addLinkEnergy(link);
  for (let thing = island.first; thing; thing = nextMember(thing)) {
    noteMember(thing);
    if (thing.kind === ColliderKind.Deformable) addDeformableEnergy(changetype<Deformable>(thing));
    else addMassEnergy(changetype<Mass>(thing));
  }
  // There is no telling which of several deformables holds what they have stored between them.
  const isKnown = !surroundings.isDriven && isFinite(balance.gain) && balance.deformableCount <= 1;
  if (isKnown && canGainEnergy(island) && balance.gain > balance.slack + balance.lost) slowIsland(island);
  for (let thing = island.first; thing; thing = nextMember(thing)) {
    if (thing.kind === ColliderKind.Deformable) setEnergyBound(changetype<Deformable>(thing), isKnown);
    else thing.outsideWork = <f32>energyGainOf(changetype<Mass>(thing));
    const articulation = thing.kind === ColliderKind.Body ? changetype<Body>(thing).articulation : null;
    if (articulation !== null && isLastFrame) articulation.lostEnergy = isKnown ? max(-balance.gain, 0) : 0;
  }
  for (let link = island.firstLink; link; link = changetype<Link>(link).nextInIsland) {
    const end: Particle = link.a.pinned ? link.b : link.a;
    end.owner.outsideWork += <f32>link.energyGain();
  }
}

/** Whether it is under a force that does not report its work. */
function hasUnreportedWork(thing: Collider): bool {
  for (let i = 0; i < thing.forces.count; i++) {
    const force = thing.forces[i];
    // A body reports the work of fluids, and `noteMember` knows whether a deformable's air moves.
    const isReported =
      thing.kind === ColliderKind.Body
        ? !force.isCentral
        : thing.kind === ColliderKind.Deformable && force.kind === ForceKind.Wind;
    if (force.kind !== ForceKind.Drag && !isReported) return true;
  }
  return thing.immersed !== null;
}

function addLinkEnergy(link: Link): void {
  balance.gain += link.energyGain();
  balance.slack += ENERGY_SLACK * link.energy();
  // Links that an edit has put out of place are moved back into it.
  if (link.wasDisturbed) surroundings.isDriven = true;
}

/** Kinetic and in gravity, since the step began. */
function energyGainOf(mass: Mass): f64 {
  const work = Vector.scratch();
  let before = mass.mass * mass.savedVelocity.lengthSquared();
  if (mass.kind === ColliderKind.Body) {
    const body = changetype<Body>(mass);
    // The same spin against the body's axes, at its present rotation.
    body.rotation.apply(body.savedRotation.undo(body.savedSpin, work), work);
    before += work.dot(body.momentumFrom(work, Vector.scratch()));
  }
  const fallen =
    mass.mass * mass.gravityScale * world.gravity.dot(work.setDifference(mass.position, mass.savedPosition));
  return kineticEnergyOf(mass) - before / 2 - fallen;
}

function addMassEnergy(mass: Mass): void {
  if (mass.pinned) {
    if (mass.velocity.lengthSquared() > 0) surroundings.isDriven = true;
    return;
  }
  const body = changetype<Body>(mass);
  const isBody = mass.kind === ColliderKind.Body;
  const isPushed = mass.force.lengthSquared() > 0 || (isBody && body.givenTorque.lengthSquared() > 0);
  if (isPushed || hasUnreportedWork(mass)) surroundings.isDriven = true;
  const kinetic = kineticEnergyOf(mass);
  const size: f64 = isBody
    ? body.shape.reach
    : max(changetype<Particle>(mass).radius, changetype<Particle>(mass).linkLength);
  const weight = mass.mass * world.gravity.length() * max(abs(mass.gravityScale), 1);
  balance.addMotion(mass.mass, mass.velocity, kinetic);
  balance.gain += energyGainOf(mass) - mass.outsideWork;
  // Soft joints sag, and may give back the energy of that at any time.
  if (isBody && body.articulation !== null && directArticulationOf(body) === null)
    balance.slack += 4 * weight * size + JOINT_SAG * kinetic;
  // Nor are joints solved more finely than this, which counts where there is neither gravity nor motion.
  const noise = (TOUCHING_TOLERANCE * size) / rigid.tick;
  if (isBody && body.articulation !== null) {
    balance.slack += mass.mass * noise * noise;
    balance.lost = max(balance.lost, changetype<Articulation>(body.articulation).lostEnergy);
  }
  balance.slack += ENERGY_SLACK * (kinetic + (weight * size) / 2);
}

/** Adds the vertices' motion to the balance, and returns their kinetic energy plus that in gravity. */
function addVertexMotion(body: Deformable): f64 {
  const mean = meanVelocity(body);
  let moment = zero();
  let squares: f64 = 0;
  for (let i = 0; i < body.vertexCount; i++) {
    const relative = minus(body.vertices[i].velocity, mean);
    moment = plusScaled(moment, body.vertices[i].position, body.masses[i]);
    squares += body.masses[i] * dot(relative, relative);
  }
  const center = Vector.scratch()
    .widen(moment)
    .scale(1 / <f64>body.vertexCount)
    .add(body.origin);
  const velocity = Vector.scratch().widen(mean).add(body.drift).addScaled(body.acceleration, body.lag);
  const kinetic = (body.mass * velocity.lengthSquared() + body.unitMass * squares) / 2;
  balance.addMotion(body.mass, velocity, kinetic);
  return kinetic - body.mass * world.gravity.dot(center);
}

/** Its elastic energy is dear to measure, so it carries a bound on the rest from step to step. */
function addDeformableEnergy(body: Deformable): void {
  body.mechanicalEnergy = addVertexMotion(body);
  balance.deformableCount++;
  balance.gain += body.mechanicalEnergy - body.energyBound - body.outsideWork;
  body.outsideWork = 0;
  if (hasUnreportedWork(body) || body.isSettling || body.lift !== 0) surroundings.isDriven = true;
  for (let i = 0; i < body.pins.count; i++) {
    const pin = body.pins[i];
    if (pin.holder === null && pin.lastMove.length() > 1e-6 * body.size) surroundings.isDriven = true;
  }
}

/** What its island has lost may be stored in it. An unknown bound is measured once nothing drives the island. */
function setEnergyBound(body: Deformable, isKnown: bool): void {
  if (isKnown) body.energyBound = body.mechanicalEnergy + max(-balance.gain, 0);
  else if (surroundings.isDriven || balance.deformableCount > 1) body.energyBound = Infinity;
  else measureEnergyBound(body);
}

/** All of it. The part that is not elastic is kept in `mechanicalEnergy`. */
export function wholeEnergy(body: Deformable): f64 {
  body.mechanicalEnergy = addVertexMotion(body);
  return body.mechanicalEnergy + elasticEnergy(body);
}

export function measureEnergyBound(body: Deformable): void {
  clearRecord(balance);
  const energy = wholeEnergy(body);
  const lift = body.mass * body.size * (world.gravity.length() + 1e-3 * body.size);
  body.energyBound = energy + VERTEX_ENERGY_SLACK * (lift + balance.kinetic);
}

/** Takes all its velocities towards rest or, if nothing holds it, towards their mean, which keeps momentum. */
function slowIsland(island: Island): void {
  const common = Vector.scratch().setScaled(balance.momentum, surroundings.isHeld ? 0 : 1 / balance.mass);
  const internal = balance.kinetic - common.dot(balance.momentum) / 2;
  // What speed cannot pay for, such as being lifted out of a floor, is written off.
  const kept = internal > balance.gain ? sqrt(1 - balance.gain / internal) : 0;
  for (let thing = island.first; thing; thing = nextMember(thing)) {
    if (thing.kind === ColliderKind.Deformable) slowVertices(changetype<Deformable>(thing), common, kept);
    else slowMass(changetype<Mass>(thing), common, kept);
  }
  stats.limiterActs++;
}

function slowMass(mass: Mass, common: Vector, kept: f64): void {
  if (mass.pinned) return;
  mass.velocity.setBlend(mass.velocity, kept, common, 1 - kept);
  if (mass.kind !== ColliderKind.Body) return;
  const body = changetype<Body>(mass);
  body.smoothSpin.copy(body.spin.scale(kept));
}

function slowVertices(body: Deformable, common: Vector, kept: f64): void {
  for (let i = 0; i < body.vertexCount; i++) body.vertices[i].velocity = scaled(body.vertices[i].velocity, <f32>kept);
  body.drift.setBlend(body.drift, kept, common, 1 - kept);
  body.acceleration.scale(kept);
  body.mechanicalEnergy = addVertexMotion(body);
}
