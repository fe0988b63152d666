import { MeshPhysicalMaterial } from 'three';
import type { Fluid } from '../liquids/materials.ts';

/** Water, oil and honey. Each stands for the liquids up to a viscosity in Pa·s. */
const LOOKS = [
  { viscosity: 0.01, color: 0x1592d0, sheenColor: 0x9fe8ff, opacity: 0.56 },
  { viscosity: 1, color: 0xb9a814, sheenColor: 0xfff6a0, opacity: 0.75 },
  { viscosity: Infinity, color: 0xc97a04, sheenColor: 0xffd24a, opacity: 0.9 },
];

/**
 * With no environment to mirror, a smooth surface shows its shape only by a few glints. Sheen stands in for the sky,
 * which a liquid reflects most where it is seen at a slant.
 */
export function liquidMaterial({ viscosity }: Fluid): MeshPhysicalMaterial {
  const { color, sheenColor, opacity } = LOOKS.find((look) => viscosity <= look.viscosity) as (typeof LOOKS)[number];
  return new MeshPhysicalMaterial({
    color,
    opacity,
    transparent: true,
    // Or it would hide the glass and the other liquids that are drawn after it.
    depthWrite: false,
    roughness: 0.15,
    sheen: 0.6,
    sheenColor,
    sheenRoughness: 0.35,
  });
}
