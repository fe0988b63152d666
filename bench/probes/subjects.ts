// The benchmark's scenes, at any number of times their size. Copies that stand apart have exactly as many contacts and
// substeps as the original, which a larger heap or a finer cloth would not.
import { World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { arrange } from '../../scenes/arrange.ts';
import {
  type Arrangement,
  pileInBin,
  planarPyramid,
  pyramidOfBoxes,
  type Solid,
} from '../../scenes/benchmark-bodies.ts';
import { cloth, folds } from '../../scenes/benchmark-cloths.ts';
import { discGalaxy, fountainOf } from '../../scenes/benchmark-particles.ts';
import { jello } from '../../scenes/benchmark-solids.ts';
import { addFountain, galaxyWorld } from '../../scenes/swarms.ts';
import { loadGarment } from '../cloth/garment.ts';
import { addDamBreak } from '../engines/hookean/liquids.ts';
import { withFloor } from '../engines/hookean/world.ts';
import { spatialDamBreak } from '../liquids/dam-break.ts';

/** m. Wider than any scene's ground. */
const SPACING: number = 150;
const SETTLING_STEPS: number = 30;

function withCopies<W extends Pick<World, 'step'>>(world: W, count: number, add: (world: W, x: number) => void): W {
  for (let i = 0; i < count; i++) add(world, i * SPACING);
  for (let i = 0; i < SETTLING_STEPS; i++) world.step();
  return world;
}

function bodies(arrangement: Arrangement, count: number): World {
  return withCopies(new World({ sleep: false }), count, (world, shift) => {
    const move = ({ shape, position: [x, y, z] }: Solid): Solid => ({ shape, position: [x + shift, y, z] });
    arrange(world, { ...arrangement, fixed: arrangement.fixed.map(move), loose: arrangement.loose.map(move) });
  });
}

function planarPyramids(count: number): PlanarWorld {
  const { fixed, loose } = planarPyramid();
  return withCopies(new PlanarWorld({ sleep: false }), count, (world, shift) => {
    for (const [i, { shape, position }] of [...fixed, ...loose].entries()) {
      world.addBody({
        type: i < fixed.length ? 'static' : 'dynamic',
        shape: { type: 'box', size: shape.size.slice(0, 2) },
        position: [position[0] + shift, position[1]],
      });
    }
  });
}

function cloths(count: number): World {
  return withCopies(new World({ sleep: false }), count, (world, x) => {
    world.addCloth({ ...cloth, grid: { ...cloth.grid, origin: [x, 0, 0] } });
  });
}

function garments(count: number): World {
  const garment = loadGarment();
  return withCopies(new World({ sleep: false }), count, (world, x) => {
    const positions = Array.from(garment.mesh.positions, (coordinate, i) => (i % 3 ? coordinate : coordinate + x));
    world.addCloth({ ...garment, mesh: { positions } });
  });
}

function foldingCloths(count: number): World {
  const [, height] = folds.grid.origin;
  return withCopies(withFloor(), count, (world, x) => {
    world.addCloth({ ...folds, grid: { ...folds.grid, origin: [x, height, 0] } });
  });
}

function jellos(count: number): World {
  return withCopies(withFloor(), count, (world, x) => {
    world.addSoftBody({ ...jello, position: [x, jello.position[1], 0] });
  });
}

/** One liquid, in a tank that is `count` times as wide. */
function liquid(count: number): World {
  const { tank, column, boxes, spacing } = spatialDamBreak();
  const widened = ([x, y, z]: number[]): number[] => [x, y, count * z];
  const rows = Array.from({ length: count }, (_, i) => boxes.map(([x, y, z]) => [x, y, z + i * tank[2]]));
  const model = { tank: widened(tank), column: widened(column), boxes: rows.flat(), spacing };
  return withCopies(new World({ sleep: false }), 1, (world) => addDamBreak(world, model));
}

function sparks(count: number): World {
  const world = new World();
  addFountain(world, fountainOf(200_000 * count));
  return world;
}

function galaxy(count: number): World {
  const world = galaxyWorld(discGalaxy(10_000 * count));
  world.step();
  return world;
}

export const SUBJECTS = {
  cloths,
  garments,
  foldingCloths,
  jellos,
  pyramids: (count: number): World => bodies(pyramidOfBoxes(), count),
  piles: (count: number): World => bodies(pileInBin(), count),
  planarPyramids,
  liquid,
  sparks,
  galaxy,
};

export type Subject = keyof typeof SUBJECTS;
