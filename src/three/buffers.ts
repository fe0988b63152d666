import { Box3, BufferAttribute, type BufferGeometry, DynamicDrawUsage, Matrix4, type Object3D, Sphere } from 'three';

const ranges = /* @__PURE__ */ new WeakMap<BufferAttribute, { start: number; count: number }>();

export function dynamic(array: Float32Array | Uint32Array, itemSize: number): BufferAttribute {
  return new BufferAttribute(array, itemSize).setUsage(DynamicDrawUsage);
}

/** Sends only the first `count` items to the graphics card. A range of no length would stand for the whole buffer. */
export function uploadFirst(attribute: BufferAttribute, count: number): void {
  // The renderer empties `updateRanges` after each upload, and a frame is to make no garbage.
  const range = ranges.get(attribute) ?? { start: 0, count: 0 };
  range.count = attribute.itemSize * Math.max(count, 1);
  ranges.set(attribute, range);
  attribute.updateRanges[0] = range;
  attribute.needsUpdate = true;
}

/** Writes points and normals of the world into a geometry in its object's own frame, so no parent can displace them. */
export class Buffers {
  readonly #object: Object3D;
  readonly #geometry: BufferGeometry;
  readonly #toWorld: Matrix4 = new Matrix4();
  readonly #toLocal: Matrix4 = new Matrix4();

  constructor(object: Object3D, geometry: BufferGeometry) {
    this.#object = object;
    this.#geometry = geometry;
  }

  /** Returns whether the object has moved since the last call, so that all must be written again. */
  trackObject(): boolean {
    const { matrixWorld } = this.#object;
    // An object that is hidden by a scale of 0 has no frame to write in.
    if (matrixWorld.equals(this.#toWorld) || matrixWorld.determinant() === 0) return false;
    this.#toLocal.copy(this.#toWorld.copy(matrixWorld)).invert();
    return true;
  }

  /** Takes `count` points from `first` on, and fits the bounds by which three.js culls and casts rays. */
  writePositions(points: Float32Array, first: number, count: number): void {
    const geometry = this.#geometry;
    const { position } = geometry.attributes;
    const array = position.array as Float32Array;
    const m = this.#toLocal.elements;
    geometry.boundingBox ??= new Box3();
    geometry.boundingSphere ??= new Sphere();
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let most = -Infinity;
      for (let i = 0, at = 3 * first; i < count; i++, at += 3) {
        array[3 * i + axis] =
          m[axis] * points[at] + m[4 + axis] * points[at + 1] + m[8 + axis] * points[at + 2] + m[12 + axis];
        const value = array[3 * i + axis];
        if (value < least) least = value;
        if (value > most) most = value;
      }
      geometry.boundingBox.min.setComponent(axis, least);
      geometry.boundingBox.max.setComponent(axis, most);
    }
    geometry.boundingBox.getBoundingSphere(geometry.boundingSphere);
    position.needsUpdate = true;
  }

  /** The normals may have any length. One of none leaves the last in place, since a shader would make it NaN. */
  writeNormals(normals: Float32Array, first: number): void {
    const { normal } = this.#geometry.attributes;
    const array = normal.array as Float32Array;
    // A normal goes by the inverse's transpose, so it comes back by the transpose.
    const m = this.#toWorld.elements;
    for (let i = 0, at = 3 * first; i < array.length && at < normals.length; i += 3, at += 3) {
      const x = m[0] * normals[at] + m[1] * normals[at + 1] + m[2] * normals[at + 2];
      const y = m[4] * normals[at] + m[5] * normals[at + 1] + m[6] * normals[at + 2];
      const z = m[8] * normals[at] + m[9] * normals[at + 1] + m[10] * normals[at + 2];
      const length = Math.sqrt(x * x + y * y + z * z);
      if (length === 0) continue;
      array[i] = x / length;
      array[i + 1] = y / length;
      array[i + 2] = z / length;
    }
    normal.needsUpdate = true;
  }
}
