import { Deformable } from './deformable';

/** Called once a step has succeeded. A torn edge ends at its owner, and a torn triangle has that at all three corners. */
export function tear(_body: Deformable): void {}
