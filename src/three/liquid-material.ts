import { MeshPhysicalMaterial } from 'three';
import type { Fluid } from '../liquids/materials.ts';

/** Water, oil and honey. Each stands for the liquids up to a viscosity in Pa·s. */
const LOOKS = [
  { viscosity: 0.01, color: 0x1c86d6, opacity: 0.62 },
  { viscosity: 1, color: 0xb9a814, opacity: 0.75 },
  { viscosity: Infinity, color: 0xd97a06, opacity: 0.9 },
];

/**
 * With no environment to mirror, a smooth surface shows its shape only by a few glints. Sheen stands in for the sky,
 * which a liquid reflects most where it is seen at a slant.
 */
export function liquidMaterial({ viscosity }: Fluid): MeshPhysicalMaterial {
  const { color, opacity } = LOOKS.find((look) => viscosity <= look.viscosity) as (typeof LOOKS)[number];
  return new MeshPhysicalMaterial({
    color,
    opacity,
    transparent: true,
    // Or it would hide the glass and the other liquids that are drawn after it.
    depthWrite: false,
    roughness: 0.15,
    sheen: 0.6,
    sheenColor: 0xffffff,
    sheenRoughness: 0.35,
  });
}
