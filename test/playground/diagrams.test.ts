import { Vec3 } from 'hookean';
import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { scaleToShow } from '../../playground/diagrams/framing.ts';
import { GALLERY } from '../../playground/gallery/index.ts';
import { ASPECT, FIELD_OF_VIEW, scaledLook } from '../../playground/render/look.ts';

test.each(['vectors', 'geometry', 'optics'])('%s shows any point of a link, and stays put for a near one', (name) => {
  const { look } = GALLERY.get(name);
  expect(scaleToShow(look, [new Vec3(1, 1, 1), new Vec3(0, 72, 0)])).toBe(1);
  for (let corner = 0; corner < 8; corner++) {
    const point = Vec3.from([1, 2, 4].map((bit) => (corner & bit ? 6 : -6)));
    const { eye, target } = scaledLook(look, scaleToShow(look, [point]));
    const camera = new PerspectiveCamera(FIELD_OF_VIEW, ASPECT);
    camera.position.fromArray(eye);
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    const { x, y, z } = new Vector3().copy(point).project(camera);
    expect(Math.max(Math.abs(x), Math.abs(y), Math.abs(z))).toBeLessThan(1);
  }
});
