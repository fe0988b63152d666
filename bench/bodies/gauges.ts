import { Quat, Vec3 } from 'hookean';
import type { Arrangement } from '../../scenes/benchmark-bodies.ts';
import { centimetres } from '../harness/format.ts';
import type { Figure, Gauge, Quality, Simulation } from '../harness/types.ts';
import { deepestOverlaps, place } from './overlap.ts';

export const SINK: Figure = { name: 'top sinks', format: centimetres };
const MEAN_OVERLAP: Figure = { name: 'mean overlap', format: centimetres };
const WORST_OVERLAP: Figure = { name: 'worst overlap', format: centimetres };
export const ESCAPED: Figure = { name: 'escaped', format: String };

/** How far below its start the last loose solid ends. */
export function sinkGauge({ loose }: Arrangement): Gauge {
  const top = loose.length - 1;
  return { read: (simulation) => new Map([[SINK, loose[top].position[1] - simulation.positions()[3 * top + 1]]]) };
}

/** At the end: each body's deepest overlap, as a mean and at worst, and how many are not above the floor of the bin. */
export function pileGauge({ fixed, loose }: Arrangement): Gauge {
  const read = (simulation: Simulation): Quality => {
    const positions = Array.from(simulation.positions());
    const rotations = Array.from(simulation.rotations?.() ?? []);
    const bodies = loose.map((solid, i) =>
      place(solid, new Vec3(...positions.slice(3 * i, 3 * i + 3)), new Quat(...rotations.slice(4 * i, 4 * i + 4))),
    );
    const bin = fixed.map((solid) => place(solid, Vec3.from(solid.position), Quat.IDENTITY));
    const overlaps = deepestOverlaps(bodies, bin);
    const [halfWidth] = bin[0].halfExtents;
    const inside = bodies.filter(({ center: { x, y, z } }) => y > 0 && Math.max(Math.abs(x), Math.abs(z)) < halfWidth);
    return new Map([
      [MEAN_OVERLAP, overlaps.reduce((sum, overlap) => sum + overlap) / overlaps.length],
      [WORST_OVERLAP, Math.max(...overlaps)],
      [ESCAPED, bodies.length - inside.length],
    ]);
  };
  return { read };
}
