import { GARMENT_FILE, garment, type MeshCloth } from '../../scenes/benchmark-cloths.ts';
import { loadPositions, meshFault } from './mesh-files.ts';

/** Why the garment cannot be loaded, if it cannot. */
export const GARMENT_FAULT: string | undefined = meshFault(GARMENT_FILE);

export function loadGarment(): MeshCloth {
  return garment(loadPositions(GARMENT_FILE));
}
