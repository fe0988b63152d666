import { Body } from '../../collision/body';
import { Vec3 } from '../../math/simd';
import { Deformable } from '../deformable';

/** A rope or cloth and one body, for one substep. */
@unmanaged
class Meeting {
  /** Takes a position in the deformable's frame to one relative to the body. */
  offset: Vec3;
  /** Takes a velocity likewise. */
  drift: Vec3;
  cloth: Deformable;
  body: Body;
  h: f32;
  clearance: f32;
  friction: f32;
  restitution: f32;
  /** The furthest that an overlap is undone in one substep. */
  parting: f32;
  touched: bool;
  /** Whether contacts go to the rope's solver, instead of being resolved as they are found. */
  gathers: bool;
  /** How much further than the velocities say a point may yet move. */
  margin: f32;
  /** The furthest that the vertices being looked at may move. */
  travel: f32;
}

export const meeting = changetype<Meeting>(memory.data(offsetof<Meeting>(), 16));
