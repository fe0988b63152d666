import { Box3, Vector3 } from 'three';
import { Cloth } from '../../deformables/cloth.ts';
import { Deformable } from '../../deformables/deformable.ts';
import { drag } from '../../forces/laws.ts';
import type { Thing } from '../../kernel/thing.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Spring } from '../../particles/links.ts';
import type { Particle } from '../../particles/particle.ts';
import { Body } from '../../rigid/body.ts';
import { SoftBody } from '../../solids/soft-body.ts';
import type { World } from '../../world/world.ts';
import { massBehind } from './figures.ts';
import type { Movable, Picked } from './pick.ts';

/** rad/s, at which the load would bob on the hand's spring. It sags by g / RATE², or 5 cm. */
const RATE = 14;
/** The most that the hand pulls with, in the load's weights. */
const STRENGTH = 6;
/** The mass of the palm that holds a vertex, as a share of the load's. */
const PALM_SHARE = 0.2;
/** 1/s. A body that is held off its centre would swing about the hand for ever. */
const SPIN_DECAY = 6;
/** The radius of the patch by which a soft body is held, as a share of the side of a cube of its volume. */
const SOLID_PATCH = 0.4;
/** The same for a cloth that can tear, as a share of its size. */
const CLOTH_PATCH = 0.06;

/**
 * Pulls a point of a thing with a critically damped spring of limited force. Pinning it to the pointer would pull with any
 * force at all, through the floor and past the length of a rope.
 */
export class Hand {
  readonly target: Movable;
  readonly #world: World;
  readonly #lead: Particle;
  readonly #spring: Spring;
  readonly #made: Thing[] = [];
  /** m. The spring is stretched no further. */
  readonly #reach: number;

  /** `leastReach` in m keeps it brisk in a large scene, and where there is no gravity. */
  constructor(world: World, { target, point, vertex }: Picked, leastReach: number) {
    this.#reach = Math.max(leastReach, (STRENGTH * world.gravity.length()) / RATE ** 2);
    const mass =
      target instanceof Deformable ? loadOn(world, target) : target instanceof Body ? massBehind(target) : target.mass;
    // A cloth's weight is far too little to tear it.
    const load = Math.max(mass, tearingForce(target) / (this.#reach * RATE ** 2));
    const held = target instanceof Deformable ? this.#takeInPalm(world, target, vertex as number, load) : target;
    this.target = target;
    this.#world = world;
    this.#lead = world.addParticle({ position: held instanceof Body ? point : held.position, pinned: true, mask: 0 });
    const anchorA = held instanceof Body ? point : undefined;
    this.#spring = world.addSpring(held, this.#lead, { stiffness: load * RATE ** 2, restLength: 0, anchorA });
    // A spring's own damping acts only along it, and would leave the load to circle the hand.
    this.#made.push(this.#lead, world.addForce(drag({ linear: 2 * RATE * load }), { on: [held] }));
  }

  /** A spring cannot hold a vertex, so a particle does. */
  #takeInPalm(world: World, target: Deformable, vertex: number, load: number): Particle {
    const position = target.vertex(vertex);
    const palm = world.addParticle({ position, mass: PALM_SHARE * load, friction: 0, mask: target.mask });
    const radius = patchRadius(target);
    const patch = Array.from({ length: target.vertexCount }, (_, i) => i).filter(
      (i) => target.vertex(i).distanceTo(position) <= radius && !target.isHeld(i),
    );
    for (const i of patch) target.attach(i, palm);
    this.#made.push(palm);
    return palm;
  }

  /** Whether what it holds has left the world. */
  get isEmpty(): boolean {
    return this.target.removed || this.#spring.removed;
  }

  /** The point that it holds, in m. */
  get position(): Vec3 {
    return this.#spring.anchorA;
  }

  /** Call it before each step. */
  pullTowards(goal: Vec3): void {
    const { target, position } = this;
    this.#lead.position = position.add(goal.subtract(position).limit(this.#reach));
    if (target instanceof Body && target.type === 'dynamic') {
      target.angularVelocity = target.angularVelocity.divide(1 + SPIN_DECAY * this.#world.timeStep);
    }
  }

  /** The spring and the attachments go with their particles. */
  letGo(): void {
    for (const thing of this.#made) thing.remove();
  }
}

/** kg. A rope or a cloth may be carrying the heaviest thing that is at it. */
function loadOn(world: World, target: Deformable): number {
  if (target instanceof SoftBody) return target.mass;
  const bounds = new Box3().setFromArray(target.positions);
  bounds.expandByScalar(0.05 * bounds.getSize(new Vector3()).length());
  const shape = { type: 'box', size: bounds.getSize(new Vector3()) } as const;
  const near = [
    ...world.overlap({ shape, position: bounds.getCenter(new Vector3()) }),
    ...world.particles.filter(({ position }) => bounds.containsPoint(new Vector3().copy(position))),
  ];
  const loose = near.filter((thing) =>
    thing instanceof Body ? thing.type === 'dynamic' : thing.kind === 'particle' && !thing.pinned,
  );
  return target.mass + loose.reduce((most, { mass }) => Math.max(most, mass), 0);
}

/** m. Held by one vertex, a soft body would be drawn out to a spike, and a cloth that can tear would lose that vertex. */
function patchRadius(target: Deformable): number {
  if (target instanceof SoftBody) return SOLID_PATCH * Math.cbrt(target.mass / target.material.density);
  if (!(target instanceof Cloth) || target.tearStrain === Infinity) return 0;
  return CLOTH_PATCH * Math.max(...new Box3().setFromArray(target.positions).getSize(new Vector3()));
}

/** N. What tears a cloth all round the patch by which it is held. Anything else has none. */
function tearingForce(target: Movable): number {
  if (!(target instanceof Cloth) || target.tearStrain === Infinity) return 0;
  return 2 * Math.PI * patchRadius(target) * target.material.stretch * target.tearStrain;
}
