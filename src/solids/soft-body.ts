import { Deformable, type DeformableOptions, deformableRules, type Grips } from '../deformables/deformable.ts';
import type { Holds } from '../deformables/holds.ts';
import { refusal } from '../input/error.ts';
import { anything, count, either, readOptions } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import type { DeformableRecord } from '../kernel/generated/bindings.ts';
import { SPATIAL } from '../kernel/space.ts';
import { vector } from '../kernel/vector.ts';
import { Quat, type QuatLike, readQuat } from '../math/quat.ts';
import { Vec3, type Vec3Like } from '../math/vec3.ts';
import { cleanMesh, type MeshInput } from '../mesh/clean.ts';
import { delegate } from '../mesh/delegate.ts';
import { findEdges } from '../mesh/edges.ts';
import { upTo } from '../mesh/lists.ts';
import { longestExtent } from '../mesh/measure.ts';
import { readBox, type SoftBox } from './box.ts';
import { elementOf, tune } from './elements.ts';
import { fill, MOST_RESOLUTION } from './fill.ts';
import { boundaryOf, type Lattice } from './lattice.ts';
import { readSolid, SOLIDS, type Solid, type SolidName } from './materials.ts';
import { gripsOn, NO_SKIN } from './skin.ts';
import { uploadElements } from './upload.ts';

/** Give either `box` or `mesh`. */
export interface SoftBodyOptions extends DeformableOptions {
  /** A block of cells about `position`. */
  box?: SoftBox;
  /** A closed surface, as any loader returns it. It is filled with cells, which carry it as their skin. */
  mesh?: MeshInput;
  /** The number of cells along the longest side of `mesh`. Default: as many as make about 600 in all. */
  resolution?: number;
  /** Where the box's centre or the mesh's origin goes, in m. Default: the origin. */
  position?: Vec3Like;
  /** About that point. Default: none. */
  rotation?: QuatLike;
  /** A preset, or constants that each default to jello's. */
  material?: SolidName | Partial<Solid>;
}

const RULES = {
  box: anything,
  mesh: cleanMesh,
  resolution: count(1, MOST_RESOLUTION),
  position: vector,
  rotation: readQuat,
  material: readSolid,
  ...deformableRules(SPATIAL),
};

/** A soft body's clearance from bodies, as a fraction of its size. */
const CLEARANCE = 2e-5;
const NONE = { vertices: [], stiffnesses: [] };

export class SoftBody extends Deformable {
  readonly #material: Readonly<Solid>;
  readonly #indices: Uint32Array;

  /** @internal */
  constructor(context: Context, options: unknown) {
    const {
      box: boxOptions,
      mesh,
      resolution,
      position = Vec3.ZERO,
      rotation = Quat.IDENTITY,
      material = SOLIDS.jello,
      ...settings
    } = readOptions('addSoftBody', options, RULES);
    const box = boxOptions === undefined ? undefined : readBox('addSoftBody: box', boxOptions, material);
    either<object>('addSoftBody', 'box or mesh', box, mesh);
    if (box && resolution) {
      throw refusal('addSoftBody: resolution is for a mesh; a box has box.cells');
    }
    const filled = mesh && (delegate ? delegate(fill) : fill)('addSoftBody: mesh', mesh, resolution);
    const unplaced = (filled ?? box) as Lattice;
    const size = longestExtent(unplaced.points);
    const lattice = { ...unplaced, points: place(unplaced.points, rotation, Vec3.ZERO) };
    const elements = lattice.cells.map((cell) => elementOf(lattice.points, cell));
    const fullness = filled ? filled.volume / elements.reduce((sum, { volume }) => sum + volume, 0) : 1;
    const tuning = tune(lattice, elements, material, fullness, size);
    const masses = new Float64Array(lattice.points.length / 3);
    for (const [i, { volume }] of elements.entries()) {
      for (const vertex of lattice.cells[i]) masses[vertex] += (material.density * fullness * volume) / 8;
    }
    const triangles = boundaryOf(lattice);
    super(context, {
      call: 'addSoftBody',
      noun: 'soft body',
      structure: {
        points: lattice.points,
        masses,
        stiffnesses: [],
        rigidities: [],
        restLength: 0,
        threads: [],
        cells: NONE,
        hinges: NONE,
        edges: findEdges(triangles, masses.length).ends,
        triangles,
        vertexOf: mesh?.vertexOf ?? Int32Array.from(upTo(masses.length)),
        size,
        waveRate: 0,
      },
      source: place(mesh?.source ?? unplaced.points, rotation, position),
      numbers: mesh?.numbers,
      made: { ...(filled ?? box)?.made, position, rotation, material },
      settings: { ...settings, clearance: CLEARANCE * size },
      finish(record: DeformableRecord, holds: Holds): Grips | undefined {
        // Only the frame is moved, so that the cells are the same however far from the origin they are.
        record.origin = record.origin.add(position);
        uploadElements(context, record, lattice, elements, tuning, fullness, filled ?? NO_SKIN);
        return filled && gripsOn(context, record, holds, filled);
      },
    });
    this.#material = tuning.material;
    this.#indices = mesh?.indices ?? triangles;
  }

  get kind(): 'softBody' {
    return 'softBody';
  }

  /** As it is simulated: what was asked for, unless that is too stiff for cells so small. */
  get material(): Readonly<Solid> {
    return this.#material;
  }

  /** Three of the caller's vertices to a triangle of the surface. */
  get indices(): Uint32Array {
    return this.#indices;
  }

  /** A unit normal for each vertex of the surface, smooth across seams. Like `positions`, every step refreshes it. */
  get normals(): Float32Array {
    return this.output('normals', this.context.kernel.writeNormals);
  }

  /** m³; negative while it is inside out. */
  volume(): number {
    return this.context.kernel.measureSolid(this.read('volume').address);
  }
}

function place(points: Float64Array, rotation: Quat, position: Vec3): Float64Array {
  const placed = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    placed.set(
      rotation
        .rotate(new Vec3(points[at], points[at + 1], points[at + 2]))
        .add(position)
        .toArray(),
      at,
    );
  }
  return placed;
}
