import { Matrix4, Quaternion, Vector3 } from 'three';
import { UNIT } from './pose.ts';

/** A transform as a rigid motion that follows a `rest` of scale, mirroring and shear. */
export interface Frame {
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly rest: Matrix4;
}

export function frameOf(matrix: Matrix4): Frame {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  matrix.decompose(position, rotation, new Vector3());
  const rest = new Matrix4().compose(position, rotation.normalize(), UNIT).invert().multiply(matrix);
  return { position, rotation, rest: rest.setPosition(0, 0, 0) };
}

/** Whether no element differs by more than `share` of the largest of those that turn and scale. */
export function areAlike({ elements: a }: Matrix4, { elements: b }: Matrix4, share: number): boolean {
  let size = 0;
  for (let i = 0; i < 12; i++) size = Math.max(size, Math.abs(a[i]));
  for (let i = 0; i < 15; i++) if (Math.abs(a[i] - b[i]) > share * size) return false;
  return true;
}
