import type { Particle } from 'hookean';
import { Color, type InterleavedBufferAttribute } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { backdrop, type Look, type Part } from './look.ts';

/** x, y, z of both ends. */
const SEGMENT = 6;

/** Where a particle has been, fading with age. The newest segment comes first. */
export class Trail implements Part {
  readonly object: LineSegments2;
  readonly #particle: Particle;
  readonly #unit: number;
  readonly #segments: Float32Array;

  constructor(particle: Particle, steps: number, color: string, look: Look) {
    this.#particle = particle;
    this.#unit = look.unit ?? 1;
    this.#segments = new Float32Array(SEGMENT * steps);
    this.#segments.set(this.#head());

    const colors = Array.from({ length: 2 * steps }, (_, end) =>
      new Color(color).lerp(new Color(backdrop(look)), end / (2 * steps)).toArray(),
    );
    const geometry = new LineSegmentsGeometry().setPositions(this.#segments).setColors(colors.flat());
    geometry.instanceCount = 0;
    this.object = new LineSegments2(
      geometry,
      new LineMaterial({ vertexColors: true, linewidth: 2.5, toneMapped: false }),
    );
  }

  extend(): void {
    const segments = this.#segments;
    const { geometry } = this.object;
    segments.copyWithin(SEGMENT, 0);
    segments.copyWithin(3, 0, 3);
    segments.set(this.#head());
    geometry.instanceCount = Math.min(geometry.instanceCount + 1, segments.length / SEGMENT);
    (geometry.getAttribute('instanceStart') as InterleavedBufferAttribute).needsUpdate = true;
  }

  #head(): number[] {
    return this.#particle.position.divide(this.#unit).toArray();
  }
}
