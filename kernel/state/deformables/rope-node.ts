import { Rotation } from '../../core/math/rotation';
import { Vector } from '../../core/math/vector';

/** A vertex of a rope, and the edge to the next. Forces are h² times newtons, per unit mass. */
@unmanaged
export class RopeNode {
  @embed direction: Vector;
  /** The rate at which the edge's vector changed in the last substep, and a running mean of that of its length. */
  @embed motion: Vector;
  stretchTrend: f64;
  /** The weight of the edge's next direction against its last in the direction of its pull, from ½ to 1. */
  theta: f64;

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

  /** The vertex's contact with the least gap, as its index plus one. */
  nearestContact: i32;

  /** The normal forces of contacts on the vertex and on the edge in the last substep, and the resulting velocity. */
  vertexPress: f64;
  edgePress: f64;
  @embed lastVelocity: Vector;
  /** At an attached vertex, a running mean of the acceleration that its holder gets after the rope was solved. */
  @embed creep: Vector;
}

/** The substeps that `creep` is a mean over. With fewer, a load would bounce on the rope after a jerk. */
export const CREEP_MEMORY: f64 = 8;
