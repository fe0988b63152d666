// Drag, wind and buoyancy on a body, which depend on that body alone.

import { cross, dot, length, minus, plus, plusScaled, scaled, withW, wOf, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { MOST_SUBSTEPS, STABLE_PHASE } from '../core/tolerances';
import { facetsOf, prepareFacets } from '../geometry/shapes/facets';
import { Body } from '../state/body';
import { Force, ForceKind } from '../state/force';
import { holdAxes } from '../state/locks';
import { rigid } from '../state/rigid-system';
import { world } from '../state/world';
import { addDrag, addWind, blowOnBall, floatBall, Interval, isAtSurface, resetForcesOn } from './on-masses';
import { liquidAround, submergedPart } from './submersion';

/** Sets a body's acceleration, torque and drag rates. Unless it `isInFluid`, they hold for the whole step. */
export function accumulateForces(body: Body): void {
  body.isInFluid = body.hasCentralForce = false;
  if (!body.isDynamic) return;
  resetForcesOn(body);
  body.torque.copy(body.givenTorque);
  const immersed = body.immersed;
  if (immersed) body.torque.add(Vector.scratch().widen(immersed[0].torque));
  body.spinDrag = body.angularDamping + (immersed ? immersed[0].dragFor(world.timeStep) : 0);
  body.fluidRate = 0;
  if (body.forces.count > 0) applyForces(body);
  if (body.locks !== 0) holdAxes(body.positionLocks, body.acceleration);
}

function applyForces(body: Body): void {
  // A drag rate is kept for the substep ahead. A tick is a whole number of substeps, however many the body takes.
  const interval = scratch<Interval>();
  interval.time = world.time + rigid.now;
  interval.to = interval.dragTo = interval.substep = rigid.tick;
  let density: f64 = 0;
  for (let i = 0; i < body.forces.count; i++) {
    const force = body.forces[i];
    if (force.isCentral) body.hasCentralForce = true;
    else if (force.kind !== ForceKind.Drag || force.isConfined) body.isInFluid = true;
    // A step's first call for a body comes before any island is advanced.
    if (force.kind === ForceKind.Wind) prepareFacets(body.shape.wrapped);
    if (force.kind === ForceKind.Buoyancy) prepareFacets(body.shape);
    if (force.kind === ForceKind.Drag) addDrag(force, body, interval);
    if (force.kind === ForceKind.Wind) density = max(density, addWind(force, body, interval));
    if (force.kind === ForceKind.Buoyancy) float(body, force, interval);
  }
  if (density > 0) blow(body, density);
}

/** The fastest rate in 1/s that any substep can follow. A force that would be quicker is weakened to it. */
function fastestRate(): f64 {
  return (STABLE_PHASE * <f64>(world.substeps > 0 ? world.substeps : MOST_SUBSTEPS)) / world.timeStep;
}

/** Archimedes' force, at the centre of what is displaced. The liquid damps its spin as it does its velocity. */
function float(body: Body, force: Force, interval: Interval): void {
  const shape = body.shape;
  const drag = body.linearDrag;
  const bobbing = shape.isBall ? floatBall(force, body, shape.reach, interval) : floatFacets(body, force, interval);
  body.fluidRate = max(body.fluidRate, <f32>bobbing);
  body.spinDrag += body.linearDrag - drag;
}

/** Returns the rate in 1/s at which it may bob. */
function floatFacets(body: Body, force: Force, interval: Interval): f64 {
  const shape = body.shape;
  const reach = <f64>shape.reach;
  const ratio = force.density * body.volume * body.inverseMass;
  // No cut through it has more area than a few times its volume over its thickness.
  const bobbing = isAtSurface(force, body, reach) ? sqrt((3 * ratio * abs(world.gravity.y)) / shape.thickness) : 0;
  const liquid = liquidAround(force, body.position);
  const exposure = force.isConfined ? liquid.cross(body.velocity, reach, interval.substep, 0, interval.to) : 1;
  if (exposure === 0 || !liquid.isNear(reach)) return bobbing;
  const part = liquid.covers(reach)
    ? withW(zero(), 1)
    : submergedPart(facetsOf(shape), body.rotation, liquid, shape.reach);
  const arm = Vector.scratch().widen(part);
  const displaced = ratio * wOf(part) * exposure;
  body.acceleration.addScaled(world.gravity, -displaced);
  body.torque.addCross(body.rotation.apply(arm, arm), world.gravity, -displaced * body.mass);
  body.linearDrag += force.drag * displaced;
  return bobbing;
}

/** The air presses on each facet that faces it, which gives drag, lift and torque. */
function blow(body: Body, density: f64): void {
  const shape = body.shape;
  if (shape.isBall) {
    blowOnBall(body, shape.reach, density);
    return;
  }
  const work = Vector.scratch();
  const flow = body.rotation.undo(work.setDifference(body.wind, body.velocity), work).narrow();
  const spin = body.rotation.undo(body.spin, work).narrow();
  const facets = facetsOf(shape.wrapped);
  let force = zero();
  let torque = zero();
  let exposure: f32 = 0;
  for (let i = 0; i < facets.count; i++) {
    const facet = facets[i];
    const middle = scaled(plus(facet.a, plus(facet.b, facet.c)), 1.0 / 3);
    const area = scaled(cross(minus(facet.b, facet.a), minus(facet.c, facet.a)), 0.5);
    const air = minus(flow, cross(spin, middle));
    const flux = dot(air, area);
    if (!(flux < 0)) continue;
    const resistance = facet.pressure * length(air);
    const size = length(area);
    const push = scaled(area, (resistance * flux) / size);
    exposure += resistance * size;
    force = plus(force, push);
    torque = plus(torque, cross(middle, push));
  }
  const perMass = 0.5 * density * body.inverseMass;
  // Its rim answers several times faster than its centre, and a vane swings at the geometric mean of that and v / size.
  const yielding = 4 * perMass * exposure;
  const rate = max(yielding, sqrt((yielding * length(flow)) / shape.reach));
  const weight = min(1, fastestRate() / rate);
  body.fluidRate = max(body.fluidRate, <f32>rate);
  // What acts along the flow is solved exactly, as a particle's drag is.
  const speed = length(flow);
  const along: f32 = speed > 0 ? max<f32>(dot(force, flow) / speed, 0) : 0;
  if (along > 0 && length(spin) * shape.reach < speed) {
    body.windDrag = (perMass * along) / (speed * speed);
    force = plusScaled(force, flow, -along / speed);
  }
  body.acceleration.addScaled(body.rotation.apply(work.widen(force), work), weight * perMass);
  body.torque.addScaled(body.rotation.apply(work.widen(torque), work), weight * 0.5 * density);
}
