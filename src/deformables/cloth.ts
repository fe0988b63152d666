import { HookeanError } from '../input/error.ts';
import { positive, readOptions } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import type { MeshInput } from '../mesh/clean.ts';
import { longestExtent } from '../mesh/measure.ts';
import { checkSize } from './deformable.ts';
import { FABRICS, type Fabric, type FabricName, readFabric } from './fabrics.ts';
import { type Grid, readGridSurface, readMeshSurface } from './surface.ts';
import { TEARABLE_RULES, Tearable, type TearableOptions } from './tearable.ts';
import { weave } from './weave.ts';

/** Give either `grid` or `mesh`. */
export interface ClothOptions extends TearableOptions {
  grid?: Grid;
  /** As any loader returns it. It is welded and cleaned inside, and its shape is the cloth's shape at rest. */
  mesh?: MeshInput;
  /** A preset, or constants that each default to cotton's. */
  material?: FabricName | Partial<Fabric>;
  /** The distance in m that it keeps from bodies. Default: 0.4% of its size. */
  thickness?: number;
}

const RULES = {
  grid: readGridSurface,
  mesh: readMeshSurface,
  material: readFabric,
  thickness: positive,
  ...TEARABLE_RULES,
};

const THICKNESS_SHARE = 0.004;

export class Cloth extends Tearable {
  readonly material: Readonly<Fabric>;

  /** @internal */
  constructor(context: Context, options: unknown) {
    const { grid, mesh, material = FABRICS.cotton, thickness, ...settings } = readOptions('addCloth', options, RULES);
    const surface = grid ?? mesh;
    if (!surface || (grid && mesh)) {
      throw new HookeanError(
        'invalid-argument',
        `addCloth: it needs either grid or mesh, but has ${grid ? 'both' : 'neither'}`,
      );
    }
    checkSize(`addCloth: the size of ${grid ? 'grid' : 'mesh'}`, longestExtent(surface.points));
    const structure = weave(surface, material);
    const clearance = thickness ?? THICKNESS_SHARE * structure.size;
    const { density, strainLimit } = material;
    super(context, {
      call: 'addCloth',
      noun: 'cloth',
      structure,
      source: surface.source,
      indices: surface.indices,
      settings: { ...settings, clearance, density, strainLimit },
    });
    this.material = material;
  }

  /** A unit normal for each vertex, smooth across seams. Like `positions`, every step refreshes it. */
  get normals(): Float32Array {
    return this.output('normals', this.context.kernel.writeNormals);
  }

  /** m. */
  get thickness(): number {
    return this.read('thickness').clearance;
  }
  set thickness(value: number) {
    const record = this.edit('thickness');
    record.clearance = RULES.thickness('cloth.thickness', value);
    record.isDisturbed = true;
  }
}
