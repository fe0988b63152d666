// Within a cell the grid's fields are affine. A component varies along its own axis as between the faces, so the flow has no
// divergence, and across it as between the neighbours.

import { clamped } from '../../core/math/nearest';
import { dot, lengthSquared, minus, plusScaled, scaled, transform, Vec3, withW, zero } from '../../core/math/simd';
import { space } from '../../core/plane';
import { FaceValues } from '../../state/face-values';
import { Cell } from '../../state/liquid';
import { air, offsetOf } from './cells';

/** In cells. Over a longer move, a cell's change says little of the work along it. */
const LONGEST_MOVE: f32 = 2;

/** What a cell's markers gain in velocity and how they move, each at its centre and then by its slopes along x, y and z. */
@unmanaged
export class Motion {
  /** The spare lane holds the share of its own velocity that a marker keeps. */
  gain: Vec3;
  gainX: Vec3;
  gainY: Vec3;
  gainZ: Vec3;
  move: Vec3;
  moveX: Vec3;
  moveY: Vec3;
  moveZ: Vec3;
}

/** A field's derivative along an axis, from the `FaceValues` at an offset in the cells. @inline */
function slopeOf(cell: Cell, axis: i32, field: usize): Vec3 {
  const low = select<Cell>(cell.next[axis], cell, <i32>cell.isWet & <i32>cell.next[axis].isWet);
  const high = select<Cell>(cell.next[axis + 4], cell, <i32>cell.isWet & <i32>cell.next[axis + 4].isWet);
  const own = changetype<FaceValues>(changetype<usize>(cell) + field);
  const difference = minus(
    changetype<FaceValues>(changetype<usize>(high) + field).mean,
    changetype<FaceValues>(changetype<usize>(low) + field).mean,
  );
  return v128.bitselect(
    minus(own.high, own.low),
    scaled(difference, select<f32>(1, 0.5, <i32>(low === cell) | <i32>(high === cell))),
    i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(axis)),
  );
}

/**
 * After `findGains`. `scale` turns a velocity into a move.
 *
 * A projection takes ½|change|² of kinetic energy. That is right for an impact, but would slow a jet by a tenth. So as far as the
 * change is that of a steady flow which speeds up, (u·∇)u, the markers keep to Bernoulli's law: they gain all the work that it
 * does over their move, and their speeds draw together as du/u.
 * @inline
 */
export function findMotion(cell: Cell, motion: Motion, smoothing: f32, scale: f32): void {
  const gain = cell.change.mean;
  const move = cell.shift.mean;
  const moveX = slopeOf(cell, 0, offsetOf(air.shift));
  const moveY = slopeOf(cell, 1, offsetOf(air.shift));
  const gainX = slopeOf(cell, 0, offsetOf(air.change));
  const gainY = slopeOf(cell, 1, offsetOf(air.change));
  let moveZ = zero();
  let gainZ = zero();
  if (!space.isPlanar) {
    moveZ = slopeOf(cell, 2, offsetOf(air.shift));
    gainZ = slopeOf(cell, 2, offsetOf(air.change));
  }
  const before = cell.mean;
  const flow = cell.flow.low;
  const change = plusScaled(gain, before, -smoothing);
  const work = dot(change, flow);
  const square = lengthSquared(change);
  const speedSquared = lengthSquared(flow);
  const steady = clamped(dot(transform(moveX, moveY, moveZ, move), change) / (square * scale + 1e-30));
  const excess = speedSquared * scale * scale * (<f32>1 / (LONGEST_MOVE * LONGEST_MOVE));
  const weight = select<f32>(
    steady / ((excess * excess + 1) * (speedSquared + square / 4) + 1e-30),
    0,
    <i32>(work > 0) & <i32>cell.isBorne,
  );
  const missed = weight * (work - dot(change, before) - square / 2);
  const drawn = clamped(weight * work);
  const kept = <f32>1 - drawn;
  const rate = drawn / scale;
  motion.gain = withW(plusScaled(plusScaled(scaled(gain, kept), move, rate), flow, missed), kept * (1 - smoothing));
  motion.gainX = plusScaled(scaled(gainX, kept), moveX, rate);
  motion.gainY = plusScaled(scaled(gainY, kept), moveY, rate);
  motion.gainZ = plusScaled(scaled(gainZ, kept), moveZ, rate);
  motion.move = move;
  motion.moveX = moveX;
  motion.moveY = moveY;
  motion.moveZ = moveZ;
}
