// Bodies with the same geometry, or equal primitives, share one shape in the kernel.

import type { Coordinates } from '../input/read.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context, Recall } from '../kernel/context.ts';
import type { Quat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';
import { type Geometry, hullOf } from '../shapes/geometry.ts';
import { type Place, ShapeMemory } from './shape-memory.ts';
import { bytesOfShape, writeShape } from './shape-writer.ts';

/** A shape in one world's kernel. */
export class KernelShape {
  readonly geometry: Geometry;
  readonly #context: Context;
  readonly #key: object | string;
  readonly #plain: ShapeMemory;
  /** A mesh with its hull, once a body has needed that. */
  #wrapped: ShapeMemory | undefined;
  #users: number = 0;

  private constructor(context: Context, geometry: Geometry, key: object | string, place?: Place) {
    this.#context = context;
    this.#key = key;
    this.geometry = geometry;
    this.#plain = new ShapeMemory(
      context,
      bytesOfShape(context, geometry),
      (address, facetCache) => writeShape(context, address, geometry, centerOf(geometry), facetCache),
      place,
    );
  }

  get address(): number {
    return this.#plain.address;
  }

  /** Each call must be matched by a `release`. */
  static acquire(context: Context, geometry: Geometry): KernelShape {
    const key = keyOf(geometry);
    let shape = context.shapes.get(key) as KernelShape | undefined;
    if (!shape) {
      shape = new KernelShape(context, geometry, key);
      context.shapes.set(key, shape);
    }
    shape.#users++;
    return shape;
  }

  /** The address of a new body, which takes over the caller's use of the shape. */
  addBody(): number {
    try {
      return this.#context.kernel.addBody(this.address);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** Of the shape as a dynamic body has it. A mesh then needs its hull too. */
  dynamicAddress(): number {
    if (!this.geometry.surface) return this.address;
    this.#wrapped ??= this.#wrap();
    return this.#wrapped.address;
  }

  #wrap(place?: Place): ShapeMemory {
    const context = this.#context;
    const hull = hullOf(this.geometry);
    const isConcave = (this.geometry.solid?.volume ?? 0) < 0.9999 * (hull.solid?.volume ?? 0);
    const head = context.kernel.shapeBytes(0, 0);
    return new ShapeMemory(
      context,
      head + bytesOfShape(context, hull),
      (address, facetCache) => {
        writeShape(context, address + head, hull, centerOf(this.geometry), facetCache);
        context.kernel.wrapMesh(address, this.address, address + head, +isConcave);
      },
      place,
    );
  }

  /** For each of its users to call. On reading, it returns the shape that the user is to keep in its place. */
  exchange(archive: Archive): KernelShape {
    const { shapes } = this.#context;
    const address = archive.value(this.address);
    let shape = archive.shapes.get(address) as KernelShape | undefined;
    if (!shape) {
      const [plain, wrapped] = archive.value([this.#plain.place, this.#wrapped?.place]) as [Place, Place?];
      archive.omit(address);
      if (wrapped) archive.omit(wrapped[0]);
      // Which bodies share a shape is for the bytes to say, not the stored form.
      const key = shapes.has(this.#key) ? {} : this.#key;
      shape = archive.isReading ? new KernelShape(this.#context, this.geometry, key, plain) : this;
      if (wrapped) shape.#wrapped ??= shape.#wrap(wrapped);
      shapes.set(shape.#key, shape);
      archive.shapes.set(address, shape);
    }
    if (archive.isReading) shape.#users++;
    return shape;
  }

  remember(recalls: Recall[]): void {
    const state = [this.#users, this.#wrapped] as const;
    recalls.push(() => {
      [this.#users, this.#wrapped] = state;
    });
  }

  release(): void {
    if (--this.#users > 0) return;
    this.#wrapped?.release();
    this.#plain.release();
    this.#context.shapes.delete(this.#key);
  }
}

/** Equal primitives have one key. A thousand crates that each had their own copy would crowd the processor's cache. */
function keyOf(geometry: Geometry): object | string {
  if (!isPrimitive(geometry)) return geometry;
  const { type, radius, height, size } = geometry.shape as Record<string, unknown>;
  geometry.key ??= `${type} ${radius ?? size} ${height}`;
  return geometry.key;
}

/** Whether a few sizes describe it. */
export function isPrimitive({ shape }: Geometry): boolean {
  return 'radius' in shape || shape.type === 'box';
}

/** The centre of mass of a shape that has this pose. */
export function placeCenter<V extends Coordinates>(center: Vec3, position: V, rotation: Quat): V | Vec3 {
  return isOrigin(center) ? position : rotation.rotate(center).add(position);
}

export function isOrigin({ x, y, z }: Vec3): boolean {
  return x === 0 && y === 0 && z === 0;
}

export function centerOf(geometry: Geometry): Vec3 {
  return geometry.solid?.center ?? Vec3.ZERO;
}
