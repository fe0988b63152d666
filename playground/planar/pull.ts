import type { Body, Particle, SoftBody, Vec2, World } from 'hookean/2d';
import { IVORY } from '../render/look.ts';
import type { PlanarGesture } from './gallery.ts';
import { fillDisc, strokeLine } from './marks.ts';

/** rad/s, at which the load would bob on the pointer. */
const RATE = 10;
/** m/s². However far the pointer goes, it pulls with no more than this times the load's mass. */
const HARDEST = 80;
/** A soft body is held by a patch of this share of its size, on a palm of this share of its mass. */
const PATCH = 0.3;
const PALM = 0.3;

interface Hold {
  point(): Vec2;
  /** Pulls with this acceleration, less what damps the motion. */
  pull(acceleration: Vec2): void;
  letGo?(): void;
}

function holdBody(body: Body, point: Vec2): Hold {
  const own = body.toLocal(point);
  return {
    point: () => body.toWorld(own),
    pull(acceleration: Vec2): void {
      body.applyForce(acceleration.addScaled(body.velocity, -2 * RATE).multiply(body.mass), body.toWorld(own));
      body.applyTorque(-RATE * body.inertia * body.angularVelocity);
    },
  };
}

function holdSoftBody(world: World, body: SoftBody, point: Vec2): Hold {
  const position = body.vertex(body.nearestVertex(point));
  const palm: Particle = world.addParticle({ position, mass: PALM * body.mass, damping: (2 * RATE) / PALM, mask: 0 });
  const radius = PATCH * Math.sqrt(body.mass / body.material.density);
  for (let i = 0; i < body.vertexCount; i++) if (body.vertex(i).distanceTo(position) <= radius) body.attach(i, palm);
  return {
    point: () => palm.position,
    pull: (acceleration) => palm.applyForce(acceleration.multiply(body.mass)),
    letGo: () => palm.remove(),
  };
}

/** Drags bodies and soft bodies with a spring of limited force. */
export class Pull implements PlanarGesture {
  readonly #world: World;
  #grip: { hold: Hold; goal: Vec2 } | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  #bodyAt(point: Vec2): Body | undefined {
    const target = this.#world.closestPoint({ point, maxDistance: 0 })?.target;
    return target && 'type' in target && target.type === 'dynamic' ? target : undefined;
  }

  /** A line from inside an outline crosses it an odd number of times. */
  #softBodyAt({ x, y }: Vec2): SoftBody | undefined {
    return this.#world.softBodies.find(({ positions, outline }) => {
      const crossings = outline.filter((from, i) => {
        const to = outline[(i + 1) % outline.length];
        const share = (y - positions[2 * from + 1]) / (positions[2 * to + 1] - positions[2 * from + 1]);
        return share >= 0 && share < 1 && positions[2 * from] * (1 - share) + positions[2 * to] * share > x;
      });
      return crossings.length % 2 === 1;
    });
  }

  canGrab(point: Vec2): boolean {
    return Boolean(this.#bodyAt(point) ?? this.#softBodyAt(point));
  }

  press(point: Vec2): void {
    const [body, softBody] = [this.#bodyAt(point), this.#softBodyAt(point)];
    const hold = body ? holdBody(body, point) : softBody && holdSoftBody(this.#world, softBody, point);
    this.#grip = hold && { hold, goal: point };
  }

  drag(point: Vec2): void {
    if (this.#grip) this.#grip.goal = point;
  }

  release(): void {
    this.#grip?.hold.letGo?.();
    this.#grip = undefined;
  }

  cancel(): void {
    this.release();
  }

  beforeStep(): void {
    if (!this.#grip) return;
    const { hold, goal } = this.#grip;
    hold.pull(
      goal
        .subtract(hold.point())
        .multiply(RATE * RATE)
        .limit(HARDEST),
    );
  }

  draw(context: CanvasRenderingContext2D, pixel: number): void {
    if (!this.#grip) return;
    const { hold, goal } = this.#grip;
    strokeLine(context, hold.point(), goal, 2 * pixel, IVORY);
    fillDisc(context, hold.point(), 4 * pixel, IVORY);
  }
}
