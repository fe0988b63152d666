import type { Cloth } from '../deformables/cloth.ts';
import { Deformable } from '../deformables/deformable.ts';
import type { Rope } from '../deformables/rope.ts';
import type { Particle } from '../particles/particle.ts';
import type { Body } from '../rigid/body.ts';

export interface ContactEvent {
  readonly a: Particle | Rope | Cloth;
  readonly b: Particle | Body;
}

interface Touch extends ContactEvent {
  isFresh: boolean;
}

/** Turns the kernel's word of what touched in each step into beginnings and ends. */
export class Touches {
  readonly #all: Touch[] = [];
  readonly #byPair: Map<ContactEvent['a'], Map<ContactEvent['b'], Touch>> = new Map();

  /** Returns whether the touch is new. */
  note(a: ContactEvent['a'], b: ContactEvent['b']): boolean {
    const partners = this.#byPair.get(a) ?? new Map<ContactEvent['b'], Touch>();
    const known = partners.get(b);
    if (known) {
      known.isFresh = true;
      return false;
    }
    const touch = { a, b, isFresh: true };
    this.#byPair.set(a, partners.set(b, touch));
    this.#all.push(touch);
    return true;
  }

  /** Ends the touches that the step did not renew. A sleeper reports none, but stays where it lies. */
  expire(onEnd: (event: ContactEvent) => void): void {
    const all = this.#all;
    let kept = 0;
    for (let i = 0; i < all.length; i++) {
      const touch = all[i];
      const { a, b } = touch;
      if (touch.isFresh || (a instanceof Deformable && !a.removed && a.sleeping)) {
        touch.isFresh = false;
        all[kept++] = touch;
        continue;
      }
      const partners = this.#byPair.get(a);
      if (partners?.delete(b) && partners.size === 0) this.#byPair.delete(a);
      onEnd({ a, b });
    }
    if (kept < all.length) all.length = kept;
  }
}
