import { Records, Span } from '../../core/collections';
import {
  allX,
  allY,
  allZ,
  cross,
  dot,
  minus,
  plus,
  plusTimes,
  sumOfLanes,
  times,
  Vec3,
  zero,
} from '../../core/math/simd';
import { space } from '../../core/plane';

/**
 * One of a hexahedron's seven modes: a sum of its corners with alternating signs. Bits 0, 1 and 2 of the mode's number
 * say along which axes the sign alternates.
 */
@unmanaged
export class Mode {
  /** The deformation gradient is the sum over the modes of each mode's outer product with its `gradient`. */
  gradient: Vec3;
  /** The mode's value at rest, with its hourglass stiffness in the spare lane. */
  rest: Vec3;
}

@unmanaged
export class Cell {
  /** Vertex indices. A corner's number has 1 for the far side along x, 2 for y and 4 for z. */
  lowerCorners: v128;
  upperCorners: v128;
  /** At rest, in m³. */
  volume: f32;
  /** The volume times the shear modulus, per unit mass. */
  rigidity: f32;
  /** Indexed from 1 to 7. */
  modes: Records<Mode>;

  get corners(): Span<i32> {
    return changetype<Span<i32>>(this);
  }
}

/** How far a cell has flowed. All zero is the shape that it was made with. */
@unmanaged
export class PlasticStrain {
  /** The columns of Fp⁻¹ − I, where the deformation gradient is Fe·Fp and det Fp = 1. */
  x: Vec3;
  y: Vec3;
  z: Vec3;
  /** What has been added to the rest values of the hourglass modes 3, 5, 6 and 7. */
  mode3: Vec3;
  mode5: Vec3;
  mode6: Vec3;
  mode7: Vec3;

  get hourglass(): Span<Vec3> {
    return changetype<Span<Vec3>>(changetype<usize>(this) + offsetof<PlasticStrain>('mode3'));
  }
}

/** The modes of the cell last measured, and the columns of its deformation gradient. */
export const sums = scratch<Span<Vec3>>(8 * 16);

export const columns = scratch<Span<Vec3>>(3 * 16);

/** The Walsh–Hadamard transform. It takes corners to modes, and the forces on modes to those on corners. @inline */
export function alternate(a: Vec3, b: Vec3, c: Vec3, d: Vec3, e: Vec3, f: Vec3, g: Vec3, h: Vec3): void {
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
  // Relative to one corner, the rounding error scales with the cell's size and not its position.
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
  // A 2D cell has each corner twice, and is in plane strain.
  columns[2] = space.isPlanar ? f32x4(0, 0, 1, 0) : z;
}

/** det F of the cell last measured: its volume over its rest volume, negative while it is inverted. */
export function volumeRatio(): f32 {
  return dot(columns[0], cross(columns[1], columns[2]));
}

@unmanaged
export class SkinPoint {
  lowerWeights: v128;
  upperWeights: v128;
  /** While the point is pinned, it keeps this offset from the vertex that is pinned for it. */
  offset: Vec3;
  cell: Cell;
  /** 1 + that vertex's index, or 0. */
  holder: i32;

  get weights(): Span<f32> {
    return changetype<Span<f32>>(this);
  }
}

/** A connected component of a soft body's cells and vertices. */
@unmanaged
export class Piece {
  /** While the piece is tangled (inverted), the columns of the rotation that its cells are pulled towards. */
  x: Vec3;
  y: Vec3;
  z: Vec3;
  start: i32;
  end: i32;
  firstCell: i32;
  cellCount: i32;
  /** The vertices' mean acceleration from internal forces, over about the last second, in m/s². At rest it is 2·g. */
  internalLoad: f32;
  isTangled: bool;
  /** Seconds left of recovery from being crushed, during which the speed of deformation is limited. */
  recoveryTime: f32;
  /** That speed limit. It grows while a load keeps the vertices from moving, so that the piece can lift the load. */
  speedLimit: f32;
}

/** The squared Frobenius norm of a matrix with these columns. */
export function squares(x: Vec3, y: Vec3, z: Vec3): f32 {
  return sumOfLanes(plusTimes(plusTimes(times(x, x), y, y), z, z));
}
