import { readOptions } from '../input/options.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import type { Particle as Inner, ParticleOptions as InnerOptions } from '../particles/particle.ts';
import type { World } from '../world/world.ts';
import { COLLIDER_OPTIONS, Collider } from './collider.ts';
import { AS_IS, forward, type Planar, passed, VECTOR } from './handle.ts';
import { flatten, inPlane } from './values.ts';

export type ParticleOptions = Planar<
  InnerOptions,
  {
    /** m. Default: the origin. */
    position?: Vec2Like;
    /** m/s. Default: at rest. */
    velocity?: Vec2Like;
  }
>;

const RULES = {
  position: inPlane,
  velocity: inPlane,
  ...passed('mass', 'radius', ...COLLIDER_OPTIONS, 'pinned', 'userData'),
};

/** A point mass, or with a radius a disc that slides without turning. */
export class Particle extends Collider<Inner> {
  /** kg. */
  declare mass: number;
  /** m. */
  declare radius: number;
  declare pinned: boolean;
  /** m/s², from everything that acted on it at the end of the last step, rods and contacts too. */
  declare readonly acceleration: Vec2;

  /** @internal */
  constructor(world: World, options: unknown) {
    super(world.addParticle(readOptions('addParticle', options, RULES)));
  }

  /** m. A pinned particle that is given a position travels there during the next step, and drags what hangs on it. */
  get position(): Vec2 {
    return flatten(this.inner.position);
  }
  set position(value: Vec2Like) {
    this.inner.position = inPlane('particle.position', value);
  }

  /** m/s. Always zero while pinned. */
  get velocity(): Vec2 {
    return flatten(this.inner.velocity);
  }
  set velocity(value: Vec2Like) {
    this.inner.velocity = inPlane('particle.velocity', value);
  }

  /** Stops it and holds it where it is. */
  pin(): void {
    this.inner.pin();
  }

  unpin(): void {
    this.inner.unpin();
  }

  /** Adds a force in N, which acts through the next step and is then cleared. */
  applyForce(force: Vec2Like): void {
    this.inner.applyForce(inPlane('particle.applyForce: force', force));
  }

  clearForces(): void {
    this.inner.clearForces();
  }

  /** Changes its momentum at once, in N·s. */
  applyImpulse(impulse: Vec2Like): void {
    this.inner.applyImpulse(inPlane('particle.applyImpulse: impulse', impulse));
  }
}

forward(Particle.prototype, 'particle', AS_IS, ['mass', 'radius', 'pinned']);
forward(Particle.prototype, 'particle', VECTOR, ['acceleration']);
