import type { Vec3 } from 'hookean/geometry';
import { PerspectiveCamera, Vector3 } from 'three';
import { ASPECT, FIELD_OF_VIEW, type Look, scaledLook } from '../render/look.ts';

const ZOOM_STEP = 1.1;
/** The share of the picture that points may be in, which leaves room for their halos. */
const SAFE_AREA = 0.94;
/** A result beyond this, such as the cross product of long vectors, would shrink the inputs to a speck. */
const FARTHEST = 15;

/** How many times as far off the camera must stand to show these points in any window. It is 1 or more. */
export function scaleToShow(look: Look, points: readonly Vec3[]): number {
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, ASPECT);
  const isInView = (point: Vec3): boolean => {
    const { x, y, z } = new Vector3().copy(point).project(camera);
    return Math.max(Math.abs(x), Math.abs(y)) <= SAFE_AREA && Math.abs(z) <= 1;
  };
  const wanted = points.filter((point) => point.length() <= FARTHEST);
  for (let scale = 1; ; scale *= ZOOM_STEP) {
    const { eye, target } = scaledLook(look, scale);
    camera.position.fromArray(eye);
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    if (wanted.every(isInView)) return scale;
  }
}
