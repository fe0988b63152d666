import type { Vec3 } from '../math/vec3.ts';
import type { Path } from '../mesh/paths.ts';
import type { Rows } from './rows.ts';

/** A rope or cloth as the kernel needs it: masses, and the elements between them with their stiffnesses. */
export interface Structure {
  /** x, y, z of each vertex. */
  points: Float64Array;
  /** kg. */
  masses: Float64Array;
  /** N/m, for each yarn: an edge that resists stretch. */
  stiffnesses: ArrayLike<number>;
  /** Bending stiffness times the width of cloth that each stands for, in N·m². */
  rigidities: ArrayLike<number>;
  /** The length of every one of them; 0 where each has the length that it is laid out with. */
  restLength: number;
  /** Paths of yarns that bend as one. */
  threads: Path[];
  /** Four-sided cells, by their corners in order, and the joules that a unit of shear squared and halved costs each. */
  cells: Elements;
  /** The three sides of each triangle that bends, by their ends, its tip and the tip beyond, and their N·m a radian. */
  hinges: Elements;
  /** The vertices that they act on. */
  rows?: Rows;
  /** Every edge, with the lower vertex first, sorted. */
  edges: ArrayLike<number>;
  /** With the lowest vertex first, sorted. */
  triangles: ArrayLike<number>;
  /** The vertex for each of the caller's, or −1. */
  vertexOf: Int32Array;
  /** The longest side of the bounds, or a rope's length. */
  size: number;
  /** Cells a second that the faster of the waves of shear and of bending crosses. */
  waveRate: number;
  /** See `zigzagOf`. */
  zigzag?: number;
  /** Whether some yarns run across `edges` and not along them. */
  isFlipped?: boolean;
}

/** Four vertices and one stiffness to an element. */
export interface Elements {
  vertices: number[];
  stiffnesses: number[];
}

/** How a body starts to move. It turns about its centre of mass. */
export interface Launch {
  velocity?: Vec3;
  angularVelocity?: Vec3;
}
