import { create, release } from '../../memory/heap';
import { Deformable } from '../deformable';

/** What a deformable keeps for meeting things that move. */
@unmanaged
export class Outline {
  load: f64;
}

/** Called once its vertices, edges and triangles are set. */
export function addOutline(body: Deformable): void {
  body.outline = create<Outline>();
}

export function removeOutline(body: Deformable): void {
  release(body.outline);
}
