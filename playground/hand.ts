import { type Deformable, type Particle, type SoftBody, Vec3, type World } from 'hookean';
import { longestSide } from '../scenes/mesh.ts';

/** rad/s, at which the load would bob on the hand's spring. It sags by g / RATE², or 5 cm. */
const RATE = 14;
/** m. The spring is stretched no further, which limits the pull to RATE²·REACH, or six times the load's weight. */
const REACH = 0.3;
/** The hand's mass as a share of the load's. */
const SHARE = 0.2;
/** The radius of the patch by which a soft body is held, as a share of its size. One vertex would pull out as a spike. */
const PATCH = 0.3;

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
    const isSolid = world.softBodies.includes(target as SoftBody);
    const load = target.mass + (isSolid ? 0 : heaviest(world));
    // Damped critically, for the whole load.
    this.#palm = world.addParticle({ position, mass: SHARE * load, damping: (2 * RATE) / SHARE, friction: 0 });
    this.#lead = world.addParticle({ position, pinned: true, mask: 0 });
    world.addSpring(this.#palm, this.#lead, { stiffness: load * RATE ** 2, restLength: 0 });
    for (const held of isSolid ? patchAround(target, position) : [vertex]) target.attach(held, this.#palm);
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

function patchAround({ positions, vertexCount }: Deformable, center: Vec3): number[] {
  const radius = PATCH * longestSide(positions);
  const isNear = (i: number): boolean => center.distanceTo(Vec3.from(positions.subarray(3 * i, 3 * i + 3))) < radius;
  return [...Array(vertexCount).keys()].filter(isNear);
}
