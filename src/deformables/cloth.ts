import { invalid } from '../input/error.ts';
import { either, finite, positive, readOptions } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { SPATIAL } from '../kernel/space.ts';
import type { MeshInput } from '../mesh/clean.ts';
import { longestExtent } from '../mesh/measure.ts';
import { ATMOSPHERE, Balloon } from './balloon.ts';
import { checkSize } from './deformable.ts';
import { FABRICS, type Fabric, type FabricName, readFabric } from './fabrics.ts';
import { type Grid, readGridSurface, readMeshSurface } from './surface.ts';
import { Tearable, type TearableOptions, tearableRules } from './tearable.ts';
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

const THICKNESS_SHARE = 0.004;

export class Cloth extends Tearable {
  readonly #material: Readonly<Fabric>;
  readonly #balloon: Balloon;

  /** @internal */
  constructor(context: Context, options: unknown) {
    const { grid, mesh, material = FABRICS.cotton, thickness, ...settings } = readOptions('addCloth', options, RULES);
    const surface = either('addCloth', 'grid or mesh', grid, mesh);
    checkSize(`addCloth: the size of ${grid ? 'grid' : 'mesh'}`, longestExtent(surface.points));
    const structure = weave(surface, material);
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
