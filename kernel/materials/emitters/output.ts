// What the TypeScript layer reads of an emitter. It goes a page at a time, so that the copy out of the kernel's memory
// finds the page in the L1 cache.

import { Records, Span } from '../../core/collections';
import { allX, allY, allZ, evens, odds, plus, zero } from '../../core/math/simd';
import { WideVector } from '../../core/math/wide';
import { Emitter } from '../../state/emitter';
import { world } from '../../state/world';
import { runStarts } from './obstacles';

export enum Column {
  Positions,
  Velocities,
  Ages,
  Lifetimes,
  Ids,
}

/** Lays out a column for at most a run of particles, from `first`, a multiple of four, up to `end`, and returns the address. */
export function writeColumn(emitter: Emitter, column: i32, first: i32, end: i32): usize {
  const page = changetype<usize>(runStarts);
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
  const quads = changetype<Records<WideVector>>(vectors.data);
  let i = first >> 2;
  let at = page;
  do {
    const x = plus(quads[i].x, allX(origin));
    const y = plus(quads[i].y, allY(origin));
    const z = plus(quads[i].z, allZ(origin));
    // Of the ways to interleave them, this one takes only shuffles that are one instruction everywhere.
    const xy = evens(x, y);
    const zx = evens(z, swapped(x));
    const yz = odds(y, z);
    v128.store(at, evens(xy, zx));
    v128.store(at, evens(yz, swapped(xy)), 16);
    v128.store(at, odds(zx, yz), 32);
    at += 48;
  } while (++i << 2 < end);
  return page;
}

function swapped(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 0, 3, 2);
}
