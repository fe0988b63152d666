import { Frame } from '../../core/math/frame';
import { Rotation } from '../../core/math/rotation';
import { plus, plusScaled, splat, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Search } from '../../geometry/search';
import { ballOf } from '../../geometry/shapes/ball';
import { Shape } from '../../geometry/shapes/shape';
import { Body, nobody } from '../../state/body';
import { Deformable } from '../../state/deformables/deformable';
import { Particle } from '../../state/particle';
import { rigid } from '../../state/rigid-system';
import { world } from '../../state/world';
import { shapeOfSurface } from './deformables';
import { query } from './query';
import { shown } from './trees';

enum Stage {
  Static,
  Moving,
  BallsInTree,
  BallsInTurn,
  Deformables,
  Done,
}

/** Goes through the bodies, balls and deformables that the query wants, and that it may meet before its nearest hit so far. */
@unmanaged
class Candidates {
  /** The present one. */
  target: usize;
  shape: Shape;
  position: Vector;
  rotation: Rotation;

  /** A box and a ball about the query's position, which both hold its shape. */
  half: Vec3;
  radius: f32;
  /** A ball that stands still is searched for as its centre, within its radius. That finds fewer boxes than its own would. */
  margin: f32;
  stage: Stage;
  search: Search;
  nextParticle: i32;

  /** A ray or a point has no shape. */
  begin(shape: Shape | null): void {
    this.radius = shape ? shape.reach : 0;
    const isStillBall = shape !== null && shape.isBall && query.direction.lengthSquared() === 0;
    this.margin = isStillBall ? this.radius : 0;
    this.half = splat(this.radius - this.margin);
    if (shape !== null && !shape.isBall) {
      const frame = scratch<Frame>();
      frame.setRotation(query.rotation);
      const half = frame.outwardExtents(plus(f32x4.abs(shape.middle), shape.half));
      this.half = plusScaled(f32x4.pmin(half, this.half), this.half, 1e-6);
    }
    const gap = <f32>(query.margin * (1 + 1e-6));
    this.radius += gap;
    this.half = plus(this.half, splat(gap));
    this.target = 0;
    this.enter(Stage.Static);
  }

  next(): bool {
    // A body's sensor parts follow it.
    if (query.sensors && this.stage <= Stage.Moving && this.target !== 0 && this.shape.sensor !== null) {
      this.shape = changetype<Shape>(this.shape.sensor);
      return true;
    }
    this.target = 0;
    while (this.stage !== Stage.Done) {
      const stage = this.stage;
      if (stage === Stage.BallsInTurn) {
        while (this.nextParticle < world.particles.count)
          if (this.takeBall(world.particles[this.nextParticle++])) return true;
      }
      const item: usize = stage === Stage.BallsInTurn ? 0 : this.search.next(query.distance + this.margin);
      if (!item) this.enter(stageAfter(stage));
      else if (stage === Stage.BallsInTree) {
        if (this.takeBall(shown.balls[<i32>item - 1])) return true;
      } else if (stage === Stage.Deformables) {
        if (this.takeDeformable(world.deformables[<i32>item - 1])) return true;
      } else if (query.wantsBody(changetype<Body>(item))) {
        this.takeBody(changetype<Body>(item));
        return !this.shape.isAllSensors || this.next();
      }
    }
    return false;
  }

  /** Records a hit on one of its pieces, with a normal in its own frame. */
  hit(index: i32, distance: f64, normal: Vector): void {
    query.hitAlong(this.target, this.shape.firstPiece + index, distance, this.rotation.apply(normal, normal));
  }

  takeBody(body: Body): void {
    this.target = changetype<usize>(body);
    this.shape = body.shape;
    this.position = body.position;
    this.rotation = body.rotation;
  }

  private enter(stage: Stage): void {
    this.stage = stage;
    this.nextParticle = 0;
    if (stage === Stage.BallsInTurn || stage === Stage.Done) return;
    let tree = shown.ballTree;
    if (stage === Stage.Deformables) tree = shown.fitDeformables();
    else if (stage !== Stage.BallsInTree) tree = (stage ? rigid.movingTree : rigid.staticTree).tidied();
    this.search = Search.scratch().follow(tree, query.position, query.direction, this.half);
  }

  private takeDeformable(body: Deformable): bool {
    if (!query.wants(body)) return false;
    this.target = changetype<usize>(body);
    this.shape = shapeOfSurface(body);
    this.position = body.origin;
    this.rotation = nobody.rotation;
    return true;
  }

  private takeBall(ball: Particle): bool {
    if (!ball.isBall) return false;
    const line = Vector.scratch().setDifference(ball.shownPosition, query.position);
    const isRay = query.direction.lengthSquared() > 0;
    const reach = 1.001 * (this.radius + ball.radius) + (isRay ? 0 : max(query.distance, 0));
    if (line.addScaled(query.direction, -max(line.dot(query.direction), 0)).lengthSquared() > reach * reach)
      return false;
    if (!query.wants(ball)) return false;
    this.target = changetype<usize>(ball);
    this.shape = ballOf(ball.radius);
    this.position = ball.shownPosition;
    this.rotation = nobody.rotation;
    return true;
  }
}

function stageAfter(stage: Stage): Stage {
  if (stage === Stage.Static) return Stage.Moving;
  if (stage === Stage.Moving && world.particles.count > 0)
    return shown.hasBallTree() ? Stage.BallsInTree : Stage.BallsInTurn;
  return stage !== Stage.Deformables && world.deformables.count > 0 ? Stage.Deformables : Stage.Done;
}

export const candidates = scratch<Candidates>();
