import type { Character } from '../characters/character.ts';
import type { Cloth } from '../deformables/cloth.ts';
import type { Rope } from '../deformables/rope.ts';
import type { Thing } from '../kernel/thing.ts';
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

/** What can fall asleep. */
export type Sleeper<D extends Dimension, K extends Kinds> =
  D['body'] | Character<D> | Rope<D> | K['cloth'] | K['softBody'];

/** What can touch something, or be hit by a ray. */
export type Collidable<D extends Dimension, K extends Kinds> = Particle<D> | Sleeper<D, K>;
