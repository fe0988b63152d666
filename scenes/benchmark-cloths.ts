// The cloths that the benchmark times. Nothing here depends on an engine.
import type { Grid } from './quads.ts';
import { topVertices } from './welds.ts';

export interface Fabric {
  /** kg/m² */
  density: number;
  /** N/m */
  stretch: number;
}

/** Options for `world.addCloth`. */
export interface GridCloth {
  grid: Grid;
  material: Fabric;
  pins: number[];
  selfCollision: boolean;
}

/** Options for `world.addCloth`. The mesh is unindexed, as a loader returns it. */
export interface MeshCloth {
  mesh: { positions: Float32Array };
  material: Fabric;
  pins: number[];
  selfCollision: boolean;
}

/** How long each cloth is simulated. */
export const CLOTH_SECONDS: number = 4;

const fabric: Fabric = { density: 0.2, stretch: 5000 };

/** A 2 m square, released horizontally from two adjacent corners. */
export const cloth: GridCloth = {
  grid: { origin: [0, 0, 0], u: [2, 0, 0], v: [0, 0, 2], columns: 64, rows: 64 },
  material: fabric,
  pins: [0, 63],
  selfCollision: false,
};

/** A 1 × 2 m sheet that stands almost upright over a floor at y = 0, and falls in folds on itself. */
export const folds: GridCloth = {
  grid: { origin: [-0.5, 2.05, 0], u: [1, 0, 0], v: [0, -2, 0.05], columns: 32, rows: 64 },
  material: fabric,
  pins: [],
  selfCollision: true,
};

/** A blouse and a skirt made of quads. The file is in the folder that `HOOKEAN_MESHES` names. */
export const GARMENT_FILE: string = 'female_elegantsuit01.obj';
const GARMENT_SCALE: number = 0.1;
/** In metres. It takes in the top of the collar and the back and sides of the waistband. */
const GARMENT_PIN_DEPTH: number = 0.02;

/** The garment hung by the top of each piece, given the positions that three.js's `OBJLoader` reads from the file. */
export function garment(loaded: ArrayLike<number>): MeshCloth {
  const positions = Float32Array.from(loaded, (coordinate) => coordinate * GARMENT_SCALE);
  return {
    mesh: { positions },
    material: fabric,
    pins: topVertices({ positions }, GARMENT_PIN_DEPTH),
    selfCollision: false,
  };
}
