import { invalid, refusal } from '../input/error.ts';
import type { DeformableRecord } from '../kernel/generated/bindings.ts';
import { nextSide } from '../mesh/edges.ts';
import { area, signedVolume } from '../mesh/measure.ts';
import type { Fabric } from './fabrics.ts';
import type { Surface } from './surface.ts';

/** Pa. */
export const ATMOSPHERE = 101_325;
/** Substeps in the time that a wave of stretch takes to travel a balloon's radius. */
const BREATHING = 4;

/** What a cloth needs to know to hold gas. */
export class Balloon {
  /** m³ at rest; negative if it is wound inside out. */
  readonly signedVolume: number = 0;
  /** Why it cannot hold gas, if so. */
  readonly #fault: string | undefined;
  readonly #atmosphere: number;
  readonly #skinRate: number;

  constructor(surface: Surface, { density, stretch }: Fabric, waveRate: number, atmosphere: number) {
    const { points, triangles } = surface;
    let skin = 0;
    for (let at = 0; at < triangles.length; at += 3) {
      this.signedVolume += signedVolume(points, 0, triangles[at], triangles[at + 1], triangles[at + 2]);
      skin += area(points, triangles[at], triangles[at + 1], triangles[at + 2]);
    }
    const radius = Math.abs((3 * this.signedVolume) / skin);
    this.#fault = faultOf(surface) ?? (radius > 1e-6 * Math.sqrt(skin) ? undefined : 'has no volume');
    this.#atmosphere = atmosphere;
    this.#skinRate = Math.max(waveRate, (BREATHING * Math.sqrt(stretch / density)) / radius);
  }

  requireClosed(name: string): void {
    if (this.#fault) throw refusal(`${name} needs a closed mesh, but it ${this.#fault}`);
  }

  /** The fields that seal gas in at this pressure. */
  inflate(name: string, pressure: number): Omit<Partial<DeformableRecord>, 'surface'> {
    this.requireClosed(name);
    if (pressure <= -this.#atmosphere)
      throw invalid(name, pressure, `it must be more than ${-this.#atmosphere}, a vacuum`);
    return { pressure, hasGas: true, skinRate: this.#skinRate };
  }
}

function faultOf({ points, triangles, vertexOf, edges: { twinOf } }: Surface): string | undefined {
  const open = twinOf.indexOf(-1);
  if (open >= 0) {
    const [from, to] = [triangles[open], triangles[nextSide(open)]];
    const place = points.subarray(3 * from, 3 * from + 3).join(', ');
    return `is open at (${place}): the edge from vertex ${vertexOf.indexOf(from)} to ${vertexOf.indexOf(to)} must have exactly two triangles`;
  }
  // Gas would pass between separate pieces.
  const reached = new Set([0]);
  for (const triangle of reached) {
    for (const twin of twinOf.subarray(3 * triangle, 3 * triangle + 3)) reached.add(Math.floor(twin / 3));
  }
  return 3 * reached.size < triangles.length ? 'is in several pieces; make a cloth of each' : undefined;
}
