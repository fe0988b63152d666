import { Deformable } from '../deformables/deformable';

/** The tetrahedra and the skin of a soft body. */
@unmanaged
export class Flesh {
  /** Substeps a second that its material needs. */
  pace: f64;
}

export function saveFlesh(_body: Deformable): void {}

export function restoreFlesh(_body: Deformable): void {}

export function releaseFlesh(_body: Deformable): void {}

/** Has the next substep start from nothing. */
export function calmFlesh(_body: Deformable): void {}

/** In J. */
export function fleshEnergy(_body: Deformable): f64 {
  return 0;
}

/** Adds a substep's elastic impulses to the vertices' velocities. */
export function solveFlesh(_body: Deformable, _h: f64): void {}
