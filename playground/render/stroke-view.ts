import type { Vec3 } from 'hookean';
import { BufferAttribute, BufferGeometry, Line, LineBasicMaterial } from 'three';

const MOST_POINTS = 16;

/** A thin line in front of everything, which shows what the pointer is doing. */
export class StrokeView {
  readonly #points: BufferAttribute = new BufferAttribute(new Float32Array(3 * MOST_POINTS), 3);
  readonly object: Line = new Line(
    new BufferGeometry().setAttribute('position', this.#points),
    new LineBasicMaterial({ color: 'white', depthTest: false, transparent: true }),
  );

  constructor() {
    this.object.frustumCulled = false;
    this.show([]);
  }

  show(points: readonly Vec3[]): void {
    const latest = points.slice(-MOST_POINTS);
    this.#points.set(latest.flatMap((point) => point.toArray())).needsUpdate = true;
    this.object.geometry.setDrawRange(0, latest.length);
  }
}
