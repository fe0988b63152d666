// The substep is short enough for sound to take one to cross a cell, so the cells' forces can be explicit. That gives
// the exact stiffness with nothing to converge.
import { Deformable } from '../deformables/deformable';
import { cross, lengthSquared, minus, plus, plusScaled, scaled, xyz, zero } from '../math/simd';
import { pushCorners } from './cell';
import { Flesh, fleshOf } from './flesh';
import { RigidMotion } from './rigid-motion';

/** A substep that would need more stages than this gets a softer material. */
const MOST_STAGES: f64 = 1000;
/** A piece heals once this share of its cells is crushed, and until its speed has needed no limit for this many seconds. */
const CRUSHED_SHARE: f64 = 0.15;
const HEALING_TIME: f32 = 0.1;
/** The root mean square speed of healing, in sizes a second: near its shape, and what being flat adds. */
const SLOWEST_HEALING: f32 = 0.2;
const FASTEST_HEALING: f32 = 1.2;

/** Cells and vertices that hang together. Those of the next piece follow them. */
@unmanaged
export class Piece {
  start: i32;
  end: i32;
  firstCell: i32;
  cellCount: i32;
  /** For how many more seconds it counts as crushed. */
  healing: f32;
  savedHealing: f32;
}

const motion = changetype<RigidMotion>(memory.data(offsetof<RigidMotion>(), 16));

/** Adds a substep's elastic impulses to the vertices' velocities. */
export function solveFlesh(body: Deformable, h: f64): void {
  const flesh = fleshOf(body);
  for (let i = 0; i < flesh.pieceCount; i++) solvePiece(body, flesh, flesh.pieces[i], h);
}

function solvePiece(body: Deformable, flesh: Flesh, piece: Piece, h: f64): void {
  const vertices = body.vertices;
  const masses = body.masses;
  const impulses = flesh.impulses;
  const end = piece.end;
  // Forces taken a little ahead damp the shortest waves. Rotation is left out of that, or it would be damped too.
  const lead = <f32>max(h, 1 / flesh.pace) / 2;
  const loss = <f32>((flesh.viscosity * h) / (1 + flesh.viscosity * h));
  motion.fit(body, piece.start, end);
  for (let i = piece.start; i < end; i++) {
    const excess = motion.excess(vertices[i].position, vertices[i].velocity);
    flesh.trial[i] = plusScaled(xyz(vertices[i].position), excess, lead);
    flesh.strides[i] = zero();
    impulses[i] = scaled(excess, -loss * masses[i]);
  }
  addElasticImpulses(body, flesh, piece, h);

  // The forces have no torque where they were taken, and so a little where the vertices are.
  let torque = zero();
  for (let i = piece.start; i < end; i++) torque = plus(torque, cross(motion.armOf(vertices[i].position), impulses[i]));
  const stray = motion.spinFrom(torque);
  for (let i = piece.start; i < end; i++) {
    const vertex = vertices[i];
    const impulse = minus(impulses[i], scaled(cross(stray, motion.armOf(vertex.position)), masses[i]));
    vertex.push(scaled(impulse, vertex.inverseInertia));
  }
  if (flesh.crushed > CRUSHED_SHARE * piece.cellCount) piece.healing = HEALING_TIME;
  if (piece.healing > 0) heal(body, piece, flesh.thinness / <f32>piece.cellCount, <f32>h);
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
    flesh.crushed = 0;
    flesh.thinness = 0;
    for (let i = 0; i < piece.cellCount; i++) pushCorners(flesh, flesh.cells[piece.firstCell + i]);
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

/** A crushed body holds enough energy to leap many times its height. It swells back at a limited speed instead. */
function heal(body: Deformable, piece: Piece, thinness: f32, h: f32): void {
  const vertices = body.vertices;
  let squares: f32 = 0;
  for (let i = piece.start; i < piece.end; i++) {
    squares += lengthSquared(motion.excess(vertices[i].position, vertices[i].velocity));
  }
  const limit = <f32>body.size * (SLOWEST_HEALING + FASTEST_HEALING * thinness);
  const kept = limit / sqrt(squares / <f32>(piece.end - piece.start));
  piece.healing = kept < 1 ? HEALING_TIME : piece.healing - h;
  for (let i = piece.start; i < piece.end && kept < 1; i++) {
    const vertex = vertices[i];
    const excess = motion.excess(vertex.position, vertex.velocity);
    vertex.push(scaled(excess, (kept - 1) * body.masses[i] * vertex.inverseInertia));
  }
}
