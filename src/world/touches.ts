import type { Archive } from '../kernel/archive.ts';
import type { Meeting, Striking, Touching } from '../kernel/event-types.ts';
import type { Spatial } from '../rigid/body.ts';
import type { Dimension } from '../rigid/dimension.ts';
import type { Collidable, Kinds, SpatialKinds } from './kinds.ts';

export interface TouchEvent<D extends Dimension = Spatial, K extends Kinds = SpatialKinds>
  extends Touching<Collidable<D, K>> {}

export interface ContactEvent<D extends Dimension = Spatial, K extends Kinds = SpatialKinds>
  extends Meeting<D['vector'], Collidable<D, K>> {}

export interface ImpactEvent<D extends Dimension = Spatial, K extends Kinds = SpatialKinds>
  extends Striking<D['vector'], Collidable<D, K>> {}

type Toucher = TouchEvent['a'];

/** The solid parts of two things have one touch between them, and each sensor part has its own. */
export interface Touch {
  /** As it began. */
  readonly event: TouchEvent;
  /** The number of each one's sensor part, or −1. */
  readonly sensorA: number;
  readonly sensorB: number;
  isFresh: boolean;
  /** Its `'contact'` event, while the step that it began in is being collected. */
  begun?: { impulse: number };
}

/** A sleeper reports no touches, but stays where it lies. */
function isAtRest({ a, b }: TouchEvent): boolean {
  return a.isIdle && b.isIdle && (a.sleeping || b.sleeping || (a.kind === 'body' && a.type === 'kinematic'));
}

/** Turns the kernel's word of what touched in each step into beginnings and ends. */
export class Touches {
  readonly #all: Touch[] = [];
  readonly #byPair: Map<Toucher, Map<Toucher, Touch[]>> = new Map();

  /** Two of a kind can change places. */
  find(a: Toucher, b: Toucher, sensorA: number, sensorB: number): Touch | undefined {
    return this.#findInOrder(a, b, sensorA, sensorB) ?? this.#findInOrder(b, a, sensorB, sensorA);
  }

  #findInOrder(a: Toucher, b: Toucher, sensorA: number, sensorB: number): Touch | undefined {
    const touches = this.#byPair.get(a)?.get(b);
    if (touches) for (const touch of touches) if (touch.sensorA === sensorA && touch.sensorB === sensorB) return touch;
    return undefined;
  }

  add(touch: Touch): void {
    const { a, b } = touch.event;
    const partners = this.#byPair.get(a) ?? new Map<Toucher, Touch[]>();
    this.#byPair.set(a, partners.set(b, [...(partners.get(b) ?? []), touch]));
    this.#all.push(touch);
  }

  exchange(archive: Archive): void {
    const ends = archive.things(this.#all.flatMap(({ event }) => [event.a, event.b]));
    const details = archive.value(
      this.#all.map(
        ({ event: { partA, partB, triangleA, triangleB }, sensorA, sensorB }) =>
          [partA, partB, triangleA, triangleB, sensorA, sensorB] as const,
      ),
    );
    if (!archive.isReading) return;
    for (const [i, [partA, partB, triangleA, triangleB, sensorA, sensorB]] of details.entries()) {
      const event = { a: ends[2 * i], b: ends[2 * i + 1], partA, partB, triangleA, triangleB };
      this.add({ event, sensorA, sensorB, isFresh: false });
    }
  }

  copy(): Touches {
    const copy = new Touches();
    for (const touch of this.#all) copy.add({ ...touch });
    return copy;
  }

  /** Ends the touches that the step did not renew. */
  expire(onEnd: (event: TouchEvent) => void): void {
    const all = this.#all;
    let kept = 0;
    for (let i = 0; i < all.length; i++) {
      const touch = all[i];
      if (touch.isFresh || isAtRest(touch.event)) {
        touch.isFresh = false;
        touch.begun = undefined;
        all[kept++] = touch;
      } else {
        this.#forget(touch);
        onEnd(touch.event);
      }
    }
    if (kept < all.length) all.length = kept;
  }

  #forget(touch: Touch): void {
    const { a, b } = touch.event;
    const partners = this.#byPair.get(a) as Map<Toucher, Touch[]>;
    const others = (partners.get(b) as Touch[]).filter((other) => other !== touch);
    if (others.length > 0) partners.set(b, others);
    else if (partners.delete(b) && partners.size === 0) this.#byPair.delete(a);
  }
}
