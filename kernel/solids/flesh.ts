import { Deformable } from '../deformables/deformable';
import { Vec3 } from '../math/simd';
import { Records, Span } from '../memory/collections';
import { release } from '../memory/heap';
import { Cell } from './cell';
import { SkinPoint } from './skin';
import { Piece } from './solver';

export { fleshEnergy } from './energy';
export { solveFlesh } from './solver';

/** The cells and the skin of a soft body. All its arrays lie behind it, in one block of memory. */
@shared
@unmanaged
export class Flesh {
  /** Substeps a second that its material needs. */
  pace: f64;
  /** The rate in 1/s at which motion other than that of a rigid body dies away. */
  viscosity: f64;
  /** The volume inside its skin over that of its cells. */
  fullness: f64;
  /** Lamé's λ + μ, over μ. */
  bulk: f32;
  /** The stiffest that a cell's pressure may become, over μ. A stiffer one would outrun the substep. */
  ceiling: f32;

  cellCount: i32;
  cells: Records<Cell>;
  pieceCount: i32;
  pieces: Records<Piece>;
  /** Working room at each vertex. */
  trial: Span<Vec3>;
  strides: Span<Vec3>;
  forces: Span<Vec3>;
  impulses: Span<Vec3>;
  /** What the cells were last found to be like: how many are crushed, and the sum of how thin they are. */
  crushed: i32;
  thinness: f32;

  /** The caller's mesh, as a surface that is never stepped. Null where the caller sees the vertices themselves. */
  skin: Deformable | null;
  points: Records<SkinPoint>;
  /** 1 + the point of the skin that a vertex is held for, or 0. */
  heldFor: Span<i32>;
}

export function fleshOf(body: Deformable): Flesh {
  return changetype<Flesh>(body.flesh);
}

export function saveFlesh(body: Deformable): void {
  const flesh = fleshOf(body);
  for (let i = 0; i < flesh.pieceCount; i++) flesh.pieces[i].savedHealing = flesh.pieces[i].healing;
}

export function restoreFlesh(body: Deformable): void {
  const flesh = fleshOf(body);
  for (let i = 0; i < flesh.pieceCount; i++) flesh.pieces[i].healing = flesh.pieces[i].savedHealing;
}

export function releaseFlesh(body: Deformable): void {
  release(body.flesh);
}

/** A substep takes nothing over from the last but the velocities, so there is nothing to forget. */
export function calmFlesh(_body: Deformable): void {}
