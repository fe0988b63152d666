// A restore brings back the things of components that have since unmounted, and removes those of components that have since
// mounted. What is rendered decides what is in the world, so both are put right ahead of the next frame.

import type { Context, Keeper, Recall } from '../kernel/context.ts';
import { Thing } from '../kernel/thing.ts';

/** A component or a hook, for as long as it is mounted. */
export interface Owner {
  /** What it has made: a thing, a list of bodies, or anything else, which a restore leaves alone. */
  readonly value: unknown;
  remake(): void;
}

function thingsIn(value: unknown): Thing[] {
  return [value].flat().filter((item) => item instanceof Thing);
}

/** Knows which of a world's things are those of components. */
export class Owners implements Keeper {
  readonly #context: Context;
  readonly #mounted: Set<Owner> = new Set();
  readonly #everOwned: WeakSet<Thing> = new WeakSet();
  /** After a restore, the values that are newer than its snapshot. */
  #undone: Set<unknown> | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Heeds restores until the function that it returns is called. */
  watch(): () => void {
    const { keepers } = this.#context;
    keepers.push(this);
    return () => void keepers.splice(keepers.indexOf(this), 1);
  }

  /** Call it again when the owner has a new value. */
  add(owner: Owner): void {
    this.#mounted.add(owner);
    for (const thing of thingsIn(owner.value)) this.#everOwned.add(thing);
  }

  delete(owner: Owner): void {
    this.#mounted.delete(owner);
  }

  #values(): unknown[] {
    return Array.from(this.#mounted, ({ value }) => value);
  }

  remember(recalls: Recall[]): void {
    const saved = this.#values();
    recalls.push(() => {
      const known = new Set(saved);
      this.#undone ??= new Set();
      for (const value of this.#values()) if (!known.has(value)) this.#undone.add(value);
    });
  }

  /** Does nothing unless there has been a restore since the last call. */
  reconcile(): void {
    const undone = this.#undone;
    if (!undone) return;
    this.#undone = undefined;
    const owned = new Set(this.#values().flatMap(thingsIn));
    for (const thing of [...this.#context.things.values()]) {
      if (this.#everOwned.has(thing) && !owned.has(thing)) thing.remove();
    }
    for (const owner of [...this.#mounted]) {
      const things = undone.has(owner.value) ? thingsIn(owner.value) : [];
      if (things.length > 0 && things.every(({ removed }) => removed)) owner.remake();
    }
  }
}
