// A cell has eight corners, and its tetrahedra share one strain: their mean. On their own they would lock, both in bending
// and as Poisson's ratio nears ½. What the mean misses is the hourglass modes (Flanagan and Belytschko 1981), which are
// given the stiffness of bending. The material is the stable neo-Hookean one of Smith, de Goes and Kim (2018), which
// has a force for flat and inverted cells too.

import {
  allW,
  allX,
  allY,
  allZ,
  cross,
  dot,
  minus,
  minusTimes,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  sumOfLanes,
  times,
  transform,
  Vec3,
  zero,
} from '../math/simd';
import { Records, Span } from '../memory/collections';
import { world } from '../world';
import { Flesh } from './flesh';
import { Piece, survey } from './piece';

/** The pressure rises by this many μ, times the cube of the share of volume lost. Without it, foam caves in. */
export const COMPACTION: f32 = 12;
/** A cell is crushed below this ratio of its volume to the root of its squared faces, which is √⅓ at rest. */
const CRUSHED: f32 = 0.3;
/** Below this it is flat, or inside out. */
const FLAT: f32 = 0.03;

/** One of the seven sums of the corners with alternating signs. Bits 0, 1 and 2 of its number say along which axes. */
@unmanaged
export class Mode {
  /** The deformation gradient is the sum over the modes of their outer products with these. */
  gradient: Vec3;
  /** Its value at rest, with its hourglass stiffness in the spare lane. */
  rest: Vec3;
}

@unmanaged
export class Cell {
  /** Vertex numbers, at 1 along x, 2 along y and 4 along z from the first. */
  lowerCorners: v128;
  upperCorners: v128;
  /** At rest, in m³. */
  volume: f32;
  /** That times the shear modulus, per unit mass. */
  rigidity: f32;
  /** From 1 to 7. */
  modes: Records<Mode>;

  get corners(): Span<i32> {
    return changetype<Span<i32>>(this);
  }
}

/** The modes of the cell in hand, and the columns of its deformation gradient. */
export const sums = changetype<Span<Vec3>>(memory.data(8 * 16, 16));
export const columns = changetype<Span<Vec3>>(memory.data(3 * 16, 16));

/** The Walsh–Hadamard transform. It takes corners to modes, and the forces on modes to those on corners. @inline */
function alternate(a: Vec3, b: Vec3, c: Vec3, d: Vec3, e: Vec3, f: Vec3, g: Vec3, h: Vec3): void {
  pairUp(0, plus(a, b), plus(c, d), plus(e, f), plus(g, h));
  pairUp(1, minus(a, b), minus(c, d), minus(e, f), minus(g, h));
}

/** @inline */
function pairUp(first: i32, a: Vec3, b: Vec3, c: Vec3, d: Vec3): void {
  sums[first] = plus(plus(a, b), plus(c, d));
  sums[first + 2] = plus(minus(a, b), minus(c, d));
  sums[first + 4] = minus(plus(a, b), plus(c, d));
  sums[first + 6] = minus(minus(a, b), minus(c, d));
}

/** Fills `sums` and `columns`. */
export function measureCell(cell: Cell, points: Span<Vec3>): void {
  const at = cell.corners;
  const first = points[at[0]];
  // Taken from one corner, the sums round no worse than the cell's own size does.
  alternate(
    zero(),
    minus(points[at[1]], first),
    minus(points[at[2]], first),
    minus(points[at[3]], first),
    minus(points[at[4]], first),
    minus(points[at[5]], first),
    minus(points[at[6]], first),
    minus(points[at[7]], first),
  );
  let x = zero();
  let y = zero();
  let z = zero();
  for (let k = 1; k < 8; k++) {
    const gradient = cell.modes[k].gradient;
    x = plusTimes(x, sums[k], allX(gradient));
    y = plusTimes(y, sums[k], allY(gradient));
    z = plusTimes(z, sums[k], allZ(gradient));
  }
  columns[0] = x;
  columns[1] = y;
  // A cell in the plane has each corner twice, and keeps its depth.
  columns[2] = world.isPlanar ? f32x4(0, 0, 1, 0) : z;
}

/** The volume of the cell in hand over that at rest; negative while it is inside out. */
export function volumeRatio(): f32 {
  return dot(columns[0], cross(columns[1], columns[2]));
}

function squares(x: Vec3, y: Vec3, z: Vec3): f32 {
  return sumOfLanes(plusTimes(plusTimes(times(x, x), y, y), z, z));
}

/** Adds to `flesh.forces` the cell's forces with the vertices at `flesh.trial`. */
export function pushCorners(flesh: Flesh, piece: Piece, cell: Cell): void {
  measureCell(cell, flesh.trial);
  const x = columns[0];
  const y = columns[1];
  const z = columns[2];
  const faceX = cross(y, z);
  const faceY = cross(z, x);
  const faceZ = cross(x, y);
  const volume = dot(x, faceX);
  const faces = squares(faceX, faceY, faceZ);
  const thickness = volume / sqrt<f32>(faces + 1e-3);
  survey.crushed += <f32>(thickness < CRUSHED);
  survey.flat += <f32>(thickness < FLAT);
  survey.thinness += 1 - min<f32>(max<f32>(thickness * 1.73, 0), 1);
  survey.x = plus(survey.x, x);
  survey.y = plus(survey.y, y);
  survey.z = plus(survey.z, z);

  // The first Piola–Kirchhoff stress, times the volume.
  let stressX = minus(x, piece.x);
  let stressY = minus(y, piece.y);
  let stressZ = minus(z, piece.z);
  let rigidity = cell.rigidity;
  if (piece.isTangled) {
    // Any firmer, and becoming tangled under a load would give it energy.
    rigidity *= flesh.bulk + 1;
  } else {
    const lost = max<f32>(1 - volume, 0);
    const compaction = COMPACTION * lost * lost;
    let tension = flesh.bulk * (volume - 1) - 1 - compaction * lost;
    const stiffness = (flesh.bulk + compaction * 3) * faces + abs(tension) * sqrt(squares(x, y, z) * 1.33);
    survey.stiffest = max(survey.stiffest, stiffness);
    // A stiffer pressure would outrun the substep.
    tension *= min<f32>((flesh.ceiling * flesh.haste) / stiffness, 1);
    stressX = plusScaled(x, faceX, tension);
    stressY = plusScaled(y, faceY, tension);
    stressZ = plusScaled(z, faceZ, tension);
  }
  stressX = scaled(stressX, rigidity);
  stressY = scaled(stressY, rigidity);
  stressZ = scaled(stressZ, rigidity);
  sums[1] = zero();
  sums[2] = zero();
  sums[4] = zero();
  for (let k = 3; k < 8; k += k === 3 ? 2 : 1) {
    const rest = cell.modes[k].rest;
    const force = times(minus(sums[k], transform(x, y, z, rest)), allW(rest));
    sums[k] = force;
    stressX = minusTimes(stressX, force, allX(rest));
    stressY = minusTimes(stressY, force, allY(rest));
    stressZ = minusTimes(stressZ, force, allZ(rest));
  }
  for (let k = 1; k < 8; k++) sums[k] = plus(sums[k], transform(stressX, stressY, stressZ, cell.modes[k].gradient));
  alternate(zero(), sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]);
  const forces = flesh.forces;
  for (let i = 0; i < 8; i++) forces[cell.corners[i]] = minus(forces[cell.corners[i]], sums[i]);
}
