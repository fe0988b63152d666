import { invalid } from '../input/error.ts';
import { positive, unlessInfinite } from '../input/options.ts';
import type { Context, Recall } from '../kernel/context.ts';
import { perSpace, type Space } from '../kernel/space.ts';
import type { Spatial } from '../rigid/body.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { Deformable, type DeformableOptions, deformableRules, type Plan } from './deformable.ts';
import type { Surface } from './surface.ts';

export interface TearableOptions<D extends Dimension = Spatial> extends DeformableOptions<D> {
  /** An edge parts under the tension that would stretch it by this share of its length. Default: `Infinity`. */
  tearStrain?: number;
}

const strain = /* @__PURE__ */ unlessInfinite(positive);

/** @internal */
export const tearableRules = /* @__PURE__ */ perSpace((space: Space) => ({
  tearStrain: strain,
  ...deformableRules(space),
}));

function checkStretches(name: string, tearStrain: number, isInextensible?: boolean): void {
  if (isInextensible && tearStrain < Infinity) {
    throw invalid(name, tearStrain, 'a rope with no stiffness has no strain, so give it a breakForce');
  }
}

/** A rope or a cloth. A tear takes edges and triangles away, and leaves every vertex and its number. */
export abstract class Tearable<D extends Dimension = Spatial> extends Deformable<D> {
  #vertexOf: Int32Array;
  #indices: Uint32Array;
  /** The vertices to each of the segments or triangles in `indices`. */
  readonly #corners: number;
  /** `indices` without its tears. */
  #whole: Uint32Array;
  #tearCount: number = 0;
  #edges: ArrayLike<number>;

  /** @internal */
  constructor(context: Context, plan: Plan & { indices: Uint32Array }) {
    const { tearStrain = Infinity, isInextensible } = plan.settings;
    checkStretches(`${plan.call}: tearStrain`, tearStrain, isInextensible);
    super(context, { ...plan, settings: { ...plan.settings, tearStrain } });
    this.#vertexOf = plan.structure.vertexOf;
    this.#whole = plan.indices;
    this.#indices = plan.indices.slice();
    this.#edges = plan.structure.edges;
    this.#corners = plan.structure.triangles.length > 0 ? 3 : 2;
    this.refreshes({ refresh: () => this.indices });
  }

  /**
   * The caller's vertices, two to each segment of a rope, or three to each triangle of a cloth: those are all wound one
   * way, without repeats or triangles of no area. One that has torn has its first vertex throughout, so that it draws as
   * nothing. It is the same array until `cutAlong`, and every step refreshes it.
   */
  get indices(): Uint32Array {
    const { address, tearCount } = this.read('indices');
    const indices = this.#indices;
    const corners = this.#corners;
    if (tearCount === this.#tearCount) return indices;

    for (let i = 0; i < indices.length; i++) {
      const first = i - (i % corners);
      const next = indices[first + ((i + 1) % corners)];
      if (!this.context.kernel.areJoined(address, this.#vertexOf[indices[i]], this.#vertexOf[next])) {
        indices.fill(indices[first], first, first + corners);
      }
    }
    this.#tearCount = tearCount;
    return indices;
  }

  get tearStrain(): number {
    return this.read('tearStrain').tearStrain;
  }
  set tearStrain(value: number) {
    const record = this.edit('tearStrain');
    const name = this.memberName('tearStrain');
    checkStretches(name, strain(name, value), record.isInextensible);
    if (value < Infinity) this.prepareToTear();
    // The loads that were summed while it could not tear are stale.
    if (record.tearStrain === Infinity) record.pinsChanged = true;
    record.tearStrain = value;
    this.context.kernel.stir(this.address);
  }

  /** Parts every edge at a vertex, or with `other` only the edge between the two. The next step reports the tears. */
  cut(vertex: number, other?: number): void {
    const { address } = this.edit('cut');
    const own = this.ownVertex('cut', vertex);
    const end = other === undefined ? own : this.ownVertex('cut', other, 'other');
    this.prepareToTear();
    if (own >= 0 && end >= 0 && (end !== own || other === undefined)) this.context.kernel.cutVertex(address, own, end);
    void this.indices;
    this.context.touch();
  }

  /** @internal Call before anything may part one of its edges. */
  prepareToTear(): void {}

  /** @internal */
  protected override renumber(surface: Surface): void {
    super.renumber(surface);
    this.#vertexOf = surface.vertexOf;
    this.#whole = surface.indices;
    this.#indices = surface.indices.slice();
    this.#edges = surface.edges.ends;
    this.#tearCount = 0;
  }

  /** @internal The edges that have parted, by the caller's numbers for their ends. */
  get tears(): number[] {
    const edges = this.#edges;
    return Array.from(edges)
      .filter((_, i) => !this.context.kernel.areJoined(this.address, edges[i], edges[i ^ 1]))
      .map((own) => this.callersVertex(own));
  }

  /** @internal */
  override remember(recalls: Recall[]): void {
    super.remember(recalls);
    recalls.push(() => {
      if (this.#tearCount === 0) return;
      this.#indices.set(this.#whole);
      this.#tearCount = 0;
    });
  }
}
