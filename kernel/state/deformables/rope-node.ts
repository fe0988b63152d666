import { Matrix } from '../../core/math/matrix';
import { Rotation } from '../../core/math/rotation';
import { Factored } from '../../core/math/symmetric';
import { Vector } from '../../core/math/vector';

/** A vertex of a rope, and the edge to the next. Forces are h² times newtons, per unit mass. */
@unmanaged
export class RopeNode extends Factored {
  @embed direction: Vector;
  /** The rate at which the edge's vector changed in the last substep, and a running mean of that of its length. */
  @embed motion: Vector;
  stretchTrend: f64;
  /** The weight of the edge's next direction against its last in the direction of its pull, from ½ to 1. */
  theta: f64;

  @embed moment: Vector;
  /** The transverse force from the bending moments at the edge's two ends. */
  @embed shear: Vector;
  /** The edge's predicted length, or its rest length if that is more. */
  reach: f64;
  /** The tension at the predicted length, and the greatest compressive force. */
  hookean: f64;
  buckling: f64;
  isSlack: bool;
  /** The tension that a unit of lengthening in this substep adds. */
  axial: f64;
  /** The geometric stiffness: tension over length. */
  across: f64;

  /** Of an edge that bends round a body: the angle, or 0, and the rotation that would straighten it. */
  wrapAngle: f64;
  @embed wrapTurn: Rotation;
  /** Its length now, and its vector at the predicted positions once straightened. */
  wrapLength: f64;
  @embed wrapPath: Vector;
  /** The rope is solved with all such bends taken out. This turns the vertex's vectors from the world into that frame. */
  @embed frame: Rotation;
  /** The vertex's contact with the least gap, as its index plus one. */
  nearestContact: i32;

  // The equation is (diagonal + coupling + the previous node's coupling)·shift − Σ coupling · neighbour's shift = load.
  @embed diagonal: Matrix;
  @embed coupling: Matrix;
  @embed load: Vector;
  /** The displacement from the predicted position. */
  @embed shift: Vector;

  /** The normal forces of contacts on the vertex and on the edge in the last substep, and the resulting velocity. */
  vertexPress: f64;
  edgePress: f64;
  @embed lastVelocity: Vector;
}
