// The soft body that the benchmark times. Nothing here depends on an engine.

/** Options for `world.addSoftBody`. It falls on a floor at y = 0. */
export interface SoftCube {
  box: { size: number; cells: number };
  position: [number, number, number];
  material: { density: number; young: number; poisson: number };
}

export const JELLO_SECONDS: number = 4;

/** A 1 m cube, dropped 0.5 m. */
export const jello: SoftCube = {
  box: { size: 1, cells: 10 },
  position: [0, 1, 0],
  material: { density: 1000, young: 1e5, poisson: 0.4 },
};
