import type { Context, Region } from '../kernel/context.ts';

/** A smaller shape takes a snapshot less time to copy than to pass over. This is a mesh of about 40 triangles. */
const LEAST_REGION = 4096;

/** Builds a shape at an address, the same every time. */
type Build = (address: number, facetCache: number) => void;

/** Where a shape lies. */
export type Place = [address: number, facetCache: number];

/** The kernel's memory for one shape, all in one piece. */
export class ShapeMemory implements Region {
  readonly address: number;
  readonly bytes: number;
  readonly #context: Context;
  readonly #facetCache: number;
  readonly #build: Build;

  /** With a `place`, the memory is already its own. */
  constructor(context: Context, bytes: number, build: Build, place?: Place) {
    this.bytes = bytes;
    this.#context = context;
    this.#build = build;
    [this.address, this.#facetCache] = place ?? this.#allocate();
    this.write();
    if (this.#isRegion) context.regions.add(this);
  }

  #allocate(): Place {
    const { kernel } = this.#context;
    const facetCache = kernel.createFacetCache();
    try {
      return [this.#isRegion ? kernel.allocateRegion(this.bytes) : kernel.allocateBlock(this.bytes), facetCache];
    } catch (error) {
      kernel.removeFacetCache(facetCache);
      throw error;
    }
  }

  get place(): Place {
    return [this.address, this.#facetCache];
  }

  get #isRegion(): boolean {
    return this.bytes >= LEAST_REGION;
  }

  write(): void {
    this.#build(this.address, this.#facetCache);
  }

  release(): void {
    const { kernel, regions } = this.#context;
    kernel.removeFacetCache(this.#facetCache);
    if (regions.delete(this)) kernel.releaseRegion(this.address, this.bytes);
    else kernel.releaseBlock(this.address);
  }
}
