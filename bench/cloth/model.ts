import type { GridCloth, MeshCloth } from '../../scenes/benchmark-cloths.ts';
import { gridPositions, gridQuads, loadedQuads } from '../../scenes/quads.ts';

/** One cloth twice over: as Hookean is given it, and welded for peers that cannot take a loader's output. */
export interface ClothModel {
  options: GridCloth | MeshCloth;
  /** For each welded vertex, its number in `options`. */
  sources: Uint32Array;
  positions: Float32Array;
  quads: Uint32Array;
  pins: number[];
}

/** Copies the chosen vertices of `positions` into `target`, in the order of `sources`. */
export function gather(positions: ArrayLike<number>, sources: Uint32Array, target: Float32Array): Float32Array {
  for (let i = 0; i < sources.length; i++) {
    for (let axis = 0; axis < 3; axis++) target[3 * i + axis] = positions[3 * sources[i] + axis];
  }
  return target;
}

export function clothModel(options: GridCloth | MeshCloth): ClothModel {
  const positions = 'grid' in options ? gridPositions(options.grid) : options.mesh.positions;
  // Quads and pins both name the first copy of a vertex, so welding only has to drop the copies that no quad names.
  const quads = 'grid' in options ? gridQuads(options.grid) : loadedQuads(positions);
  const sources = Uint32Array.from(new Set(quads)).sort();
  const welded = new Uint32Array(positions.length / 3);
  for (const [vertex, source] of sources.entries()) welded[source] = vertex;
  return {
    options,
    sources,
    positions: gather(positions, sources, new Float32Array(3 * sources.length)),
    quads: quads.map((source) => welded[source]),
    pins: options.pins.map((source) => welded[source]),
  };
}
