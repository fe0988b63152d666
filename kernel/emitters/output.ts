// What the TypeScript layer reads of an emitter. It goes a page at a time, so that the copy out of the kernel's memory
// finds the page in the processor's nearest cache.
import { allX, allY, allZ, plus, zero } from '../math/simd';
import { Span } from '../memory/collections';
import { world } from '../world';
import { Emitter } from './emitter';

export enum Column {
  Positions,
  Velocities,
  Ages,
  Lifetimes,
  Ids,
}

/** `src/emitters/column.ts` asks for no more particles at a time. */
const PAGE_SIZE = 512;
const page = memory.data(PAGE_SIZE * 12, 16);

/** Lays out a column for the particles from `first`, a multiple of four, up to `end`, and returns the address. */
export function writeColumn(emitter: Emitter, column: i32, first: i32, end: i32): usize {
  const swarm = emitter.swarm;
  if (column >= Column.Ages) {
    for (let i = first; i < end; i++) {
      const life = swarm.lives[i];
      const value = column === Column.Ages ? <f32>max(world.time - life.born, 0) : life.lifetime;
      changetype<Span<u32>>(page).set(i - first, column === Column.Ids ? life.id : reinterpret<u32>(value));
    }
    return page;
  }
  const vectors = column === Column.Positions ? swarm.positions : swarm.velocities;
  const origin = column === Column.Positions ? swarm.origin.narrow() : zero();
  for (let i = first >> 2, at = page; i << 2 < end; i++, at += 48) {
    const x = plus(vectors[i].x, allX(origin));
    const y = plus(vectors[i].y, allY(origin));
    const z = plus(vectors[i].z, allZ(origin));
    const xy = v128.shuffle<f32>(x, y, 0, 4, 2, 6);
    const yz = v128.shuffle<f32>(y, z, 1, 5, 3, 7);
    const zx = v128.shuffle<f32>(z, v128.shuffle<f32>(x, x, 1, 0, 3, 2), 0, 4, 2, 6);
    v128.store(at, v128.shuffle<f64>(xy, zx, 0, 2));
    v128.store(at, v128.shuffle<f64>(yz, xy, 0, 3), 16);
    v128.store(at, v128.shuffle<f64>(zx, yz, 1, 3), 32);
  }
  return page;
}
