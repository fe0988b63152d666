// The substep is short enough for sound to take one to cross a cell, so the cells' forces can be explicit. That gives
// the exact stiffness with nothing to converge.
import { Deformable } from '../deformables/deformable';
import { across, cross, length, minus, plus, plusScaled, scaled, unit, Vec3, xyz, zero } from '../math/simd';
import { clearRecord } from '../memory/collections';
import { world } from '../world';
import { pushCorners } from './cell';
import { Flesh, fleshOf } from './flesh';
import { Piece, survey } from './piece';
import { RigidMotion } from './rigid-motion';

/** A substep that would need more stages than this gets a softer material. */
const MOST_STAGES: f64 = 1000;
/** Cells that have stiffened under strain may shorten the substep by up to the root of this. */
const MOST_HASTE: f32 = 6;
/** On a support its roll slows by at most this many times gravity / size, and when slow it decays at this rate in 1/s. */
const ROLLING_FRICTION: f32 = 0.04;
const ROCKING_DECAY: f32 = 8;
/** A load raises the viscosity by up to the root of this. */
const MOST_BURDEN: f64 = 100;

const motion = changetype<RigidMotion>(memory.data(offsetof<RigidMotion>(), 16));

/** Adds a substep's elastic impulses to the vertices' velocities. */
export function solveFlesh(body: Deformable, h: f64): void {
  const flesh = fleshOf(body);
  let haste = max<f32>(flesh.haste * 0.98, 1);
  flesh.isHealing = false;
  for (let i = 0; i < flesh.pieceCount; i++) {
    // The forces that found a piece tangled were the wrong ones.
    while (gatherImpulses(body, flesh, flesh.pieces[i], h));
    giveImpulses(body, flesh, flesh.pieces[i], <f32>h);
    if (flesh.pieces[i].healing > 0) flesh.isHealing = true;
    haste = max(haste, (survey.stiffest * 1.1) / flesh.ceiling);
  }
  flesh.haste = min(haste, MOST_HASTE);
  flesh.pace = flesh.restingPace * sqrt(flesh.haste);
  body.pinsChanged = false;
}

/** Returns whether the piece has turned out to be tangled. */
function gatherImpulses(body: Deformable, flesh: Flesh, piece: Piece, h: f64): bool {
  const vertices = body.vertices;
  const masses = body.masses;
  const impulses = flesh.impulses;
  const end = piece.end;
  // Forces taken a little ahead damp the shortest waves. Rotation is left out of that, or it would be damped too.
  const lead = <f32>max(h, 1 / flesh.pace) / 2;
  // On a support, most of a wobble is rigid motion or that of a load, so the same damping ratio takes more viscosity.
  const isSupported = (body.wasTouching || body.pins.count > 0) && world.gravity.lengthSquared() > 0;
  const weights = isSupported ? <f64>piece.burden / world.gravity.length() : 0;
  const decay = flesh.viscosity * h * sqrt(min(max(weights * 2, 1), MOST_BURDEN));
  const loss = <f32>(decay / (1 + decay));
  motion.fit(body, piece.start, end);
  for (let i = piece.start; i < end; i++) {
    const excess = motion.excess(vertices[i].position, vertices[i].velocity);
    flesh.trial[i] = plusScaled(xyz(vertices[i].position), excess, lead);
    flesh.strides[i] = zero();
    impulses[i] = scaled(excess, -loss * masses[i]);
  }
  addElasticImpulses(body, flesh, piece, h);
  return piece.review();
}

function giveImpulses(body: Deformable, flesh: Flesh, piece: Piece, h: f32): void {
  const vertices = body.vertices;
  const masses = body.masses;
  const impulses = flesh.impulses;
  const end = piece.end;
  if (piece.healing > 0) piece.exert(body, motion, impulses);
  // The forces have no torque where they were taken, and so a little where the vertices are.
  let torque = zero();
  let total = zero();
  for (let i = piece.start; i < end; i++) {
    torque = plus(torque, cross(motion.armOf(vertices[i].position), impulses[i]));
    total = plus(total, f32x4.abs(impulses[i]));
  }
  piece.burden = (piece.burden + length(total) / <f32>(end - piece.start)) / (h + 1);
  const stray = plus(motion.spinFrom(torque), body.wasTouching ? rollingLoss(body, h) : zero());
  for (let i = piece.start; i < end; i++) {
    const vertex = vertices[i];
    const impulse = minus(impulses[i], scaled(cross(stray, motion.armOf(vertex.position)), masses[i]));
    vertex.push(scaled(impulse, vertex.inverseInertia));
  }
  if (piece.healing > 0) piece.restrain(body, motion, h);
}

/** The patch that it stands on is squeezed and let go as it rolls or rocks. The cells are too coarse to lose energy there. */
function rollingLoss(body: Deformable, h: f32): Vec3 {
  const gravity = world.gravity.narrow();
  const roll = across(motion.spin, unit(gravity));
  const most = (ROLLING_FRICTION * length(gravity)) / <f32>body.size;
  return scaled(roll, min<f32>(h * min(most / (length(roll) + f32.MIN_NORMAL_VALUE), ROCKING_DECAY), 1));
}

/**
 * One stage is a plain kick. A substep n times too long for that takes about 1.4·n stages of the Runge–Kutta–Legendre
 * method (Meyer, Balsara and Aslam 2014), which leave slow waves as they are and slow the fast ones down.
 */
function addElasticImpulses(body: Deformable, flesh: Flesh, piece: Piece, h: f64): void {
  const phase = h * flesh.pace;
  const stages = min(ceil(sqrt(2 * phase * phase + 0.25) - 0.501), MOST_STAGES);
  const reach = max((stages * (stages + 1)) / 2, 1);
  const duration = <f32>(h / max(reach, phase * phase));
  const forces = flesh.forces;
  const strides = flesh.strides;
  for (let stage: f32 = 1; stage <= max(stages, 1); stage++) {
    clearRecord(survey);
    for (let i = 0; i < piece.cellCount; i++) pushCorners(flesh, piece, flesh.cells[piece.firstCell + i]);
    const kept = (stage - 1) / stage;
    for (let i = piece.start, end = piece.end; i < end; i++) {
      const stride = plusScaled(scaled(strides[i], kept), forces[i], (kept + 1) * duration);
      forces[i] = zero();
      strides[i] = stride;
      flesh.impulses[i] = plus(flesh.impulses[i], stride);
      flesh.trial[i] = plusScaled(flesh.trial[i], stride, <f32>h * body.vertices[i].inverseInertia);
    }
  }
}
