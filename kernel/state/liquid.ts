// A liquid's places are in cells from its `origin`, so that the cells' centres have whole coordinates. Its velocities are in m/s.

import { List, Pool, Span } from '../core/collections';
import { minus, splat, Vec3, Wide, xyz } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { space } from '../core/plane';
import { KeyTable } from '../core/table';
import { Collider } from './collider';
import { FaceValues } from './face-values';

/** One of the particles that carry a liquid. There are two to a cell along each axis. */
@unmanaged
export class Marker {
  position: Vec3;
  /** The spare lane holds its cell's pressure in the last substep, over the density, in m²/s². */
  velocity: Vec3;
}

/** A cell of the staggered grid. Only those with markers, and their neighbours, exist. */
@unmanaged
export class Cell {
  /** See `next`. */
  lowNeighbors: v128;
  highNeighbors: v128;
  center: Vec3;
  /** Its run of the sorted markers. */
  first: i32;
  count: i32;
  /** As a share of the liquid's own. */
  density: f32;
  /** How far its centre is under the surface, in cells. */
  level: f32;
  /** One over its volume in cells, which walls make more or less than 1. */
  inverseVolume: f32;
  /** The address of its row of the linear system. */
  row: usize;
  /** Whether it has a pressure to solve for; and whether it or a neighbour has, so that it is not spray. */
  isWet: bool;
  isBorne: bool;
  /** Of a wet cell, whether a side that no wall blocks has a dry one behind it. */
  meetsAir: bool;
  /** Whether a solid reaches into it, and whether one holds its centre. */
  isCut: bool;
  isSolid: bool;
  /** Whether its spray has struck something that cannot move. */
  isStopped: bool;
  /** How often its spray has struck something that can move. */
  struck: u16;
  /** From its centre to the nearest solid, in cells, if it `isCut`. */
  clearance: f32;
  /** The markers' mean velocity and pressure. */
  mean: v128;
  /** The markers' tent weights at each face, and their weighted velocities across it. */
  @embed weights: FaceValues;
  @embed sums: FaceValues;

  // While markers are being summed, the rest holds `tents`.
  /** The velocity that forces add in this substep. */
  kick: Vec3;
  /** The velocity across each face after that, and what pressure and viscosity then add. */
  @embed flow: FaceValues;
  @embed change: FaceValues;
  /** The displacement across each face that evens out the density. */
  @embed shift: FaceValues;
  /** One over the distance to the next pressure: 1 towards a wet cell, more towards the surface, and 0 at a wall. */
  @embed conductance: FaceValues;

  /** By side: the neighbour, the cell itself where a wall is between them, or `air` where there is none. */
  get next(): Span<Cell> {
    return changetype<Span<Cell>>(this);
  }

  /** Once the markers have moved, in the room of `weights`: the box of their paths. */
  get swept(): FaceValues {
    return this.weights;
  }

  /** And in that of `sums`: the velocity that its spray has lost to a thing, and where. `row` is then that obstacle. */
  get impact(): FaceValues {
    return this.sums;
  }

  /** The markers' tent weights at the centres of this cell and those around it: x in the lanes, then y, then z. */
  get tents(): Span<Wide> {
    return changetype<Span<Wide>>(changetype<usize>(this) + offsetof<Cell>('kick'));
  }
}

/** Where a solid or the bounds cut the line from a cell's centre to the next one's. */
@unmanaged
export class Wall {
  /** From a body's centre to the face, in m; or the barycentric weights in a deformable's triangle. */
  place: Vec3;
  /** Of the true surface, if its `alignment` is between 0 and 1. */
  normal: Vec3;
  cell: Cell;
  side: i32;
  /** From the centre, in cells. */
  distance: f32;
  /** The square of its normal's component along the line. */
  alignment: f32;
  /** `null` for the bounds. */
  thing: Collider | null;
  triangle: i32;
}

/** A nozzle. */
@shared
@unmanaged
export class LiquidSource {
  @embed position: Vector;
  @embed velocity: Vector;
  radius: f64;
  /** How many places on it have been tried for a marker, with the fraction of the next. */
  tried: f64;
  savedTried: f64;
}

@shared
@unmanaged
export class Liquid extends Collider {
  /** The centre of the first cell, and the size of the bounds in cells. */
  @embed origin: Vector;
  @embed extent: Vector;
  cellSize: f64;
  density: f64;
  /** In Pa·s. */
  viscosity: f64;
  /** A bit for each side of the bounds that drains. */
  openSides: i32;
  /** The most markers. */
  capacity: i32;
  /** Whether its markers have no pressures yet. */
  isFresh: bool;
  /** Whether the cells and the walls are those of the markers as they are now. */
  isSurveyed: bool;
  /** The hash of the obstacles then. */
  surveyedAmong: u64;
  /** Counts the surveys, so that a sleeper keeps its mesh. */
  surveyCount: i32;
  /** Whether the step under way has `saved` its markers. */
  isSaved: bool;
  /** Whether it has kept still for long enough to sleep. */
  isStill: bool;
  /** The greatest acceleration that forces gave in the last substep, in m/s². */
  pull: f32;
  /** The seconds from the step's start to the start and the end of the substep under way, and how many more it may take. */
  from: f64;
  to: f64;
  substepsLeft: f64;
  /** Fading maxima of its root mean square speed, in m/s: over about a wave's period, and over a minute or so. */
  recentSpeed: f32;
  peakSpeed: f32;
  /** The rate in 1/s at which it is being brought to rest. */
  settling: f32;
  /** Whether nothing holds it in this substep but things that are free to move, and the momentum that it should then gain. */
  isFree: bool;
  momentum: Vec3;
  /** The markers' box in the world. */
  low: Vec3;
  high: Vec3;
  /** The cells at its corners, and what each coordinate of a cell is worth in its key. */
  least: Vec3;
  most: Vec3;
  strides: v128;
  markers: Pool<Marker>;
  saved: Pool<Marker>;
  /** In order of cell. */
  sorted: Pool<Marker>;
  sources: List<LiquidSource>;
  cells: Pool<Cell>;
  table: KeyTable;
  walls: Pool<Wall>;
  /** This record as the step found it. */
  savedRecord: Liquid;

  get spacing(): f32 {
    return <f32>this.cellSize;
  }

  /** In kg. */
  get cellMass(): f64 {
    return this.density * this.cellSize * this.cellSize * (space.isPlanar ? 1 : this.cellSize);
  }

  get markerMass(): f64 {
    return this.cellMass / (space.isPlanar ? 4 : 8);
  }

  /** The upper corner of the bounds. The lower one is at −½. */
  get limit(): Vec3 {
    return xyz(minus(this.extent.narrow(), splat(0.5)));
  }

  get lastCell(): Vec3 {
    return xyz(minus(f32x4.nearest(this.extent.narrow()), splat(1)));
  }

  toWorld(place: Vec3, out: Vector): Vector {
    return out.widen(place).scale(this.cellSize).add(this.origin);
  }

  fromWorld(point: Vector): Vec3 {
    return Vector.scratch()
      .setDifference(point, this.origin)
      .scale(1 / this.cellSize)
      .narrow();
  }
}
