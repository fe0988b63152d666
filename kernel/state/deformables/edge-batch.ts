import { Span } from '../../core/collections';
import { Wide } from '../../core/math/simd';
import { Vertex } from './vertex';

/**
 * Four threads (chains of edges) run side by side in a bundle, one to a SIMD lane. A batch holds one vertex of each,
 * and the edge to the next batch. An edge with no stiffness separates consecutive threads in a lane.
 */
@unmanaged
export class EdgeBatch {
  a: Vertex;
  b: Vertex;
  c: Vertex;
  d: Vertex;
  rest: Wide;

  /** This thread's part of the vertex's warm start. */
  startX: Wide;
  startY: Wide;
  startZ: Wide;

  // For the present substep h, in units of mass. A tear clears everything from here to `bend`.
  /** h²·k */
  axial: Wide;
  /** h² times the bending moment per radian at the vertex. */
  flex: Wide;
  /** An isotropic stiffness between the edge's ends, added to the matrix only, which makes explicit bending stable. */
  stabilizer: Wide;
  /** h² times the tension that the last substep found. */
  pull: Wide;
  /** The length of the difference between the unit tangents at the vertex, at rest. */
  curvature: Wide;

  // The material, per unit mass.
  stiffness: Wide;
  bend: Wide;
  /** The most that `axial` may be. */
  stiffest: Wide;

  /** Above 0 while the batch is in the strain limit's active set. */
  watch: i32;
  /** Only in a bundle's first batch: the number of batches in the bundle, and whether any is curved at rest. */
  height: i32;
  /** There too: the batch after the last of its colour. Bundles of one colour share no vertex. */
  colorEnd: i32;
  isCurved: bool;
}

export function vertexAt(batch: EdgeBatch, lane: i32): Vertex {
  return changetype<Span<Vertex>>(batch)[lane];
}

/** What a thread's forward elimination stores at each batch for the back substitution. */
@unmanaged
export class Elimination {
  mass: Wide;
  // The edge: its unit direction and length.
  nx: Wide;
  ny: Wide;
  nz: Wide;
  length: Wide;
  // The bending moment at the vertex.
  mx: Wide;
  my: Wide;
  mz: Wide;
  // With the diagonal block factored as L·P·Lᵀ: L below its diagonal, P⁻¹·L⁻¹·K by rows, and P⁻¹·L⁻¹·b.
  lyx: Wide;
  lzx: Wide;
  lzy: Wide;
  xx: Wide;
  xy: Wide;
  xz: Wide;
  yx: Wide;
  yy: Wide;
  yz: Wide;
  zx: Wide;
  zy: Wide;
  zz: Wide;
  bx: Wide;
  by: Wide;
  bz: Wide;
}
