// The bodies as emitted particles see them: where the step has left them, and how they got there.

import { List, Pool, Records } from '../../core/collections';
import { create } from '../../core/heap';
import { Frame } from '../../core/math/frame';
import { Rotation } from '../../core/math/rotation';
import { length, splat, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { WideVector } from '../../core/math/wide';
import { highBound, lowBound } from '../../geometry/bounds';
import { Placement } from '../../geometry/shapes/placement';
import { Tree } from '../../geometry/tree';
import { Body } from '../../state/body';
import { Emitter } from '../../state/emitter';
import { world } from '../../state/world';
import { RUN } from './run';

/** A body, placed in the frame of whichever emitter last came near it. */
@unmanaged
export class Obstacle extends Placement {
  /** Its centre at the start of the step and at the end. */
  from: Vec3;
  to: Vec3;
  /** The body's rotation over the step. */
  @embed turn: Frame;
  body: Body;
  placedFor: Emitter | null;

  placeFor(emitter: Emitter): void {
    if (this.placedFor === emitter) return;
    const origin = emitter.swarm.origin;
    this.placedFor = emitter;
    this.from = this.body.savedPosition.narrowFrom(origin);
    this.to = this.body.position.narrowFrom(origin);
    this.body.seenFrom(origin, this);
  }
}

/** Each step fills it anew. It is allocated with the first emitter, so it cannot be scratch. */
@unmanaged
export class Scenery {
  obstacles: Pool<Obstacle>;
  /** The obstacles that are planes at rest, and a tree over the swept boxes of all the others. */
  planes: List<Obstacle>;
  tree: Tree;
}

export const scenery = persistent<Scenery>();

/** Where the particles of a run were when the step began, or when they were born. Between steps, a page of output. */
export const runStarts = scratch<Records<WideVector>>(RUN * 48);

/** Allocates on first use, so a world with no emitter pays nothing. */
export function createScenery(): void {
  if (changetype<usize>(scenery.tree)) return;
  scenery.obstacles = create<Pool<Obstacle>>();
  scenery.planes = create<List<Obstacle>>();
  scenery.tree = Tree.create();
}

export function surveyScenery(): void {
  const tree = scenery.tree;
  scenery.obstacles.resize(world.bodies.count);
  scenery.planes.count = 0;
  tree.clear();
  for (let i = 0; i < world.bodies.count; i++) {
    const body = world.bodies[i];
    const obstacle = scenery.obstacles[i];
    obstacle.body = body;
    obstacle.placedFor = null;
    let travel: f32 = 0;
    if (body.isAwake) {
      const turn = Rotation.scratch().setInverse(body.savedRotation);
      obstacle.turn.setRotation(turn.setProduct(body.rotation, turn));
      const chord = length(changetype<Vector>(turn).narrow()) * 2;
      travel = <f32>body.position.distanceTo(body.savedPosition) + chord * body.shape.reach;
    } else if (body.shape.isPlane && !body.isConveyor && !body.isOneWay) {
      scenery.planes.push(obstacle);
      continue;
    }
    tree.add(lowBound(body.low, splat(travel)), highBound(body.high, splat(travel)), changetype<usize>(obstacle));
  }
  tree.build();
}
