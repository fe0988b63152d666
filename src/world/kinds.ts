import type { Character } from '../characters/character.ts';
import type { Cloth } from '../deformables/cloth.ts';
import type { Rope } from '../deformables/rope.ts';
import type { Thing } from '../kernel/thing.ts';
import type { Liquid } from '../liquids/liquid.ts';
import type { Particle } from '../particles/particle.ts';
import type { Dimension } from '../rigid/dimension.ts';
import type { SoftBody } from '../solids/soft-body.ts';

/** The kinds of thing that only one of 3D and 2D has, or that each makes in its own way. `never` is one that it lacks. */
export interface Kinds {
  cloth: Thing;
  softBody: Thing;
  springMesh: Thing;
}

export interface SpatialKinds {
  cloth: Cloth;
  softBody: SoftBody;
  springMesh: never;
}

type Extended<D extends Dimension, K extends Kinds> = D['body'] | Character<D> | Rope<D> | K['cloth'] | K['softBody'];

/** What can fall asleep. */
export type Sleeper<D extends Dimension, K extends Kinds> = Extended<D, K> | Liquid<D>;

/** What can touch something, or be found by any query. */
export type Collidable<D extends Dimension, K extends Kinds> = Particle<D> | Extended<D, K>;

/** What a ray can hit. No other query finds a liquid. */
export type RayTarget<D extends Dimension, K extends Kinds> = Collidable<D, K> | Liquid<D>;
