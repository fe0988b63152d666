import { callable } from '../input/options.ts';
import type { EventName } from '../kernel/event-types.ts';
import { changedKeys, type Options } from './changes.ts';
import { EVENT_PROPS, type Listener } from './events.ts';

/** What one render asks for. */
export interface Recipe<T> {
  /** Compared by value with those of the last render. */
  readonly options: Options;
  /** Props such as `onContact`. */
  readonly events?: Options;
  /** Lists what it depends on that can change with no render, such as meshes and the contents of refs. */
  watch?(list: unknown[]): void;
  /** `null` while something that it needs is missing. */
  make(): T | null;
  /** Follows the options that have `changed`, and what is watched if that `hasShifted`. `undefined` has it made again. */
  update?(value: T, changed: readonly string[], hasShifted: boolean): T | undefined;
  remove(value: T): void;
  listen?(value: T, name: EventName, listener: Listener): () => void;
}

const scratch: unknown[] = [];

/** Keeps something of the engine's in line with the latest recipe. */
export class Managed<T> {
  value: T | null = null;
  #recipe: Recipe<T> | undefined;
  #watched: unknown[] = [];
  /** By the names of their props. An event that nothing listens to costs no time. */
  readonly #listening: Map<string, () => void> = new Map();

  /** Returns whether it has changed anything in the world. */
  follow(recipe: Recipe<T>): boolean {
    const former = this.#recipe;
    const changed = changedKeys(former?.options ?? {}, recipe.options);
    const hasShifted = this.#hasShifted(recipe);
    const isDue = !former || hasShifted || changed.length > 0;
    this.#recipe = recipe;
    if (isDue) {
      const updated = this.value === null ? undefined : recipe.update?.(this.value, changed, hasShifted);
      if (updated === undefined) this.#remove();
      this.value = updated ?? recipe.make();
      // A cloth gives its meshes new geometries, so this comes after.
      this.#watched = [];
      recipe.watch?.(this.#watched);
    }
    this.#listen(recipe);
    return isDue;
  }

  /** The same, for what has changed since the last render. */
  poll(): boolean {
    return this.#recipe !== undefined && this.#hasShifted(this.#recipe) && this.follow(this.#recipe);
  }

  /** The same, with a new thing. */
  remake(): boolean {
    const recipe = this.#recipe;
    this.clear();
    return recipe !== undefined && this.follow(recipe);
  }

  clear(): void {
    this.#remove();
    this.#recipe = undefined;
  }

  #hasShifted(recipe: Recipe<T>): boolean {
    recipe.watch?.(scratch);
    let isSame = scratch.length === this.#watched.length;
    // Popping keeps the array's room, so a frame makes no garbage.
    while (scratch.length > 0) isSame = scratch.pop() === this.#watched[scratch.length] && isSame;
    return !isSame;
  }

  #listen({ events = {}, listen }: Recipe<T>): void {
    for (const [prop, stop] of this.#listening) {
      if (events[prop]) continue;
      stop();
      this.#listening.delete(prop);
    }
    const { value } = this;
    if (value === null || !listen || (value as { removed?: boolean }).removed) return;
    for (const [prop, listener] of Object.entries(events)) {
      if (!listener || this.#listening.has(prop)) continue;
      callable(prop, listener);
      const relay: Listener = (event) => (this.#recipe?.events?.[prop] as Listener | undefined)?.(event);
      this.#listening.set(prop, listen(value, EVENT_PROPS[prop], relay));
    }
  }

  #remove(): void {
    for (const stop of this.#listening.values()) stop();
    this.#listening.clear();
    if (this.value !== null) this.#recipe?.remove(this.value);
    this.value = null;
  }
}
