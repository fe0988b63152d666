import type { Deformable, Particle, Vec3, World } from 'hookean';
import { longestSide } from '../scenes/mesh.ts';

/** rad/s, at which the load would bob on the hand's spring. It sags by g / RATE², or 5 cm. */
const RATE = 14;
/** m. The spring is stretched no further, which limits the pull to RATE²·REACH, or six times the load's weight. */
const REACH = 0.3;
/** The hand's mass as a share of the load's. */
const SHARE = 0.2;
/** The radius of the patch by which a soft body is held, as a share of the side of a cube of its volume. */
const SOLID_PATCH = 0.4;
/** The same for a cloth that can tear, as a share of its size. */
const CLOTH_PATCH = 0.06;

/** Whether the scene has pinned or attached this vertex. Taking hold of it would undo that. */
export function isHeld(target: Deformable, vertex: number): boolean {
  const pins: number[] = target.userData?.pins ?? [];
  // The duplicates at a seam are held too.
  return pins.some((pin) => target.vertex(pin).equals(target.vertex(vertex)));
}

/**
 * Holds a vertex, and pulls it with a spring of limited force. Pinning it to the pointer would pull with any force at
 * all, through the floor and past the length of a rope.
 */
export class Hand {
  readonly #palm: Particle;
  readonly #lead: Particle;

  constructor(world: World, target: Deformable, vertex: number) {
    const position = target.vertex(vertex);
    const isSolid = world.softBodies.some((body) => body === target);
    const load = target.mass + (isSolid ? 0 : heaviest(world));
    // Damped critically, for the whole load.
    this.#palm = world.addParticle({ position, mass: SHARE * load, damping: (2 * RATE) / SHARE, friction: 0 });
    this.#lead = world.addParticle({ position, pinned: true, mask: 0 });
    world.addSpring(this.#palm, this.#lead, { stiffness: load * RATE ** 2, restLength: 0 });
    const radius = patchRadius(world, target);
    for (let i = 0; i < target.vertexCount; i++) {
      if (target.vertex(i).distanceTo(position) <= radius && !isHeld(target, i)) target.attach(i, this.#palm);
    }
  }

  get position(): Vec3 {
    return this.#palm.position;
  }

  /** Call it before each step. */
  pullTowards(point: Vec3): void {
    this.#lead.position = this.position.add(point.subtract(this.position).limit(REACH));
  }

  /** The spring and the attachments go with their particles. */
  letGo(): void {
    this.#palm.remove();
    this.#lead.remove();
  }
}

/** kg. What a rope or a cloth may be carrying. */
function heaviest({ bodies, particles }: World): number {
  const loose = [...bodies.filter(({ type }) => type === 'dynamic'), ...particles];
  return Math.max(0, ...loose.map(({ mass }) => mass));
}

/** m. Held by one vertex, a soft body would be drawn out to a spike, and a cloth would lose just that vertex. */
function patchRadius({ softBodies, cloths }: World, target: Deformable): number {
  const solid = softBodies.find((body) => body === target);
  if (solid) return SOLID_PATCH * Math.cbrt(solid.mass / solid.material.density);
  const canTear = cloths.some((cloth) => cloth === target && cloth.tearStrain < Infinity);
  return canTear ? CLOTH_PATCH * longestSide(target.positions) : 0;
}
