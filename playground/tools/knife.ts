import { Vec3, type World } from 'hookean';
import type { Ray } from 'three';
import type { Tool } from './tool.ts';

/** How many of the pointer's latest places are drawn. */
const TRAIL = 12;
/** rad from one ray of a stroke to the next, or about two pixels. */
const SPACING = 0.0015;

/** m from the eye. */
const REACH = 1000;

/** Cuts the rope and cloth that the pointer passes over. */
export class Knife implements Tool {
  readonly name: string = 'Cut';
  readonly #world: World;
  #stroke: { origin: Vec3; direction: Vec3 }[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  /** A slash may start beside what it cuts. */
  canGrab(): boolean {
    return true;
  }

  press(ray: Ray): void {
    this.drag(ray);
  }

  drag(ray: Ray): void {
    const [origin, direction] = [Vec3.from(ray.origin), Vec3.from(ray.direction)];
    const last = this.#stroke.at(-1)?.direction ?? direction;
    this.#stroke = [...this.#stroke.slice(1 - TRAIL), { origin, direction }];

    // A quick pointer jumps right over a rope between events.
    const rays = 1 + Math.ceil(last.angleTo(direction) / SPACING);
    const hits = Array.from({ length: rays }, (_, i) =>
      this.#world.raycast({ origin, direction: direction.lerp(last, i / rays), ignore: this.#world.liquids }),
    );
    for (const rope of this.#world.ropes) {
      for (const hit of hits) if (hit?.target === rope) rope.cut(hit.vertex as number);
    }
    const [b, c] = [last, direction].map((way) => origin.addScaled(way, REACH));
    for (const cloth of this.#world.cloths) cloth.cutAlong({ a: origin, b, c });
  }

  release(): void {
    this.#stroke = [];
  }

  cancel(): void {
    this.release();
  }

  get stroke(): Vec3[] {
    return this.#stroke.map(({ origin, direction }) => origin.add(direction));
  }
}
