// A substep of one clock's bodies is velocity Verlet: half a kick, constraints, the drift, half a kick, constraints. The
// bodies' f64 state is the truth. The contact solver works on f32 copies, and only its changes come back.

import { weigh } from '../forces/on-bodies';
import { minus, plus, scaled, Vec3, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { Pass } from '../particles/coupling';
import { SMALL_CLOCK, SWEEP_TOLERANCE } from '../tolerances';
import { world } from '../world';
import { alight, board, driftBoarded, kickBoarded } from './boarding';
import { Body } from './body';
import { Clock } from './clock';
import { sweepPacks } from './contact-solver';
import { endSubstep } from './joints/loads';
import { beginPass, solveJoints } from './joints/solver';
import { drift, firstKick, fromSolver, placeKinematics, secondKick, toSolver } from './motion';
import { Mover, moverOf, rigid } from './system';
import { warmUp } from './warm-start';

/** @inline */
function addVelocities(body: Body, mover: Mover, velocity: Vec3, spin: Vec3): void {
  const work = Vector.scratch();
  body.velocity.add(work.widen(velocity));
  body.spin.add(work.widen(fromSolver(body, mover, spin)));
}

/** Each half kick comes with half of the warm start, so that a body at rest stays at rest throughout. @inline */
function warmHalf(body: Body, mover: Mover): void {
  addVelocities(body, mover, scaled(mover.warmVelocity, 0.5), scaled(mover.warmSpin, 0.5));
}

/** @inline */
function load(body: Body, mover: Mover): void {
  mover.velocity = mover.loadedVelocity = body.velocity.narrow();
  mover.spin = mover.loadedSpin = toSolver(body, mover, body.spin.narrow());
}

/** @inline */
function unload(body: Body, mover: Mover): void {
  const velocity = minus(mover.velocity, mover.loadedVelocity);
  const spin = minus(mover.spin, mover.loadedSpin);
  mover.gainedVelocity = plus(mover.gainedVelocity, velocity);
  mover.gainedSpin = plus(mover.gainedSpin, spin);
  addVelocities(body, mover, velocity, spin);
}

function loadAll(clock: Clock): void {
  for (let i = 0; i < clock.bodies.count; i++) load(clock.bodies[i], moverOf(clock.bodies[i]));
}

/** Whether nothing but contacts comes between a kick and the solver, so that one loop can do both. */
function isPlain(clock: Clock): bool {
  return clock.assemblies.count === 0 && clock !== rigid.clocks[0];
}

function beginPasses(clock: Clock, h: f64, pass: Pass): void {
  for (let i = 0; i < clock.assemblies.count; i++) beginPass(clock.assemblies[i], h, pass);
}

/** Lets the contacts see roughly what the joints will do. */
function prepareJoints(clock: Clock): void {
  for (let i = 0; i < clock.assemblies.count && clock.hasContacts; i++) solveJoints(clock.assemblies[i], 1);
}

export function holdJoints(clock: Clock): void {
  for (let i = 0; i < clock.assemblies.count; i++) solveJoints(clock.assemblies[i]);
}

/**
 * One sweep is enough for a load that changes slowly. A blow that is left half solved comes back as a bounce, so sweeps go
 * on until they change nothing, for as long as the clock can pay.
 */
function solveContacts(clock: Clock, h: f64, pushes: bool): void {
  const cost = <f64>(clock.packs.count + clock.groundPacks.count) + (clock.assemblies.count > 0 ? clock.work / 2 : 0);
  const affordable = cost <= SMALL_CLOCK ? clock.sweepCredit / (4 * cost) : 0;
  let tolerance = <f32>(SWEEP_TOLERANCE * world.gravity.length() * h);
  for (let sweeps = 0; clock.hasContacts; sweeps++) {
    const between = sweepPacks(clock.packs, <f32>h, pushes, sweeps > 0);
    const change = max(between, sweepPacks(clock.groundPacks, <f32>h, pushes, sweeps > 0));
    if (sweeps === 0) tolerance = max(tolerance, max<f32>(change * 1e-4, clock.noise));
    if (!(change > tolerance) || sweeps + 1 > affordable) return;
    clock.sweepCredit -= cost;
    if (clock.assemblies.count === 0) continue;
    for (let i = 0; i < clock.bodies.count; i++) unload(clock.bodies[i], moverOf(clock.bodies[i]));
    holdJoints(clock);
    loadAll(clock);
  }
}

/** `time` is that into the step. */
export function kickBodies(clock: Clock, time: f64, h: f64): void {
  warmUp(clock, h);
  placeKinematics(time);
  const plain = isPlain(clock);
  for (let i = 0; i < clock.bodies.count; i++) {
    const body = clock.bodies[i];
    const mover = moverOf(body);
    firstKick(body, h);
    warmHalf(body, mover);
    if (plain) load(body, mover);
  }
  beginPasses(clock, h, Pass.Move);
  // Where a contact strains against a joint, its warm start is a great speed that particles and cloth must not see.
  if (clock === rigid.clocks[0]) prepareJoints(clock);
}

/**
 * Solves the joints and contacts, and drifts. The joints have the last word: a contact takes up an error softly, but mending
 * a taut chain would throw its load.
 */
export function moveBodies(clock: Clock, time: f64, h: f64): void {
  const plain = isPlain(clock);
  prepareJoints(clock);
  if (!plain) loadAll(clock);
  solveContacts(clock, h, true);
  for (let i = 0; i < clock.bodies.count; i++) {
    const body = clock.bodies[i];
    const mover = moverOf(body);
    unload(body, mover);
    if (!plain) continue;
    drift(body, mover, h);
    if (body.isInFluid) weigh(body);
    secondKick(body, h);
    warmHalf(body, mover);
    load(body, mover);
  }
  holdJoints(clock);
  for (let i = 0; i < clock.bodies.count && !plain; i++) drift(clock.bodies[i], moverOf(clock.bodies[i]), h);
  placeKinematics(time + h);
  rigid.hasTravel = true;
}

export function kickBodiesAgain(clock: Clock, h: f64): void {
  if (isPlain(clock)) return;
  for (let i = 0; i < clock.bodies.count; i++) {
    const body = clock.bodies[i];
    // On the particles' clock it has been weighed with them.
    if (body.isInFluid && clock !== rigid.clocks[0]) weigh(body);
    secondKick(body, h);
    warmHalf(body, moverOf(body));
  }
  beginPasses(clock, h, Pass.Relax);
}

export function relaxBodies(clock: Clock, h: f64): void {
  prepareJoints(clock);
  if (!isPlain(clock)) loadAll(clock);
  solveContacts(clock, h, false);
  for (let i = 0; i < clock.bodies.count; i++) {
    const body = clock.bodies[i];
    const mover = moverOf(body);
    unload(body, mover);
    mover.warmVelocity = plus(mover.warmVelocity, mover.gainedVelocity);
    mover.warmSpin = plus(mover.warmSpin, mover.gainedSpin);
    mover.gainedVelocity = mover.gainedSpin = zero();
  }
  holdJoints(clock);
  for (let i = 0; i < clock.assemblies.count; i++) endSubstep(clock.assemblies[i], h);
}

/** Ticks of `count` substeps each, on a clock that the particles have no part in. */
export function tickAlone(clock: Clock, count: i32, ticks: i32): void {
  const isFine = count > 4;
  for (let runs = isFine ? ticks : 1; runs > 0; runs--) {
    // The rounding in the warm starts would be added again in every substep.
    if (isFine) clock.isCold = true;
    takeSubsteps(clock, rigid.tick / count, isFine ? count : count * ticks, ticks > 1);
  }
}

function takeSubsteps(clock: Clock, h: f64, count: i32, isCalm: bool): void {
  if (isPlain(clock)) board(clock, h, isCalm);
  for (let i = 0; i < count; i++) {
    const time = rigid.now + i * h;
    kickBodies(clock, time, h);
    kickBoarded(i === 0);
    moveBodies(clock, time, h);
    driftBoarded(h);
    kickBodiesAgain(clock, h);
    relaxBodies(clock, h);
  }
  alight(clock);
}
