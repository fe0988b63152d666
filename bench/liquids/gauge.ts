import { percent } from '../harness/format.ts';
import { median } from '../harness/statistics.ts';
import type { Figure, Gauge, Limit, Quality } from '../harness/types.ts';
import type { Flow } from './dam-break.ts';

const PARTICLES: Figure = { name: 'particles', format: String };
const LEAKED: Figure = { name: 'leaked', format: String };
const VOLUME_ERROR: Figure = { name: 'volume error', format: percent };

const TOP_SPEED: Figure = { name: 'top speed', format: (speed) => `${speed.toFixed(0)} m/s` };

export const FLOW_RULE: Limit[] = [
  { figure: VOLUME_ERROR, most: 0.05 },
  { figure: LEAKED, most: 0 },
  // Ten times that of a fall from the column's top. Jets are fast, but only an explosion is faster.
  { figure: TOP_SPEED, most: 44 },
];

/** The side of the bins in which particles are counted, in their first spacings. */
const BIN: number = 8;

/**
 * The water still sloshes at the end, so its level says little. Its volume is found from how closely it is packed: the
 * median count of the bins that have water above them.
 */
function readEnd(flow: Flow): Quality {
  const { tank, spacing } = flow.model;
  const coordinates = Array.from(flow.positions());
  const points = Array.from({ length: coordinates.length / tank.length }, (_, i) =>
    coordinates.slice(i * tank.length, (i + 1) * tank.length),
  );
  const inside = points.filter((point) => point.every((x, axis) => x > -spacing && x < tank[axis] + spacing));
  const keyOf = ([x, y, z = 0]: number[]): number => x + 1e3 * z + 1e6 * y;
  const bins = new Map<number, number>();
  for (const point of inside) {
    const key = keyOf(point.map((x) => Math.floor(x / (BIN * spacing))));
    bins.set(key, (bins.get(key) ?? 0) + 1);
  }
  const full = BIN ** tank.length;
  const covered = [...bins].filter(([key]) => (bins.get(key + keyOf([0, 1])) ?? 0) > full / 4);
  return new Map([
    [PARTICLES, points.length],
    [VOLUME_ERROR, Math.abs(full / median(covered.map(([, count]) => count)) - 1)],
    [LEAKED, points.length - inside.length],
  ]);
}

export function flowGauge(): Gauge<Flow> {
  let top = 0;
  return {
    sample(flow): void {
      const velocities = flow.velocities();
      const width = flow.model.tank.length;
      for (let i = 0; i < velocities.length; i += width) {
        const z = width === 3 ? velocities[i + 2] : 0;
        top = Math.max(top, velocities[i] ** 2 + velocities[i + 1] ** 2 + z ** 2);
      }
    },
    read: (flow) => new Map([...readEnd(flow), [TOP_SPEED, Math.sqrt(top)]]),
  };
}
