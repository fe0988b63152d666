import { finite, LARGEST } from '../input/options.ts';
import { readVec3, type Vec3 } from '../math/vec3.ts';

/** The rule for a vector that goes into the kernel. */
export function vector(name: string, value: unknown): Vec3 {
  const checked = readVec3(name, value);
  const { x, y, z } = checked;
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > LARGEST) for (const part of [x, y, z]) finite(name, part);
  return checked;
}
