import { invalid } from '../input/error.ts';
import { either, finite, limited, positive, readOptions } from '../input/options.ts';
import type { Context, Recall } from '../kernel/context.ts';
import { SPATIAL } from '../kernel/space.ts';
import { vector } from '../kernel/vector.ts';
import type { Vec3Like } from '../math/vec3.ts';
import type { MeshInput } from '../mesh/clean.ts';
import { delegate } from '../mesh/delegate.ts';
import { triangleOf } from '../mesh/edges.ts';
import { longestExtent } from '../mesh/measure.ts';
import { ATMOSPHERE, Balloon } from './balloon.ts';
import { findCrossings } from './blade.ts';
import { cutSheet, type EdgePoint, type Sheet } from './cut.ts';
import { checkSize } from './deformable.ts';
import { FABRICS, type Fabric, type FabricName, readFabric } from './fabrics.ts';
import { type Grid, MOST_VERTICES, readGridSurface, readMeshSurface } from './surface.ts';
import { Tearable, type TearableOptions, tearableRules } from './tearable.ts';
import { upload } from './upload.ts';
import { weave } from './weave.ts';

/** Give either `grid` or `mesh`. */
export interface ClothOptions extends TearableOptions {
  /** A flat sheet of four-sided cells. */
  grid?: Grid;
  /** As any loader returns it. It is welded and cleaned inside, and its shape is the cloth's shape at rest. */
  mesh?: MeshInput;
  /** A preset, or constants that each default to cotton's. */
  material?: FabricName | Partial<Fabric>;
  /** The distance in m that it keeps from bodies. Default: 0.4% of its size. */
  thickness?: number;
  /** Seals gas in a closed mesh, at this many Pa above the air around it while it has the mesh's volume. Default: no gas. */
  pressure?: number;
  /** The density of the air less that of the gas, in kg/m³: 1.04 for helium. It needs `pressure`. Default 0. */
  lift?: number;
  /** The pressure of the air around it, in Pa. Default 101,325. */
  atmosphere?: number;
}

const RULES = {
  grid: readGridSurface,
  mesh: readMeshSurface,
  material: readFabric,
  thickness: positive,
  pressure: finite,
  lift: finite,
  atmosphere: positive,
  ...tearableRules(SPATIAL),
};

const BLADE_RULES = { a: vector, b: vector, c: vector };
const NONE: readonly EdgePoint[] = /* @__PURE__ */ Object.freeze([]);

const THICKNESS_SHARE = 0.004;

export class Cloth extends Tearable {
  readonly #material: Readonly<Fabric>;
  readonly #balloon: Balloon;
  #sheet: Sheet;
  readonly #uncut: Sheet;

  /** @internal */
  constructor(context: Context, options: unknown) {
    const { grid, mesh, material = FABRICS.cotton, thickness, ...settings } = readOptions('addCloth', options, RULES);
    const surface = either('addCloth', 'grid or mesh', grid, mesh);
    checkSize(`addCloth: the size of ${grid ? 'grid' : 'mesh'}`, longestExtent(surface.points));
    const structure = (delegate ? delegate(weave) : weave)(
      surface,
      material,
      (settings.tearStrain ?? Infinity) < Infinity,
    );
    const clearance = thickness ?? THICKNESS_SHARE * structure.size;
    const { density, strainLimit } = material;
    const { pressure, atmosphere = ATMOSPHERE } = settings;
    const balloon = new Balloon(surface, material, structure.waveRate, atmosphere);
    if (settings.lift && pressure === undefined) throw invalid('addCloth: lift', settings.lift, 'it needs a pressure');
    const gas = pressure === undefined ? {} : balloon.inflate('addCloth: pressure', pressure);
    super(context, {
      call: 'addCloth',
      noun: 'cloth',
      structure,
      source: surface.source,
      numbers: surface.numbers,
      made: { ...surface.made, material, atmosphere },
      indices: surface.indices,
      settings: {
        ...settings,
        ...gas,
        atmosphere,
        signedVolume: balloon.signedVolume,
        clearance,
        density,
        strainLimit,
      },
    });
    this.#material = material;
    this.#balloon = balloon;
    this.#sheet = this.#uncut = surface;
  }

  get kind(): 'cloth' {
    return 'cloth';
  }

  get material(): Readonly<Fabric> {
    return this.#material;
  }

  /** A unit normal for each vertex, smooth across seams. Like `positions`, every step refreshes it. */
  get normals(): Float32Array {
    return this.output('normals', this.context.kernel.writeNormals);
  }

  /**
   * Parts the cloth where a triangle in the world crosses it, and removes none. That adds vertices and triangles, so if it
   * returns true, `positions`, `normals` and `indices` are new arrays.
   */
  cutAlong(triangle: { a: Vec3Like; b: Vec3Like; c: Vec3Like }): boolean {
    const { address } = this.edit('cutAlong');
    const { heap, kernel } = this.context;

    const { a, b, c } = readOptions('cloth.cutAlong', triangle, BLADE_RULES, ['a', 'b', 'c']);
    const sheet = this.#sheet;
    const places = Array.from({ length: sheet.points.length / 3 }, (_, own) =>
      heap.vector(kernel.locateVertex(address, own)),
    );
    const crossings = findCrossings(sheet, this.#uncut, places, [a, b, c], (own) => this.anatomy.holds.isHeld(own))
      .filter(({ from, to }) => kernel.areJoined(address, from, to))
      .map(({ from, to, share }) => ({ from: this.callersVertex(from), to: this.callersVertex(to), share }));
    return crossings.length > 0 && this.cutAt(crossings);
  }

  /** @internal A stored cut brings the triangles that had torn by then. */
  cutAt(crossings: EdgePoint[], torn?: Set<number>): boolean {
    const { context, address, indices } = this;
    const { kernel } = context;
    const isTorn = (triangle: number): boolean => indices[3 * triangle] === indices[3 * triangle + 1];
    const cut = cutSheet(this.#sheet, crossings, torn ? (triangle) => torn.has(triangle) : isTorn);
    if (!cut) return false;
    const [sheet, origins, parents] = cut;
    limited('cloth.cutAlong: the number of distinct vertices', sheet.points.length / 3, MOST_VERTICES);
    this.#reweave(sheet, origins);
    // What had torn stays torn: every edge that is a side of no whole triangle.
    const { ends, edgeOf } = sheet.edges;
    const whole = new Set(
      edgeOf.filter((_, side) => !isTorn(parents[(sheet.numbers as Uint32Array)[triangleOf(side)]])),
    );
    for (let at = 0; at < ends.length; at += 2)
      if (!whole.has(at / 2)) kernel.partEdge(address, ends[at], ends[at + 1]);
    kernel.finishTears(address);
    this.renumber(sheet);
    context.touch();
    return true;
  }

  /** Builds its elements again, for a sheet whose last vertices are new ones at `origins`. */
  #reweave(sheet: Sheet, origins: EdgePoint[]): void {
    const { context, address } = this;
    const { kernel } = context;
    const count = sheet.points.length / 3;
    const other = upload(context, weave(sheet, this.#material, true), {}, {}).address;
    try {
      kernel.finishDeformable(other);
    } catch (error) {
      kernel.removeDeformable(other);
      throw error;
    }
    for (let own = 0; own < count; own++) {
      const { from, to, share } = origins[own - count + origins.length] ?? { from: own, to: own, share: 0 };
      kernel.carryVertex(address, other, own, from, to, share);
    }
    kernel.takeElements(address, other);
  }

  /** @internal */
  override prepareToTear(): void {
    if (this.read('cut').isFlipped) this.#reweave(this.#sheet, []);
  }

  /**
   * Where each vertex that `cutAlong` has added lies, between two of lower numbers, by which to interpolate texture
   * coordinates. They are the last of the vertices, in this order.
   */
  get addedVertices(): readonly EdgePoint[] {
    this.read('addedVertices');
    return this.#sheet.added ?? NONE;
  }

  /** @internal The mesh that it was made with. */
  get uncut(): Sheet {
    return this.#uncut;
  }

  /** @internal */
  get sheet(): Sheet {
    return this.#sheet;
  }

  /** @internal */
  protected override renumber(sheet: Sheet): void {
    super.renumber(sheet);
    this.#sheet = sheet;
  }

  /** @internal */
  override remember(recalls: Recall[]): void {
    const sheet = this.#sheet;
    recalls.push(() => {
      if (sheet !== this.#sheet) this.renumber(sheet);
    });
    super.remember(recalls);
  }

  /** The m³ that a closed cloth holds; 0 once it has torn. */
  volume(): number {
    const { address, tearCount } = this.read('volume');
    this.#balloon.requireClosed('cloth.volume');
    return tearCount > 0 ? 0 : this.context.kernel.measureVolume(address);
  }

  /** Pa above the air around it, at the volume that it was made with. It is 0 with no gas, as after a tear. */
  get pressure(): number {
    const { hasGas, pressure } = this.read('pressure');
    return hasGas ? pressure : 0;
  }
  set pressure(value: number) {
    const record = this.edit('pressure');
    const gas = this.#balloon.inflate('cloth.pressure', finite('cloth.pressure', value));
    // What is pumped into a torn balloon comes straight out.
    if (record.tearCount === 0) Object.assign(record, gas, { isDisturbed: true });
  }

  /** kg/m³. It acts while there is gas. */
  get lift(): number {
    return this.read('lift').lift;
  }
  set lift(value: number) {
    this.write('lift', finite, value);
    this.context.kernel.stir(this.address);
  }

  /** m. */
  get thickness(): number {
    return this.read('thickness').clearance;
  }
  set thickness(value: number) {
    const record = this.edit('thickness');
    record.clearance = RULES.thickness('cloth.thickness', value);
    this.context.kernel.stir(this.address);
    this.context.touch();
  }
}
