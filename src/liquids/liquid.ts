import { ColumnOutput } from '../emitters/column.ts';
import { invalid } from '../input/error.ts';
import { anything, limited, listOf, oneOf, pastLimit, positive, type Rule, readOptions } from '../input/options.ts';
import type { Context, Recall } from '../kernel/context.ts';
import { Column, LiquidRecord, QueryRecord } from '../kernel/generated/bindings.ts';
import { rotationRule, written } from '../kernel/space.ts';
import { Thing } from '../kernel/thing.ts';
import { noLongerThan } from '../kernel/vector.ts';
import { Quat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Spatial } from '../rigid/body.ts';
import { ALL_BITS, bits } from '../rigid/collider.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { centerOf, placeCenter } from '../rigid/kernel-shape.ts';
import { type Region, type RegionOptions, regionRule } from '../rigid/region.ts';
import { bytesOfShape, writeShape } from '../rigid/shape-writer.ts';
import type { Geometry } from '../shapes/geometry.ts';
import { FLUIDS, type Fluid, type FluidName, readFluid } from './materials.ts';
import { LARGEST, LiquidSource, type LiquidSourceOptions } from './source.ts';
import { type LiquidMesh, meshOf } from './surface.ts';

/** Towards −x and +x, −y and +y, and −z and +z. */
export type Side = 'left' | 'right' | 'bottom' | 'top' | 'back' | 'front';

export interface LiquidOptions<D extends Dimension = Spatial> {
  /** The box that holds it. Its sides are walls to the liquid, and to nothing else. */
  bounds: RegionOptions<D>;
  /** The size of its grid's cells in m, and so of the smallest detail. Default: 30,000 cells fill the bounds, or 5,000 in 2D. */
  cellSize?: number;
  /** Default: `'water'`. */
  material?: FluidName | Partial<Fluid>;
  /** The sides of the bounds that drain. Default: none. */
  open?: Side | Iterable<Side>;
  /** Bits, as for a body. Default 1. */
  group?: number;
  /** Default: every bit. */
  mask?: number;
  userData?: unknown;
}

export type FillOptions<D extends Dimension = Spatial> = D['rotationOption'] & {
  /** Any that has a volume. */
  shape: D['shapeOptions'];
  /** m. Default: the origin. */
  position?: D['vectorLike'];
  /** m/s. Default: at rest. */
  velocity?: D['vectorLike'];
};

const SIDES: Side[] = ['left', 'right', 'bottom', 'top', 'back', 'front'];

/** In f32, a particle's place is good to a two-thousandth of a cell this far out. */
const MOST_CELLS_ALONG = 4096;
/** Each has a key of 32 bits. */
const MOST_CELLS = 1_000_000_000;

/** @internal */
export const MOST_MARKERS = 4_000_000;

/** A liquid: particles that carry it, and a grid that exists only where they are. */
export class Liquid<D extends Dimension = Spatial> extends Thing<LiquidRecord, D['vector']> {
  /** Bits. It meets a thing if each has a bit of its `group` in the other's `mask`. */
  declare group: number;
  declare mask: number;
  readonly #bounds: Region<D>;
  readonly #material: Readonly<Fluid>;
  readonly #open: readonly Side[];
  readonly #shape: Rule<Geometry>;
  readonly #columns: ColumnOutput[] = [];
  #mesh: LiquidMesh | undefined;
  #meshSurvey: number = -1;

  /** @internal `shape` is the rule for what `fill` takes. */
  constructor(context: Context, shape: Rule<Geometry>, options: unknown) {
    const { space } = context;
    const { dimensions } = space;
    const sides = listOf(oneOf(SIDES.slice(0, 2 * dimensions)));
    const rules = {
      bounds: regionRule(space),
      cellSize: positive,
      material: readFluid,
      open: (name: string, value: unknown) => sides(name, typeof value === 'string' ? [value] : value),
      group: bits,
      mask: bits,
      userData: anything,
    };
    const given = readOptions('addLiquid', options, rules, ['bounds']);
    const { bounds, material = FLUIDS.water, open = [], group = 1, mask = ALL_BITS } = given;
    if (!bounds) throw invalid('addLiquid: bounds', bounds, 'it must be { min, max }');
    const sizes = written(space, bounds.max.subtract(bounds.min));
    const cellSize = given.cellSize ?? defaultCellSize(sizes);
    const extent = sizes.map((size) => size / cellSize);
    const cells = extent.reduce((a, b) => a * b);
    limited(
      "addLiquid: the number of cells along the bounds' longest side",
      Math.round(Math.max(...extent)),
      MOST_CELLS_ALONG,
    );
    limited('addLiquid: the number of cells in the bounds', Math.round(cells), MOST_CELLS);
    if (Math.min(...extent) < 0.999)
      throw invalid('addLiquid: cellSize', cellSize, 'it must be no more than the shortest side of the bounds');
    limited('addLiquid: cellSize', cellSize, LARGEST, 1 / LARGEST);
    limited('addLiquid: material.density', material.density, LARGEST, 1 / LARGEST);
    limited("addLiquid: the bounds' distance from the origin", bounds.min.length(), 1e15);
    const record = new LiquidRecord(context.heap, context.kernel.addLiquid());
    super(context, record, given.userData);
    const half = cellSize / 2;
    Object.assign(record, material, {
      cellSize,
      group,
      mask,
      origin: bounds.min.add([half, half, dimensions === 3 ? half : 0]),
      extent: new Vec3(extent[0], extent[1], extent[2] ?? 1),
      openSides: open.reduce((all, side) => all | bitOf(SIDES.indexOf(side)), 0),
      capacity: Math.min(cells * 2 ** dimensions, MOST_MARKERS),
    });
    context.kernel.reviseMarkers(record.address);
    this.#bounds = Object.freeze({
      min: this.showVector<D['vector']>(bounds.min),
      max: this.showVector<D['vector']>(bounds.max),
    });
    this.#material = material;
    this.#open = Object.freeze(open);
    this.#shape = shape;
    this.expose({ group: bits, mask: bits }, (name, rule, value) =>
      context.kernel.stir(this.write(name, rule, value).address),
    );
  }

  get kind(): 'liquid' {
    return 'liquid';
  }

  get bounds(): Region<D> {
    this.read('bounds');
    return this.#bounds;
  }

  /** m. */
  get cellSize(): number {
    return this.read('cellSize').cellSize;
  }

  get material(): Readonly<Fluid> {
    this.read('material');
    return this.#material;
  }

  /** The sides of the bounds that drain. */
  get open(): readonly Side[] {
    this.read('open');
    return this.#open;
  }

  /** Whether it has come to rest and costs nothing. Whatever comes near wakes it. */
  get sleeping(): boolean {
    return this.read('sleeping').isAsleep;
  }

  /** How many particles it has. */
  get count(): number {
    return this.context.kernel.countMarkers(this.read('count').address);
  }

  /** The coordinates of each particle in m: x, y, z, or x, y in 2D. Their order changes in every step. */
  get positions(): Float32Array {
    return this.#column('positions', Column.Positions);
  }

  /** The same for each one's velocity, in m/s. */
  get velocities(): Float32Array {
    return this.#column('velocities', Column.Velocities);
  }

  /** Its surface. It is made in new arrays, when it is first read after the liquid has changed. */
  get mesh(): LiquidMesh {
    const record = this.edit('mesh');
    if (!record.isSurveyed || this.#meshSurvey !== record.surveyCount)
      this.#mesh = meshOf(this.context, record.address);
    this.#meshSurvey = record.surveyCount;
    return this.#mesh as LiquidMesh;
  }

  /** A new array, in order of creation. */
  get sources(): LiquidSource<D>[] {
    this.read('sources');
    return [...this.dependents].filter((dependent) => dependent instanceof LiquidSource);
  }

  /** m³, or m² in 2D. */
  volume(): number {
    const side = this.read('volume').cellSize / 2;
    return this.count * side * side * (this.context.space.dimensions === 3 ? side : 1);
  }

  /** In Pa above the air, as the last step left it. It is 0 outside the liquid. */
  pressureAt(point: D['vectorLike']): number {
    const { address } = this.edit('pressureAt');
    const { x, y, z } = this.context.space.vector('liquid.pressureAt: point', point);
    return this.context.kernel.pressureAt(address, x, y, z);
  }

  /** Adds liquid wherever a shape is inside the bounds and no solid is. Returns the number of new particles. */
  fill(options: FillOptions<D>): number {
    const { address } = this.edit('fill');
    const { context } = this;
    const { kernel, space } = context;
    const rules = {
      shape: this.#shape,
      position: space.vector,
      ...rotationRule(space),
      velocity: noLongerThan(LARGEST, space.vector),
    };
    const {
      shape,
      position = Vec3.ZERO,
      velocity = Vec3.ZERO,
      ...turn
    } = readOptions('liquid.fill', options, rules, ['shape']);
    if (!shape.solid) throw invalid('liquid.fill: shape.type', shape.shape.type, 'the shape must enclose a volume');
    const rotation = turn[space.rotationKey] ?? Quat.IDENTITY;
    const center = centerOf(shape);
    const before = this.count;
    const block = kernel.allocateBlock(bytesOfShape(context, shape));
    try {
      writeShape(context, block, shape, center, 0);
      kernel.beginQuery();
      const pose = { position: placeCenter(center, position, rotation), rotation, direction: velocity };
      Object.assign(new QueryRecord(context.heap, kernel.queryAddress()), pose, { mask: ALL_BITS, sensors: false });
      const added = kernel.fillLiquid(address, block, shape.solid.volume, MOST_MARKERS);
      if (added < 0) throw pastLimit('liquid.fill: the number of particles', before - added, MOST_MARKERS);
      kernel.reviseMarkers(address);
      context.expireOutputs();
      return added;
    } catch (error) {
      kernel.resizeMarkers(address, before);
      throw error;
    } finally {
      kernel.releaseBlock(block);
    }
  }

  /** Adds a nozzle. It stops while the liquid fills its bounds. */
  addSource(options: LiquidSourceOptions<D>): LiquidSource<D> {
    const { cellSize } = this.read('addSource');
    return this.context.add('liquid.addSource', (context) => new LiquidSource<D>(context, this, cellSize, options));
  }

  #column(member: string, column: number): Float32Array {
    this.read(member);
    const { kernel } = this.context;
    if (!this.#columns[column]) {
      this.#columns[column] = new ColumnOutput(this, column, 0, kernel.countMarkers, kernel.writeMarkers);
      this.refreshes(this.#columns[column]);
    }
    return this.#columns[column].filled as Float32Array;
  }

  /** @internal */
  override remember(recalls: Recall[]): void {
    super.remember(recalls);
    recalls.push(() => {
      this.#meshSurvey = -1;
    });
  }

  /** @internal */
  ignoreIn(query: number): void {
    this.read('ignore').ignoredBy = query;
  }

  /** @internal */
  protected release(address: number): void {
    this.context.kernel.removeLiquid(address);
  }
}

/** The kernel has the three lower sides first, and the upper ones from bit 4 on. */
function bitOf(side: number): number {
  return 1 << ((side >> 1) + 4 * (side & 1));
}

/** A whole number of cells lie along x. Roots are found by counting, since `Math.cbrt` may differ between platforms. */
function defaultCellSize(sizes: number[]): number {
  const wanted = sizes.length === 3 ? 30_000 : 5_000;
  const isFineEnough = (size: number): boolean =>
    sizes.reduce((cells, side) => (cells * side) / size, 1) >= wanted && size <= Math.min(...sizes);
  let along = 1;
  while (along < MOST_CELLS_ALONG && !isFineEnough(sizes[0] / along)) along++;
  return sizes[0] / along;
}
