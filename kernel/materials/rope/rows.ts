import { Pool } from '../../core/collections';
import { Matrix } from '../../core/math/matrix';
import { Rotation } from '../../core/math/rotation';
import { Vector } from '../../core/math/vector';

/**
 * A vertex's part of the rope's equation, which is
 * (mass + diagonal + K + the previous edge's K)·shift − Σ K · neighbour's shift = load + the edges' forces.
 * An edge's K is its stiffness plus `coupling`.
 */
@unmanaged
export class RopeRow {
  /** The displacement from the predicted position. */
  @embed shift: Vector;
  /** The columns of the matrix that takes the next vertex's shift to what it adds to this one's. */
  @embed gain: Matrix;
  /** Whether contacts or bending have set the three terms below. Most vertices have none. */
  hasTerms: bool;
  @embed diagonal: Matrix;
  @embed coupling: Matrix;
  @embed load: Vector;
  /**
   * A rope is solved with its bends round bodies taken out. If it has contacts, this turns the vertex's vectors from the
   * world into that frame.
   */
  @embed frame: Rotation;
}

/** Those of the rope being solved, and a spare. */
export const ropeRows = scratch<Pool<RopeRow>>();

/** A vertex's row, for terms to be added to. */
export function termsOf(vertex: i32): RopeRow {
  const row = ropeRows[vertex];
  if (row.hasTerms) return row;
  row.hasTerms = true;
  row.diagonal.setDiagonal(0);
  row.coupling.setDiagonal(0);
  row.load.clear();
  return row;
}
