import { BufferAttribute, BufferGeometry, type Material, Mesh, Vector3 } from 'three';
import type { Rope } from '../deformables/rope.ts';
import { Buffers, dynamic } from './buffers.ts';
import type { Tie } from './tie.ts';
import { Trace } from './trace.ts';

const SIDES = 8;
/** A ring's first vertex comes twice, for the two edges of a texture. */
const RING = SIDES + 1;
/** The two triangles from one side of a ring to the next ring. */
const WALL = [0, 1, RING, 1, RING + 1, RING];

const along = /* @__PURE__ */ new Vector3();
const across = /* @__PURE__ */ new Vector3();
const up = /* @__PURE__ */ new Vector3();

/** A tube along a rope, with a ring at each vertex. */
export class RopeTie implements Tie {
  readonly object: Mesh;
  readonly things: readonly [Rope];
  readonly #trace: Trace<Float32Array>;
  readonly #buffers: Buffers;
  readonly #line: Float32Array;
  readonly #positions: Float32Array;
  readonly #normals: Float32Array;
  /** Whether each segment is drawn. */
  readonly #isWhole: boolean[] = [];
  /** Where the first ring starts. It is kept from frame to frame, so that the tube does not spin. */
  readonly #start: Vector3 = new Vector3(0, 0, 1);
  #radius: number = 0;

  constructor(rope: Rope, material: Material) {
    const count = RING * rope.vertexCount;
    const segments = rope.vertexCount - 1;
    const uv = new BufferAttribute(new Float32Array(2 * count), 2);
    for (let i = 0; i < count; i++) uv.setXY(i, Math.floor(i / RING) / segments, (i % RING) / SIDES);
    const geometry = new BufferGeometry()
      .setAttribute('position', dynamic(new Float32Array(3 * count), 3))
      .setAttribute('normal', dynamic(new Float32Array(3 * count), 3))
      .setAttribute('uv', uv)
      .setIndex(dynamic(new Uint32Array(6 * SIDES * segments), 1));
    this.object = new Mesh(geometry, material);
    this.things = [rope];
    this.#trace = new Trace(rope.positions);
    this.#buffers = new Buffers(this.object, geometry);
    this.#line = rope.positions.slice();
    this.#positions = new Float32Array(3 * count);
    this.#normals = new Float32Array(3 * count);
  }

  beforeStep(stepsLeft: number): void {
    if (stepsLeft === 1 && !this.things[0].removed) this.#trace.remember(this.things[0].positions);
  }

  show(alpha: number): void {
    const rope = this.things[0];
    this.object.updateWorldMatrix(true, false);
    const hasTorn = this.#join(rope.indices);
    const hasMoved = this.#trace.update(rope.positions);
    if (!this.#buffers.trackObject() && !hasMoved && !hasTorn && rope.radius === this.#radius) return;
    this.#radius = rope.radius;
    const { before, after } = this.#trace;
    for (let i = 0; i < before.length; i++) this.#line[i] = before[i] + alpha * (after[i] - before[i]);
    this.#sweep();
    this.#buffers.writePositions(this.#positions, 0, this.#positions.length / 3);
    this.#buffers.writeNormals(this.#normals, 0);
  }

  /** Puts a wall between the rings of each whole segment, and returns whether any has changed. */
  #join(ends: Uint32Array): boolean {
    const index = this.object.geometry.index as BufferAttribute;
    let hasChanged = false;
    for (let segment = 0; segment < ends.length / 2; segment++) {
      const isWhole = ends[2 * segment] !== ends[2 * segment + 1];
      if (isWhole === this.#isWhole[segment]) continue;
      this.#isWhole[segment] = isWhole;
      hasChanged = index.needsUpdate = true;
      for (let side = 0; side < SIDES; side++) {
        const first = 6 * (SIDES * segment + side);
        for (let i = 0; i < 6; i++) index.array[first + i] = RING * segment + (isWhole ? side + WALL[i] : 0);
      }
    }
    return hasChanged;
  }

  /** Each ring is turned from the last by the least that keeps it square to the rope, so the tube has no twist. */
  #sweep(): void {
    const line = this.#line;
    const normals = this.#normals;
    across.copy(this.#start);
    for (let vertex = 0; vertex < line.length / 3; vertex++) {
      const from = vertex > 0 && this.#isWhole[vertex - 1] ? vertex - 1 : vertex;
      const to = vertex < this.#isWhole.length && this.#isWhole[vertex] ? vertex + 1 : vertex;
      along.x = line[3 * to] - line[3 * from];
      along.y = line[3 * to + 1] - line[3 * from + 1];
      along.z = line[3 * to + 2] - line[3 * from + 2];
      if (along.lengthSq() === 0) along.set(0, 1, 0);
      up.crossVectors(along.normalize(), across);
      // The rope points along `across`, so any direction square to that serves.
      if (up.lengthSq() < 1e-6) up.set(along.y - along.z, along.z - along.x, along.x - along.y);
      across.crossVectors(up.normalize(), along);
      if (vertex === 0) this.#start.copy(across);
      for (let side = 0; side < RING; side++) {
        const angle = (2 * Math.PI * side) / SIDES;
        const at = 3 * (RING * vertex + side);
        const cos = Math.cos(angle);
        const sin = Math.sin(angle);
        normals[at] = cos * across.x + sin * up.x;
        normals[at + 1] = cos * across.y + sin * up.y;
        normals[at + 2] = cos * across.z + sin * up.z;
        for (let axis = 0; axis < 3; axis++) {
          this.#positions[at + axis] = line[3 * vertex + axis] + this.#radius * normals[at + axis];
        }
      }
    }
  }
}
