import { type Ray, Vector3 } from 'three';
import { Character } from '../../characters/character.ts';
import type { Cloth } from '../../deformables/cloth.ts';
import { Deformable } from '../../deformables/deformable.ts';
import type { Rope } from '../../deformables/rope.ts';
import { invalid } from '../../input/error.ts';
import { callable, listOf, nonNegative, readOptions } from '../../input/options.ts';
import { Liquid } from '../../liquids/liquid.ts';
import { readDirection, readVec3, type Vec3 } from '../../math/vec3.ts';
import { Particle } from '../../particles/particle.ts';
import { Body } from '../../rigid/body.ts';
import type { SoftBody } from '../../solids/soft-body.ts';
import type { World } from '../../world/world.ts';
import { readWorld } from '../input.ts';

/** What a pointer can take hold of. */
export type Movable = Body | Particle | Rope | Cloth | SoftBody;

type Obstacle = Movable | Character | Liquid;

export interface PickOptions {
  /** Things to reach through, such as a glass wall or the player. Default: none. */
  ignore?: Iterable<Movable | Character | Liquid>;
  /** Whether a thing may be taken. One that may not still hides what is behind it. Default: all may. */
  filter?: (thing: Movable) => boolean;
  /** By how many rad a ray may miss. Default 0.008, or about ten pixels. */
  angle?: number;
  /** By how many m more it may miss at any distance, as an orthographic camera needs. Default 0. */
  margin?: number;
}

export interface Picked {
  /** What was found. */
  readonly target: Movable;
  /** Where, in the world, in m. */
  readonly point: Vec3;
  /** The nearest vertex of a rope, a cloth or a soft body. */
  readonly vertex: number | undefined;
}

function isMovable(value: unknown): value is Movable {
  return value instanceof Body || value instanceof Particle || value instanceof Deformable;
}

/** One that has been removed passes, so that a list may outlive what is on it. */
function obstacle(name: string, value: unknown): Obstacle {
  if (isMovable(value) || value instanceof Character || value instanceof Liquid) return value;
  throw invalid(name, value, 'it must be a body, a character, a particle, a rope, a cloth, a soft body or a liquid');
}

const RULES = {
  ignore: /* @__PURE__ */ listOf(obstacle),
  filter: callable<(thing: Movable) => boolean>,
  angle: nonNegative,
  margin: nonNegative,
};
const RAYS = 48;
/** rad. A spiral that turns by this leaves no side unsearched. */
const GOLDEN_ANGLE = 2.4;

export function readPickOptions(call: string, options: unknown): Required<PickOptions> & { ignore: Obstacle[] } {
  const { ignore = [], filter = () => true, angle = 0.008, margin = 0 } = readOptions(call, options, RULES);
  return { ignore, filter, angle, margin };
}

/**
 * The first thing along a ray that is free to move: a dynamic body, or a particle or vertex that is not held. A near miss
 * counts, since a rope is a thin target and a point has no size. It reaches through liquids.
 */
export function pick(world: World, ray: Ray, options: PickOptions = {}): Picked | undefined {
  readWorld('pick: world', world);
  const origin = readVec3('pick: ray.origin', ray?.origin);
  const direction = readDirection('pick: ray.direction', ray.direction);
  const { filter, angle, margin, ...given } = readPickOptions('pick', options);
  const ignore = [...given.ignore.filter((thing) => !thing.removed), ...world.liquids];
  const isFree = ({ target, vertex }: Picked): boolean => canMove(target, vertex) && filter(target);

  let depth = world.raycast({ origin, direction, ignore })?.distance ?? Infinity;
  let nearest: Picked | undefined;
  const place = new Vector3();
  for (const target of world.particles) {
    if (target.radius > 0 || ignore.includes(target)) continue;
    const found = { target, point: target.position, vertex: undefined };
    const distance = found.point.subtract(origin).dot(direction);
    const slack = margin + angle * distance;
    // One that lies on the floor is level with it, so it may be a little behind what the ray hits.
    if (distance > 0 && distance <= depth + 2 * slack && ray.distanceToPoint(place.copy(found.point)) <= slack) {
      if (isFree(found)) [nearest, depth] = [found, distance - 2 * slack];
    }
  }
  if (nearest) return nearest;

  for (let i = 0; i < RAYS; i++) {
    const aside = direction
      .perpendicular()
      .rotate(direction, GOLDEN_ANGLE * i)
      .withLength(Math.sqrt(i / (RAYS - 1)));
    const hit = world.raycast({
      origin: origin.addScaled(aside, margin),
      direction: direction.addScaled(aside, angle),
      ignore,
    });
    if (!hit || !isMovable(hit.target)) continue;
    const picked = { target: hit.target, point: hit.point, vertex: hit.vertex };
    if (isFree(picked)) return picked;
  }
  return undefined;
}

function canMove(target: Movable, vertex: number | undefined): boolean {
  if (target instanceof Deformable) return !target.isHeld(vertex as number);
  return target instanceof Particle ? !target.pinned : target.type === 'dynamic';
}
