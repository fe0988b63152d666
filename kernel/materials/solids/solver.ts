// The substep is no longer than sound takes to cross a cell (the CFL condition), so the cells' forces can be explicit.
// That gives the exact stiffness with nothing to converge.

import { across, cross, length, minus, plus, plusScaled, scaled, unit, Vec3, xyz, zero } from '../../core/math/simd';
import { Piece } from '../../state/deformables/cell';
import { Deformable } from '../../state/deformables/deformable';
import { elementsOf, FiniteElements } from '../../state/deformables/elements';
import { world } from '../../state/world';
import { addPieceForces } from './bands';
import { applySpeedLimit, summary, updateSpeedLimit, updateTangled } from './piece';
import { RigidMotion } from './rigid-motion';

/** A substep that would need more stages than this gets a softer material. */
const MOST_STAGES: f64 = 1000;
/** Cells that have stiffened under strain may shorten the substep by up to the root of this. */
const MOST_STIFFENING: f32 = 6;
/** On a support, rolling slows by at most this times gravity / size, and when slow it decays at this rate in 1/s. */
const ROLLING_FRICTION: f32 = 0.04;
const ROCKING_DECAY: f32 = 8;
/** A load raises the viscosity by up to the root of this. */
const MOST_LOAD_FACTOR: f64 = 100;

const motion = scratch<RigidMotion>();

/** Adds a substep's elastic impulses to the vertices' velocities. */
export function solveSolid(body: Deformable, h: f64): void {
  const elements = elementsOf(body);
  let stiffening = max<f32>(elements.stiffening * 0.98, 1);
  let distortion: f32 = 1;
  elements.isHealing = false;
  for (let i = 0; i < elements.pieceCount; i++) {
    // A piece that has just become tangled needs a different force law, so compute its forces again.
    while (gatherImpulses(body, elements, elements.pieces[i], h));
    applyImpulses(body, elements, elements.pieces[i], <f32>h);
    if (elements.pieces[i].recoveryTime > 0) elements.isHealing = true;
    stiffening = max(stiffening, (summary.stiffest * 1.1) / elements.ceiling);
    distortion = max(distortion, summary.distortion);
  }
  elements.stiffening = min(stiffening, MOST_STIFFENING);
  elements.substepRate = elements.restingRate * sqrt(elements.stiffening * distortion);
  body.pinsChanged = false;
}

/** Returns whether the piece has turned out to be tangled. */
function gatherImpulses(body: Deformable, elements: FiniteElements, piece: Piece, h: f64): bool {
  const vertices = body.vertices;
  const masses = body.masses;
  const impulses = elements.impulses;
  const end = piece.end;
  // Forces evaluated a little ahead damp the shortest waves. Rigid motion is left out, or rotation would be damped too.
  const lead = <f32>max(h, 1 / elements.substepRate) / 2;
  // On a support, most of a wobble is rigid motion or that of a load, so the same damping ratio takes more viscosity.
  const isSupported = (body.wasTouching || body.pins.count > 0) && world.gravity.lengthSquared() > 0;
  const weights = isSupported ? <f64>piece.internalLoad / world.gravity.length() : 0;

  const decay = elements.viscosity * h * sqrt(min(max(weights * 2, 1), MOST_LOAD_FACTOR));
  const loss = <f32>(decay / (1 + decay));
  motion.fit(body, piece.start, end);
  for (let i = piece.start; i < end; i++) {
    const excess = motion.excess(vertices[i].position, vertices[i].velocity);
    elements.trial[i] = plusScaled(xyz(vertices[i].position), excess, lead);
    elements.strides[i] = zero();
    impulses[i] = scaled(excess, -loss * masses[i]);
  }
  addElasticImpulses(body, elements, piece, h);
  return updateTangled(piece);
}

function applyImpulses(body: Deformable, elements: FiniteElements, piece: Piece, h: f32): void {
  const vertices = body.vertices;
  const masses = body.masses;
  const impulses = elements.impulses;
  const end = piece.end;
  if (piece.recoveryTime > 0) updateSpeedLimit(piece, body, motion, impulses);
  // The forces have no net torque at the trial positions, so they have a small one at the real positions. Remove it.
  let torque = zero();
  let total = zero();
  for (let i = piece.start; i < end; i++) {
    torque = plus(torque, cross(motion.armOf(vertices[i].position), impulses[i]));
    total = plus(total, f32x4.abs(impulses[i]));
  }
  piece.internalLoad = (piece.internalLoad + length(total) / <f32>(end - piece.start)) / (h + 1);
  const stray = plus(motion.spinFrom(torque), body.wasTouching ? rollingLoss(body, h) : zero());
  for (let i = piece.start; i < end; i++) {
    const vertex = vertices[i];
    const impulse = minus(impulses[i], scaled(cross(stray, motion.armOf(vertex.position)), masses[i]));
    vertex.push(scaled(impulse, vertex.inverseInertia));
  }
  if (piece.recoveryTime > 0) applySpeedLimit(piece, body, motion, h);
}

/** Rolling resistance. The contact patch deforms as the body rolls, but cells are too coarse to lose energy there. */
function rollingLoss(body: Deformable, h: f32): Vec3 {
  const gravity = world.gravity.narrow();
  const roll = across(motion.spin, unit(gravity));
  const most = (ROLLING_FRICTION * length(gravity)) / <f32>body.size;
  return scaled(roll, min<f32>(h * min(most / (length(roll) + f32.MIN_NORMAL_VALUE), ROCKING_DECAY), 1));
}

/**
 * One stage is a plain explicit kick. A substep n times too long for that takes about 1.4·n stages of the
 * Runge–Kutta–Legendre method (Meyer, Balsara and Aslam 2014), which leave slow waves as they are and slow the fast
 * ones down.
 */
function addElasticImpulses(body: Deformable, elements: FiniteElements, piece: Piece, h: f64): void {
  const phase = h * elements.substepRate;
  const stages = min(ceil(sqrt(2 * phase * phase + 0.25) - 0.501), MOST_STAGES);
  const reach = max((stages * (stages + 1)) / 2, 1);
  const duration = <f32>(h / max(reach, phase * phase));
  const forces = elements.forces;
  const strides = elements.strides;
  for (let stage: f32 = 1; stage <= max(stages, 1); stage++) {
    // Later stages are not real positions, and nor are those on the way after a pin's jump.
    const flows = stage === 1 && !piece.isTangled && !body.isSettling;
    addPieceForces(elements, piece, flows);
    const kept = (stage - 1) / stage;
    for (let i = piece.start, end = piece.end; i < end; i++) {
      const stride = plusScaled(scaled(strides[i], kept), forces[i], (kept + 1) * duration);
      forces[i] = zero();
      strides[i] = stride;
      elements.impulses[i] = plus(elements.impulses[i], stride);
      elements.trial[i] = plusScaled(elements.trial[i], stride, <f32>h * body.vertices[i].inverseInertia);
    }
  }
}
