// Rotations as vectors of length 4·tan(angle / 4), which are the modified Rodrigues parameters. That is the angle to
// within 2% up to 1 rad, and never less. It needs no trigonometry, whose last bits differ between platforms.
import { Quaternion, type Vector3 } from 'three';

const between = /* @__PURE__ */ new Quaternion();

export function vectorOf({ x, y, z, w }: Quaternion, target: Vector3): Vector3 {
  return target.set(x, y, z).multiplyScalar(4 / (w + (w < 0 ? -1 : 1)));
}

/** The turn that takes one rotation to another, by the shorter way. */
export function turnBetween(from: Quaternion, to: Quaternion, target: Vector3): Vector3 {
  return vectorOf(between.copy(from).conjugate().premultiply(to), target);
}

export function turnBy(rotation: Quaternion, turn: Vector3): Quaternion {
  return rotation.premultiply(between.set(turn.x / 2, turn.y / 2, turn.z / 2, 1 - turn.lengthSq() / 16)).normalize();
}
