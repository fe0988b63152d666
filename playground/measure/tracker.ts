import { Vec3 } from 'hookean';
import { IVORY } from '../render/look.ts';
import type { AnyWorld } from './gauges.ts';

/** More arrows than this hide the scene. */
const MOST_MOVERS = 48;
/** Of all the rope, cloth and soft bodies together. */
const VERTICES = 24;
const TRAIL_STEPS = 75;

type Point = { x: number; y: number; z?: number };

interface Subject {
  thing: { readonly removed: boolean };
  position(): Point;
  /** Default: the mean over the last step. */
  velocity?(): Point;
  /** kg. A single vertex has none. */
  mass?: number;
  color?: string;
  trailSteps?: number;
}

function inSpace({ x, y, z = 0 }: Point): Vec3 {
  return new Vec3(x, y, z);
}

/** Follows one point from step to step, in space or in the plane. */
export class Tracker {
  readonly subject: Required<Pick<Subject, 'color' | 'trailSteps'>> & Subject;
  position: Vec3;
  velocity: Vec3;
  /** N: the change of its momentum over the last step, so that a bounce counts too. */
  force: Vec3 = Vec3.ZERO;
  /** The oldest point comes first. */
  readonly trail: Vec3[];
  #before: Vec3;

  constructor(subject: Subject) {
    this.subject = { color: IVORY, trailSteps: TRAIL_STEPS, ...subject };
    this.position = this.#before = inSpace(subject.position());
    this.velocity = inSpace(subject.velocity?.() ?? Vec3.ZERO);
    this.trail = [this.position];
  }

  follow(seconds: number, extendsTrail: boolean): void {
    const { position, velocity, mass = 0, trailSteps } = this.subject;
    const earlier = this.velocity;
    [this.#before, this.position] = [this.position, inSpace(position())];
    this.velocity = velocity ? inSpace(velocity()) : this.position.subtract(this.#before).divide(seconds);
    this.force = this.velocity.subtract(earlier).multiply(mass / seconds);
    // It ends a step behind, as the picture does.
    if (extendsTrail && this.trail.push(this.#before) > trailSteps) this.trail.shift();
  }

  /** Where it is drawn, `alpha` of the way through the last step. */
  at(alpha: number): Vec3 {
    return this.#before.lerp(this.position, alpha);
  }
}

/** No more than `most` of them, evenly spread. */
function spread<Item>(items: Item[], most: number): Item[] {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, i) => i % stride === 0);
}

export interface Tracking {
  /** The length in steps of the trail of each particle that has one, by its number. Default: all that moves has one. */
  trails?: Readonly<Record<number, number>>;
  colorOf(particle: number): string;
}

/** For the particles and bodies that can move, and the centres and a few vertices of what can bend. */
export function trackersIn(world: AnyWorld, { trails, colorOf }: Tracking): Tracker[] {
  const trailSteps = trails ? 0 : TRAIL_STEPS;
  const particles = world.particles.flatMap((thing, i): Subject[] => {
    const motion = { position: () => thing.position, velocity: () => thing.velocity, mass: thing.mass };
    return thing.pinned ? [] : [{ thing, ...motion, color: colorOf(i), trailSteps: trails?.[i] ?? trailSteps }];
  });
  const bodies = world.bodies.flatMap((thing): Subject[] => {
    if (thing.type !== 'dynamic') return [];
    // A vertex flutters, so a long trail would be a scribble.
    return [
      { thing, position: () => thing.centerOfMass, velocity: () => thing.velocity, mass: thing.mass, trailSteps },
    ];
  });
  const characters = world.characters.map(
    (thing): Subject => ({
      thing,
      position: () => thing.centerOfMass,
      velocity: () => thing.velocity,
      mass: thing.mass,
      trailSteps,
    }),
  );
  const bending = [...world.ropes, ...('cloths' in world ? world.cloths : []), ...world.softBodies];
  const parts = bending.flatMap((thing): Subject[] => {
    const count = Math.floor(VERTICES / bending.length);
    // Steps of the golden ratio do not line up with the rows of a grid.
    const vertices = Array.from({ length: count }, (_, i) => Math.floor(((0.618 * (i + 1)) % 1) * thing.vertexCount));
    // A vertex flutters, so a long trail would be a scribble.
    return [
      { thing, position: () => thing.center, mass: thing.mass, trailSteps },
      ...vertices.map((vertex) => ({ thing, position: () => thing.vertex(vertex), trailSteps: trailSteps / 5 })),
    ];
  });
  return [...spread([...particles, ...bodies], MOST_MOVERS), ...characters, ...parts].map(
    (subject) => new Tracker(subject),
  );
}
