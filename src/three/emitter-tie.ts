import { type BufferAttribute, BufferGeometry, type Material, Points } from 'three';
import type { Emitter } from '../emitters/emitter.ts';
import { Buffers, dynamic, uploadFirst } from './buffers.ts';
import { PointQuads } from './point-quads.ts';
import type { Tie } from './tie.ts';

/** A point for each of an emitter's living particles, with its seconds of life in the attribute `age`. */
export class EmitterTie implements Tie {
  readonly object: Points;
  readonly things: readonly [Emitter];
  readonly #buffers: Buffers;
  readonly #quads: PointQuads;
  #shown: Float32Array = new Float32Array(0);

  constructor(emitter: Emitter, material: Material) {
    this.object = new Points(new BufferGeometry(), material);
    this.things = [emitter];
    this.#buffers = new Buffers(this.object, this.object.geometry);
    this.#quads = new PointQuads(this.object);
  }

  show(alpha: number): void {
    const { positions, velocities, ages, count, context } = this.things[0];
    const { geometry } = this.object;
    if (positions.length > this.#shown.length) {
      // A buffer on the graphics card cannot grow.
      geometry.dispose();
      geometry.setAttribute('position', dynamic(new Float32Array(positions.length), 3));
      geometry.setAttribute('age', dynamic(new Float32Array(positions.length / 3), 1));
      this.#shown = new Float32Array(positions.length);
    }
    // Particles change places in the arrays as others die, so each is traced back along its velocity, as far as its birth.
    const behind = (1 - alpha) * context.world.timeStep;
    const shown = this.#shown;
    const shownAges = geometry.attributes.age.array as Float32Array;
    for (let i = 0; i < count; i++) {
      const back = Math.min(behind, ages[i]);
      shownAges[i] = ages[i] - back;
      for (let at = 3 * i; at < 3 * i + 3; at++) shown[at] = positions[at] - back * velocities[at];
    }
    this.object.updateWorldMatrix(true, false);
    this.#buffers.trackObject();
    this.#buffers.writePositions(shown, 0, count);
    geometry.setDrawRange(0, count);
    uploadFirst(geometry.attributes.position as BufferAttribute, count);
    uploadFirst(geometry.attributes.age as BufferAttribute, count);
  }

  release(): void {
    this.#quads.dispose();
  }
}
