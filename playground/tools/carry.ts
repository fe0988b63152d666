import { type Particle, Vec3, type World } from 'hookean';
import { Plane, type Ray, Vector3 } from 'three';
import type { Tool } from './tool.ts';

/** The angle at the eye within which a press takes a particle. */
const GRIP = 0.02;
const ORBITAL_PLANE = new Plane(new Vector3(0, 1, 0));

/** Moves a planet or a star, which keeps its velocity. A hand's spring would ring a million times in a step of a day. */
export class Carry implements Tool {
  readonly #world: World;
  readonly #unit: number;
  #held: { particle: Particle; velocity: Vec3; position: Vec3 } | undefined;

  /** `unit` is the metres in one unit of the picture. */
  constructor(world: World, unit: number) {
    this.#world = world;
    this.#unit = unit;
  }

  /** The heaviest that is near the ray, so that a galaxy is taken by its core. */
  #under(ray: Ray): Particle | undefined {
    const place = new Vector3();
    const isNear = ({ position }: Particle): boolean =>
      ray.distanceToPoint(place.copy(position).divideScalar(this.#unit)) < GRIP * place.distanceTo(ray.origin);
    return this.#world.particles.filter(isNear).sort((a, b) => b.mass - a.mass)[0];
  }

  canGrab(ray: Ray): boolean {
    return this.#under(ray) !== undefined;
  }

  press(ray: Ray): void {
    const particle = this.#under(ray);
    this.#held = particle && { particle, velocity: particle.velocity, position: particle.position };
  }

  drag(ray: Ray): void {
    const point = ray.intersectPlane(ORBITAL_PLANE, new Vector3());
    if (this.#held && point) this.#held.position = Vec3.from(point).multiply(this.#unit);
  }

  beforeStep(): void {
    if (!this.#held) return;
    const { particle, ...state } = this.#held;
    Object.assign(particle, state);
  }

  release(): void {
    this.beforeStep();
    this.cancel();
  }

  cancel(): void {
    this.#held = undefined;
  }
}
