import type { TriangleMesh } from './mesh.ts';

const AROUND = 84;
const RINGS = 30;
const FLUTES = 12;

/** A flared skirt, 0.8 m long, whose flutes deepen towards the hem. */
export function skirt(): TriangleMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let ring = 0; ring < RINGS; ring++) {
    const down = ring / (RINGS - 1);
    for (let column = 0; column < AROUND; column++) {
      const angle = (2 * Math.PI * column) / AROUND;
      const radius = (0.13 + 0.22 * down ** 0.75) * (1 + 0.12 * down * Math.cos(FLUTES * angle));
      positions.push(radius * Math.cos(angle), -0.8 * down, 0.85 * radius * Math.sin(angle));
      if (ring === RINGS - 1) continue;
      const here = ring * AROUND + column;
      const next = ring * AROUND + ((column + 1) % AROUND);
      indices.push(here, next, next + AROUND, here, next + AROUND, here + AROUND);
    }
  }
  return { positions, indices };
}
