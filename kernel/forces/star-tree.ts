// The tree of Barnes and Hut (1986), with boxes that fit their stars and are halved along their longest side. It is built
// anew for each evaluation, so the pulls depend on nothing but where the stars are.

import { List, Pool, Span } from '../core/collections';
import { create, release } from '../core/heap';
import { Vector } from '../core/math/vector';
import { HEAVY_CELL_CAUTION } from '../core/tolerances';
import { Stars } from './stars';

/** A cell with no more stars than this is not split. */
const LEAF_SIZE = 8;

/** A source of gravity: a star, or a distant cell. */
@unmanaged
export class Source {
  @embed position: Vector;
  mass: f64;
  /** For a star, its index among the masses. For a cell, the index of its first star in the tree's order. */
  index: i32;
}

@unmanaged
export class StarCell extends Source {
  /** The index after the cell's last star, and the cell after its subtree. */
  end: i32;
  skip: i32;
  /** The squared distance from the centre of mass within which the cell has to be opened. */
  reach: f64;
}

/** A source or a corner as two vectors of f64: x and y, then z and the mass. */
export function halves<T>(record: T): Span<v128> {
  return changetype<Span<v128>>(record);
}

/** The box that was last measured. */
export const low = scratch<Source>(32);
export const high = scratch<Source>(32);

@unmanaged
export class StarTree {
  points: Pool<Source>;
  /** In depth-first order. */
  cells: Pool<StarCell>;

  static create(): StarTree {
    const tree = create<StarTree>();
    tree.points = create<Pool<Source>>();
    tree.cells = create<Pool<StarCell>>();

    return tree;
  }

  dispose(): void {
    this.points.dispose();
    this.cells.dispose();

    release(this);
  }

  build(stars: Stars): void {
    this.points.resize(stars.count);

    for (let i = 0; i < stars.count; i++) {
      const star = stars.at(i);
      const point = this.points[i];
      point.position.set(star.x, star.y, star.z);
      point.mass = star.mass;
      point.index = i;
    }
    this.cells.count = 0;
    this.split(0, stars.count, stars.theta);
  }

  /** Finds the bounding box of some stars, and gives a cell their total mass and centre of mass. */
  measure(first: i32, end: i32, cell: Source): void {
    const points = this.points;
    // Moments about the first star put the centre of coincident stars exactly on them.
    const baseXY = halves(points[first])[0];
    const baseZ = halves(points[first])[1];
    let lowXY = baseXY;
    let highXY = baseXY;
    let lowZ = baseZ;
    let highZ = baseZ;
    let momentXY = f64x2.splat(0);
    let momentZ = momentXY;
    let mass = momentXY;
    for (let i = first; i < end; i++) {
      const xy = halves(points[i])[0];
      const z = halves(points[i])[1];
      const weight = v128.shuffle<f64>(z, z, 1, 1);
      lowXY = f64x2.min(lowXY, xy);
      highXY = f64x2.max(highXY, xy);
      lowZ = f64x2.min(lowZ, z);
      highZ = f64x2.max(highZ, z);
      momentXY = f64x2.add(momentXY, f64x2.mul(f64x2.sub(xy, baseXY), weight));
      momentZ = f64x2.add(momentZ, f64x2.mul(f64x2.sub(z, baseZ), weight));
      mass = f64x2.add(mass, weight);
    }
    setHalves(low, lowXY, lowZ);
    setHalves(high, highXY, highZ);
    setHalves(cell, f64x2.add(baseXY, f64x2.div(momentXY, mass)), f64x2.add(baseZ, f64x2.div(momentZ, mass)));
    cell.mass = f64x2.extract_lane(mass, 0);
  }

  private split(first: i32, end: i32, theta: f64): void {
    const index = this.cells.count;
    const cell = this.cells.add();
    this.measure(first, end, cell);
    let side: f64 = 0;
    let axis = 0;
    let corner: f64 = 0;
    for (let i = 0; i < 3; i++) {
      const center = coordinate(cell, i);
      const arm = max(center - coordinate(low, i), coordinate(high, i) - center);
      const extent = coordinate(high, i) - coordinate(low, i);
      corner += arm * arm;
      if (extent > side) axis = i;
      side = max(side, extent);
    }
    cell.index = first;
    cell.end = end;
    // A cell's size is the distance from its centre of mass to its furthest corner (Salmon and Warren 1994). However
    // wide the opening angle, nothing nearer than that may treat it as a point.
    const caution = max(HEAVY_CELL_CAUTION * sqrt(sqrt(cell.mass / this.cells[0].mass)), 1);
    cell.reach = corner * max(caution / (theta * theta), 1.01);
    if (end - first > LEAF_SIZE) {
      const divide = coordinate(low, axis) + side / 2;
      let middle = first;
      // Every star is swapped, because a branch here would be mispredicted half the time.
      for (let i = first; i < end; i++) {
        const point = this.points[i];
        const isBefore = coordinate(point, axis) < divide;
        swap(point, this.points[middle]);
        middle += <i32>isBefore;
      }
      if (middle === first || middle === end) middle = (first + end) >> 1;
      this.split(first, middle, theta);
      this.split(middle, end, theta);
    }
    this.cells[index].skip = this.cells.count;
  }

  /**
   * Builds the interaction list for a box: cells that are far enough from all of it, and stars for the rest. The stars
   * of the cell `own`, unless that is −1, come first. `isStrict` halves the opening angle. Without it, a cell that
   * contains the box is also listed if all its stars coincide: they exert no force on each other, though they have
   * energy.
   */
  walk(from: Source, to: Source, own: i32, isStrict: bool): List<Source> {
    const cells = this.cells;
    const list = scratch<List<Source>>();
    list.count = 0;
    list.reserve(this.points.count);
    const sources = changetype<Span<Source>>(list.data);
    const lowXY = halves(from)[0];
    const highXY = halves(to)[0];
    const lowZ = from.position.z;
    const highZ = to.position.z;
    const strictness = isStrict ? 4.0 : 1.0;
    const allowance = isStrict ? 0 : f64.MIN_NORMAL_VALUE;
    let count = 0;
    if (own >= 0) for (let i = cells[own].index; i < cells[own].end; i++) sources[count++] = this.points[i];
    for (let i = 0; i < cells.count; ) {
      const cell = cells[i];
      const xy = halves(cell)[0];
      const gapXY = f64x2.sub(xy, f64x2.max(lowXY, f64x2.min(highXY, xy)));
      const gapZ = cell.position.z - max(lowZ, min(highZ, cell.position.z));
      const squares = f64x2.mul(gapXY, gapXY);
      const square = f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1) + gapZ * gapZ;
      if (i === own) {
        i = cell.skip;
      } else if (square + allowance > strictness * cell.reach) {
        sources[count++] = cell;
        i = cell.skip;
      } else if (cell.skip === ++i) {
        for (let j = cell.index; j < cell.end; j++) sources[count++] = this.points[j];
      }
    }
    list.count = count;
    return list;
  }
}

function coordinate(source: Source, axis: i32): f64 {
  return changetype<Span<f64>>(source)[axis];
}

function setHalves(source: Source, xy: v128, zm: v128): void {
  halves(source).set(0, xy);
  halves(source).set(1, zm);
}

function swap(a: Source, b: Source): void {
  const xy = halves(a)[0];
  const zm = halves(a)[1];
  const index = a.index;
  setHalves(a, halves(b)[0], halves(b)[1]);
  a.index = b.index;
  setHalves(b, xy, zm);
  b.index = index;
}
