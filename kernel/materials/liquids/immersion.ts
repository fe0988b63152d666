// A thing takes its own step under the force that the liquid is expected to exert. That force is taken back here, and the thing gets
// the impulses of the solve instead. So the expectation is only a warm start, by which contacts and joints bear the load.

import { clearRecord, List, Pool, strideOf } from '../../core/collections';
import { create } from '../../core/heap';
import { minus, plus, plusScaled, scaled, Vec3, wOf, xyz, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { confined, space } from '../../core/plane';
import { capVolume } from '../../forces/submersion';
import { Part } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Immersed } from '../../state/immersed';
import { Liquid } from '../../state/liquid';
import { freePart } from '../../state/locks';
import { nextStamp, world } from '../../state/world';
import { outwardAt } from './cells';
import { formClusters, releaseClusters } from './clusters';
import { accelerate, couplings } from './couplings';
import { addSupports } from './supports';
import { reachOf } from './things';

/** The solve takes a thing to weigh at least this share of a layer of liquid over it, or f32 would lose its mass. */
const LIGHTEST: f32 = 0.01;

const touched = scratch<List<Collider>>();

@unmanaged
class Substep {
  /** The seconds from the start of the step to its end. */
  end: f32;
  /** Those for which the expected forces are to be taken back. */
  span: f32;
  stamp: u32;
}

export const substep = persistent<Substep>();

export function beginCouplings(end: f64, span: f64): void {
  substep.span = <f32>span;
  couplings.count = touched.count = 0;
  substep.end = <f32>end;
  substep.stamp = nextStamp();
}

/** Those that a moving liquid has touched in this step. They wake at its end. */
export const sleepersInLiquid = scratch<List<Collider>>();

/** Whether a liquid can take it to stand still. */
export function isFixed(thing: Collider | null, liquid: Liquid): bool {
  if (!thing) return true;
  if (!liquid.isStill && thing.buffetedIn !== world.stepCount) {
    if (thing.isAsleep) sleepersInLiquid.push(thing);
    thing.buffetedIn = world.stepCount;
  }
  return thing.kind === ColliderKind.Body ? !changetype<Body>(thing).isAwake : thing.isAsleep;
}

/** The record of a thing or of one of its vertices, ready for this substep. */
export function immerse(thing: Collider, vertex: i32, liquid: Liquid): Immersed {
  const isDeformable = thing.kind === ColliderKind.Deformable;
  const count = isDeformable ? changetype<Deformable>(thing).vertexCount : 1;
  if (!thing.immersed) {
    world.wetThings.reserve(world.wetThings.count + 1);
    thing.immersed = create<Pool<Immersed>>();
    world.wetThings.push(thing);
  }
  const records = changetype<Pool<Immersed>>(thing.immersed);
  if (records.count !== count) {
    records.resize(count);
    memory.fill(records.data, 0, <usize>count * strideOf<Immersed>());
  }
  if (isDeformable && records[0].clusteredIn !== substep.stamp) {
    formClusters(changetype<Deformable>(thing), records, liquid);
    records[0].clusteredIn = substep.stamp;
    touched.push(thing);
  }
  const record = isDeformable ? records[vertex].leader : records[0];
  if (record.stamp === substep.stamp) return record;
  const mass = changetype<Body>(thing);
  const reach: f32 = isDeformable ? 1 : max<f32>(reachOf(mass) / liquid.spacing, 1);
  const least = LIGHTEST * <f32>liquid.cellMass * reach * (space.isPlanar ? 1 : reach);
  record.stiffness = liquid.pull / liquid.spacing;
  if (isDeformable) {
    const inertia = wOf(record.momentum);
    prepare(
      thing,
      record,
      xyz(scaled(record.momentum, 1 / inertia)),
      changetype<Deformable>(thing).pinOf[vertex] ? 0 : 1 / inertia,
      least,
    );
    accelerate(record, xyz(record.load), zero(), -substep.span / record.lightness);
  } else {
    // A character's capsule is far bulkier than the person in it, whose `volume` is what floats.
    prepareMass(
      mass,
      record,
      thing.kind === ColliderKind.Body && mass.character !== 0
        ? capsuleVolume(mass.shape.parts[0]) * <f32>(mass.mass / mass.volume)
        : least,
    );
  }
  return record;
}

function capsuleVolume(part: Part): f32 {
  const section = space.isPlanar ? 2 * part.radius : Math.PI * part.radius * part.radius;
  return <f32>(capVolume(part.radius, Infinity) + 2 * part.halfExtents.y * section);
}

function prepareMass(mass: Body, record: Immersed, leastMass: f32): void {
  if (record.touchedIn !== world.stepCount) {
    record.touchedIn = world.stepCount;
    record.time = 0;
    record.impulse = record.angularImpulse = zero();
  }
  touched.push(mass);
  prepare(mass, record, mass.velocity.narrow(), mass.pinned ? 0 : <f32>mass.inverseMass, leastMass);
  if (mass.kind === ColliderKind.Body && !mass.pinned) addSupports(mass, record);
  const span = max<f32>(substep.end - record.time, 0);
  record.time += span;
  accelerate(record, record.force, record.torque, -span / record.lightness);
}

function prepare(thing: Collider, record: Immersed, velocity: Vec3, inverse: f32, leastMass: f32): void {
  const columns = record.inverseMass;
  const body = changetype<Body>(thing);
  const isBody = thing.kind === ColliderKind.Body;
  record.lightness = 1 / max<f32>(leastMass * inverse, 1);
  record.velocity = record.startVelocity = velocity;
  record.spin = record.startSpin = isBody ? body.spin.narrow() : zero();
  record.given = zero();
  record.thing = changetype<usize>(thing);
  record.seams = 0;
  clearRecord(record.wetted);
  clearRecord(record.foot);
  record.stamp = substep.stamp;
  for (let axis = 0; axis < 3; axis++) {
    const along = scaled(outwardAt(axis + 4), record.lightness);
    const turn = Vector.scratch().widen(along);
    columns[axis] = scaled(confined(isBody ? freePart(body.positionLocks, along) : along), inverse);
    columns[axis + 3] = columns[axis + 6] = zero();
    columns[axis + 9] = isBody && inverse > 0 ? body.spinFrom(turn, turn).narrow() : zero();
  }
}

/** At the end of a substep, sums what the liquid has given each thing, and hands the things and their supports their velocities. Returns the whole impulse. */
export function endCouplings(): Vec3 {
  let total = zero();
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    const record = coupling.record;
    const support = coupling.support;
    const impulse = coupling.impulse + coupling.mass * (coupling.speed - coupling.rate);
    if (!support) {
      record.given = plusScaled(record.given, coupling.direction, impulse * record.lightness);
      total = plusScaled(total, coupling.direction, impulse * record.lightness);
      record.angularImpulse = plusScaled(record.angularImpulse, coupling.moment, impulse * record.lightness);
    } else if (support.isAwake)
      support.push(Vector.scratch().clear(), Vector.scratch().widen(coupling.direction), -impulse);
  }
  for (let i = 0; i < touched.count; i++) handOver(touched[i]);
  return total;
}

function handOver(thing: Collider): void {
  if (thing.kind === ColliderKind.Deformable) {
    releaseClusters(changetype<Deformable>(thing), substep.stamp);
    return;
  }
  const record = changetype<Pool<Immersed>>(thing.immersed)[0];
  const mass = changetype<Body>(thing);
  record.impulse = plus(record.impulse, record.given);
  mass.velocity.add(Vector.scratch().widen(confined(minus(record.velocity, record.startVelocity))));
  if (mass.kind === ColliderKind.Body) mass.spin.add(Vector.scratch().widen(minus(record.spin, record.startSpin)));
}

/** Takes the expected force back from the bodies and balls that the liquids have not touched up to the step's end. */
export function finishImmersion(): void {
  beginCouplings(world.timeStep, 0);
  for (let i = 0; i < world.wetThings.count; i++) {
    const thing = world.wetThings[i];
    const records = changetype<Pool<Immersed>>(thing.immersed);
    if (thing.isAsleep || thing.kind === ColliderKind.Deformable || records.count === 0) continue;
    if (records[0].touchedIn !== world.stepCount || records[0].time < substep.end)
      prepareMass(changetype<Body>(thing), records[0], 0);
  }
  endCouplings();
}
