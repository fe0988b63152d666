// Recovery from crushing. A crushed body holds enough energy to leap many times its height, and the cells of an
// inverted one would each recover a different way. So it expands at a limited speed, with all its cells pulled towards
// one rotation.

import { Span } from '../../core/collections';
import { cross, dot, length, lengthSquared, plus, scaled, unit, Vec3 } from '../../core/math/simd';
import { Piece } from '../../state/deformables/cell';
import { Deformable } from '../../state/deformables/deformable';
import { RigidMotion } from './rigid-motion';

/** The fraction of its cells that have to be crushed, or flat, for a whole piece to count as such. */
const THRESHOLD_SHARE: f32 = 0.15;
/** A piece has recovered when its speed has needed no limit for this many seconds. */
const RECOVERY_TIME: f32 = 0.1;
/** The root mean square speed of recovery, in sizes a second: near the rest shape, and what being flat adds. */
const SLOWEST_RECOVERY: f32 = 0.3;
const FASTEST_RECOVERY: f32 = 1.2;

/** What a pass over a piece's cells found. */
@unmanaged
export class PieceSummary {
  /** The sum of the cells' deformation gradients. */
  x: Vec3;
  y: Vec3;
  z: Vec3;
  /** How many cells are crushed, and how many of those flat or inverted. */
  crushed: f32;
  flat: f32;
  /** The sum of how thin they are, from 0 at rest to 1 when flat. */
  thinness: f32;
  /** It keeps the maxima out of the sums' vector. */
  padding: f32;
  /** The greatest volumetric stiffness, over μ. */
  stiffest: f32;
  /** The most that plastic flow has raised the square of a cell's highest frequency. */
  distortion: f32;

  /** The first four vectors hold sums, and the last one maxima. */
  add(other: PieceSummary): void {
    const own = changetype<Span<v128>>(this);
    const more = changetype<Span<v128>>(other);
    for (let k = 0; k < 4; k++) own[k] = plus(own[k], more[k]);
    own[4] = f32x4.max(own[4], more[4]);
  }
}

export const summary = scratch<PieceSummary>();

/** Call once `summary` is filled. Returns whether the piece has only now become tangled. */
export function updateTangled(piece: Piece): bool {
  const wasTangled = piece.isTangled;
  const threshold = THRESHOLD_SHARE * <f32>piece.cellCount;
  piece.isTangled = summary.flat > threshold || (wasTangled && summary.crushed > 0);
  if (summary.crushed > threshold || piece.isTangled) piece.recoveryTime = RECOVERY_TIME;
  // Iterates towards the rotational part of the mean deformation (Müller, Bender, Chentanez and Macklin 2016).
  for (let turns = wasTangled ? 1 : 30; turns > 0 && piece.isTangled; turns--) {
    const torque = plus(plus(cross(piece.x, summary.x), cross(piece.y, summary.y)), cross(piece.z, summary.z));
    const turn = scaled(torque, 1 / (length(summary.x) + length(summary.y) + length(summary.z) + threshold));
    piece.x = unit(plus(piece.x, cross(turn, piece.x)));
    piece.z = unit(cross(piece.x, plus(piece.y, cross(turn, piece.y))));
    piece.y = cross(piece.z, piece.x);
  }
  return piece.isTangled && !wasTangled;
}

/** The root mean square of the velocities relative to the rigid motion. */
function deformationSpeed(piece: Piece, body: Deformable, motion: RigidMotion): f32 {
  let squares: f32 = 0;
  for (let i = piece.start; i < piece.end; i++) {
    squares += lengthSquared(motion.excess(body.vertices[i].position, body.vertices[i].velocity));
  }
  return sqrt(squares / <f32>(piece.end - piece.start));
}

/** Call before the elastic impulses are applied. It uses the vertices' motion in the last substep. */
export function updateSpeedLimit(piece: Piece, body: Deformable, motion: RigidMotion, impulses: Span<Vec3>): void {
  let work: f32 = 0;
  for (let i = piece.start; i < piece.end; i++) {
    work += dot(impulses[i], motion.excess(body.vertices[i].position, body.vertices[i].velocity));
  }
  const limit = <f32>body.size * (SLOWEST_RECOVERY + (FASTEST_RECOVERY * summary.thinness) / <f32>piece.cellCount);
  const speed = deformationSpeed(piece, body, motion);
  if (body.pinsChanged || body.isSettling || (speed > limit && work > 0)) piece.speedLimit = limit;
  else if (speed > limit) piece.speedLimit = max(piece.speedLimit, speed * 2);
  else piece.speedLimit = min(max(limit, piece.speedLimit * min<f32>(limit / speed, 1.1)), limit * 1e4);
}

/** Call after the elastic impulses are applied. */
export function applySpeedLimit(piece: Piece, body: Deformable, motion: RigidMotion, h: f32): void {
  const kept = piece.speedLimit / deformationSpeed(piece, body, motion);
  piece.recoveryTime = kept < 1 ? RECOVERY_TIME : piece.recoveryTime - h;
  if (piece.recoveryTime <= 0) piece.speedLimit = 0;
  for (let i = piece.start; i < piece.end && kept < 1; i++) {
    const vertex = body.vertices[i];
    const excess = motion.excess(vertex.position, vertex.velocity);
    vertex.push(scaled(excess, (kept - 1) * body.masses[i] * vertex.inverseInertia));
  }
}
