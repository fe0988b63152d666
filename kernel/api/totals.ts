import { clearRecord } from '../core/collections';
import { Vector } from '../core/math/vector';
import { attractorPotential, gravitationEnergy } from '../forces/gravitation';
import { steepestPull } from '../forces/inverse-square';
import { steepestPullOn } from '../forces/on-deformables';
import { assemble, prepareArticulation } from '../solver/joints/articulations';
import { surveyJoint } from '../solver/joints/rows';
import { tuneSprings } from '../solver/joints/tuning';
import { Articulation } from '../state/articulation';
import { Body } from '../state/body';
import { Deformable } from '../state/deformables/deformable';
import { pinAt } from '../state/deformables/pins';
import { ForceKind } from '../state/force';
import { Joint } from '../state/joint';
import { Liquid } from '../state/liquid';
import { Mass } from '../state/mass';
import { vehicles } from '../state/vehicle';
import { world } from '../state/world';
import { assignForces } from '../step/assign-forces';
import { substepRateOf } from '../step/deformable-rate';
import { elasticEnergy } from '../step/elastic-energy';
import { addVehicleEnergy } from './vehicles';

/** The world's conserved quantities. Angular momentum is about the origin. */
@shared
@unmanaged
export class Totals {
  kinetic: f64;
  potential: f64;
  elastic: f64;
  @embed momentum: Vector;
  @embed angularMomentum: Vector;

  addMass(mass: f64, position: Vector, velocity: Vector): void {
    this.kinetic += 0.5 * mass * velocity.lengthSquared();
    this.potential -= mass * world.gravity.dot(position);
    this.momentum.addScaled(velocity, mass);
    this.angularMomentum.addCross(position, velocity, mass);
  }
}

const totals = persistent<Totals>();

/** Sums what the masses' motion and height give. A pinned particle is part of the scenery, and counts for nothing. */
export function measureMotion(): Totals {
  clearRecord(totals);
  for (let i = 0; i < world.particles.count; i++) {
    const particle = world.particles[i];
    if (!particle.pinned) totals.addMass(particle.mass, particle.position, particle.velocity);
  }
  for (let i = 0; i < world.bodies.count; i++) if (world.bodies[i].isDynamic) addRigid(world.bodies[i]);
  for (let i = 0; i < world.deformables.count; i++) addVertices(world.deformables[i]);
  for (let i = 0; i < world.liquids.count; i++) addMarkers(world.liquids[i]);
  return totals;
}

function addRigid(body: Body): void {
  const momentum = body.momentumFrom(body.spin, Vector.scratch());
  totals.addMass(body.mass, body.position, body.velocity);
  totals.potential -= (body.gravityScale - 1) * body.mass * world.gravity.dot(body.position);
  totals.kinetic += 0.5 * momentum.dot(body.spin);
  totals.angularMomentum.add(momentum);
}

function addVertices(body: Deformable): void {
  const position = Vector.scratch();
  const velocity = Vector.scratch();
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    body.velocityOf(vertex, velocity).addScaled(body.acceleration, body.lag);
    const pin = pinAt(body, i);
    if (pin !== null && pin.particle === null && !body.hasStarted) velocity.clear();
    totals.addMass(body.massOf(i), body.positionOf(vertex, position), velocity);
  }
}

/** Sums those, and the energy of the forces, springs and materials. */
export function measureEnergy(): Totals {
  measureMotion();
  assignForces();
  for (let i = 0; i < vehicles.count; i++) addVehicleEnergy(vehicles[i], totals);
  for (let i = 0; i < world.links.count; i++) totals.elastic += world.links[i].energy();
  for (let i = 0; i < world.joints.count; i++) if (world.joints[i].hasSpring) addJointEnergy(world.joints[i]);
  for (let i = 0; i < world.deformables.count; i++) {
    const body = world.deformables[i];
    body.substepRate = substepRateOf(body);
    totals.elastic += elasticEnergy(body);
  }
  for (let i = 0; i < world.forces.count; i++) {
    const force = world.forces[i];
    if (force.kind === ForceKind.Gravitation) totals.potential += gravitationEnergy(force);
  }
  for (let i = 0; i < world.particles.count; i++) addAttractorEnergy(world.particles[i]);
  for (let i = 0; i < world.bodies.count; i++) addAttractorEnergy(world.bodies[i]);
  for (let i = 0; i < world.deformables.count; i++) addVertexAttractorEnergy(world.deformables[i]);
  for (let i = 0; i < world.liquids.count; i++) addMarkerAttractorEnergy(world.liquids[i]);
  return totals;
}

function addJointEnergy(joint: Joint): void {
  const body = joint.b.isDynamic ? joint.b : joint.a;
  if (!body.isDynamic) return;
  if (body.articulation === null) assemble(body);
  const articulation = changetype<Articulation>(body.articulation);
  if (!articulation.isTuned) {
    prepareArticulation(articulation);
    tuneSprings(articulation);
  }
  surveyJoint(joint);
  for (let i = 0; i < joint.axisCount; i++) totals.elastic += joint.axes[i].energy;
}

function addAttractorEnergy(mass: Mass): void {
  for (let i = 0; i < mass.forces.count && !mass.pinned; i++) {
    const force = mass.forces[i];
    if (force.kind === ForceKind.Attractor)
      totals.potential += mass.mass * attractorPotential(force, mass.position, steepestPull(1));
  }
}

function addVertexAttractorEnergy(body: Deformable): void {
  const position = Vector.scratch();
  for (let i = 0; i < body.forces.count; i++) {
    const force = body.forces[i];
    for (let j = 0; j < body.vertexCount && force.kind === ForceKind.Attractor; j++) {
      body.positionOf(body.vertices[j], position);
      totals.potential += body.massOf(j) * attractorPotential(force, position, steepestPullOn(body));
    }
  }
}

function addMarkers(liquid: Liquid): void {
  for (let i = 0; i < liquid.markers.count; i++) {
    const marker = liquid.markers[i];
    totals.addMass(
      liquid.markerMass,
      liquid.toWorld(marker.position, Vector.scratch()),
      Vector.scratch().widen(marker.velocity),
    );
  }
}

function addMarkerAttractorEnergy(liquid: Liquid): void {
  for (let i = 0; i < liquid.forces.count; i++) {
    const force = liquid.forces[i];
    for (let j = 0; j < liquid.markers.count && force.kind === ForceKind.Attractor; j++) {
      const position = liquid.toWorld(liquid.markers[j].position, Vector.scratch());
      totals.potential += liquid.markerMass * attractorPotential(force, position, steepestPull(1));
    }
  }
}
