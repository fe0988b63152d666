import type { Rope as Inner, RopeOptions as InnerOptions } from '../deformables/rope.ts';
import { invalid } from '../input/error.ts';
import { readOptions } from '../input/options.ts';
import type { Vec2Like } from '../math/vec2.ts';
import type { World } from '../world/world.ts';
import { DEFORMABLE_RULES, Deformable, type DeformableOptions } from './deformable.ts';
import { AS_IS, forward, type Planar, passed } from './handle.ts';
import { inPlane } from './values.ts';

export type RopeOptions = Planar<
  InnerOptions,
  DeformableOptions & {
    /** m. Vertex 0. */
    from: Vec2Like;
    /** m. Vertex `segments`. */
    to: Vec2Like;
  }
>;

const RULES = {
  from: inPlane,
  to: inPlane,
  ...passed('segments', 'length', 'mass', 'stiffness', 'bend', 'radius', 'breakForce', 'tearStrain'),
  ...DEFORMABLE_RULES,
};

/** In the plane it cannot pass over itself or another rope, unless `selfCollision` or the masks say so. */
export class Rope extends Deformable<Inner> {
  /** m, unstretched. */
  declare readonly length: number;
  /** m. */
  declare radius: number;
  /** N. */
  declare breakForce: number;
  declare tearStrain: number;
  /** Two vertices to each segment. One that has torn has its first vertex twice. Every step refreshes it. */
  declare readonly indices: Uint32Array;

  /** @internal */
  constructor(world: World, options: unknown) {
    const given = readOptions('addRope', options, RULES, ['from', 'to']);
    if (given.length === undefined && given.from.equals(given.to, 0)) {
      throw invalid('addRope: to', [given.to.x, given.to.y], 'it must differ from `from`, unless length is given');
    }
    super(world.addRope(given), 'rope');
  }

  /** Parts both segments at a vertex, or with `other` only that between the two. The next step reports the tears. */
  cut(vertex: number, other?: number): void {
    this.inner.cut(vertex, other);
  }
}

forward(Rope.prototype, 'rope', AS_IS, ['length', 'radius', 'breakForce', 'tearStrain', 'indices']);
