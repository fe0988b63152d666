import { Records, Span } from '../../core/collections';
import { Vec3, xyz } from '../../core/math/simd';
import { Cell, Piece, PlasticStrain, SkinPoint } from './cell';
import { Deformable } from './deformable';

/** The finite elements and the skin of a soft body. All its arrays follow it, in one block of memory. */
@shared
@unmanaged
export class FiniteElements {
  /** The substep rate that the material needs: now, and at rest. */
  substepRate: f64;
  restingRate: f64;
  /** (substepRate / restingRate)², which is how many times stiffer than `ceiling` the cells may be. */
  stiffening: f32;
  /** The decay rate of non-rigid motion, in 1/s. */
  viscosity: f64;
  /** The volume inside the skin over that of the cells. */
  fullness: f64;
  /** Lamé's λ + μ, over μ. */
  bulk: f32;
  /** The greatest volumetric stiffness that is stable at `restingRate`, over μ. */
  ceiling: f32;

  /** The norm of the deviatoric Kirchhoff stress at which cells flow, over μ. */
  yieldStress: f32;
  /** Some piece is crushed or recovering, so self-collision is off. */
  isHealing: bool;
  /** The step after the last in which it was moved out of another soft body. */
  partsUntil: i32;

  /** The bytes of this record, its pieces and its plastic strains, which a step changes. A copy of them follows. */
  stateSize: usize;
  cellCount: i32;
  cells: Records<Cell>;
  /** The furthest apart in that list that two cells with a common vertex are. */
  bandwidth: i32;
  /** One for each cell, or null if the material is elastic. */
  plasticStrains: Records<PlasticStrain> | null;
  pieceCount: i32;
  pieces: Records<Piece>;
  /** Scratch vectors at each vertex. */
  trial: Span<Vec3>;
  strides: Span<Vec3>;
  forces: Span<Vec3>;
  impulses: Span<Vec3>;

  /** The caller's mesh, embedded in the cells and never stepped. Null if the caller sees the vertices themselves. */
  skin: Deformable | null;
  points: Records<SkinPoint>;
  /** 1 + the index of the skin point that a vertex is pinned for, or 0. */
  heldFor: Span<i32>;
}

export function elementsOf(body: Deformable): FiniteElements {
  return changetype<FiniteElements>(body.elements);
}

/** Copies the vertex positions to `trial`. */
export function resetTrial(body: Deformable): void {
  const trial = elementsOf(body).trial;
  for (let i = 0; i < body.vertexCount; i++) trial[i] = xyz(body.vertices[i].position);
}

export function isHealing(body: Deformable): bool {
  return body.elements !== null && elementsOf(body).isHealing;
}

export function saveElements(body: Deformable): void {
  const elements = elementsOf(body);
  memory.copy(changetype<usize>(elements) + elements.stateSize, changetype<usize>(elements), elements.stateSize);
}

export function restoreElements(body: Deformable): void {
  const elements = elementsOf(body);
  memory.copy(changetype<usize>(elements), changetype<usize>(elements) + elements.stateSize, elements.stateSize);
}
