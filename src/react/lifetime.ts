// When things enter and leave the world. React also ends effects where nothing unmounts: layout effects while Suspense
// hides a tree, and all of them under StrictMode and in a hot reload. A simulation in progress has to outlast those.

import { useThree } from '@react-three/fiber';
import { type Ref, useEffect, useInsertionEffect, useLayoutEffect, useState } from 'react';
import type { Scope } from './context.ts';
import { Managed, type Recipe } from './managed.ts';
import { Outlet } from './outlet.ts';
import type { Owner } from './owners.ts';

class Lifetime<T> implements Owner {
  readonly managed: Managed<T> = new Managed();
  readonly #outlet: Outlet<T> = new Outlet();
  readonly #scope: Scope;
  readonly #fail: (error: unknown) => void;
  #ref: Ref<T> | undefined;
  #isMounted: boolean = false;
  /** The world's time when it was first mounted. */
  #start: number | undefined;

  constructor(scope: Scope, fail: (error: unknown) => void) {
    this.#scope = scope;
    this.#fail = fail;
  }

  get value(): T | null {
    return this.managed.value;
  }

  readonly #poll = (): void => this.#followBetweenRenders('poll');

  remake(): void {
    this.#followBetweenRenders('remake');
  }

  #followBetweenRenders(how: 'poll' | 'remake'): void {
    try {
      if (!this.managed[how]()) return;
      this.#scope.owners.add(this);
      this.#outlet.set(this.#ref, this.managed.value);
    } catch (error) {
      this.#scope.polls.delete(this.#poll);
      this.#fail(error);
    }
  }

  /** Returns whether it has changed anything in the world. */
  commit(recipe: Recipe<T>, ref: Ref<T> | undefined): boolean {
    const hasChanged = this.managed.follow(recipe);
    if (hasChanged) this.#scope.owners.add(this);
    if (recipe.watch) this.#scope.polls.add(this.#poll);
    this.#ref = ref;
    this.#outlet.set(ref, this.managed.value);
    return hasChanged;
  }

  /** A ref object keeps its thing while that is hidden, so that joints hold. */
  hide(): void {
    if (this.#outlet.isCallback) this.#outlet.clear();
  }

  mount(): void {
    this.#isMounted = true;
    this.#start ??= this.#scope.binding.world.time;
  }

  /**
   * What has not been stepped goes at once, so that StrictMode's second mount gets a new thing, and an impulse from an
   * effect acts once. The rest waits to see whether it is mounted again.
   */
  unmount(): void {
    this.#isMounted = false;
    if (this.#start === this.#scope.binding.world.time) this.end();
    else queueMicrotask(() => this.#isMounted || this.end());
  }

  /** A callback ref may set state, which an insertion effect must not, so that is left to `hide`. */
  end(): void {
    this.#scope.polls.delete(this.#poll);
    this.#scope.owners.delete(this);
    this.#start = undefined;
    this.managed.clear();
    if (!this.#outlet.isCallback) this.#outlet.clear();
  }
}

/** Keeps what a recipe makes for as long as the caller is mounted, and through a hot reload of the caller. */
export function useLifetime<T>(scope: Scope, recipe: Recipe<T>, ref?: Ref<T>): Lifetime<T> {
  const invalidate = useThree((state) => state.invalidate);
  const [, setState] = useState();
  // An error from between renders is thrown again in one, where an error boundary gets it.
  const fail = (error: unknown): void =>
    setState(() => {
      throw error;
    });
  const [lifetime] = useState(() => new Lifetime<T>(scope, fail));
  const commit = (): void => {
    if (lifetime.commit(recipe, ref)) invalidate();
  };
  useLayoutEffect(commit);
  useLayoutEffect(() => () => lifetime.hide(), [lifetime]);
  useEffect(() => {
    lifetime.mount();
    return () => lifetime.unmount();
  }, [lifetime]);
  // By now every ref of this commit is filled, whatever the order of the components.
  useEffect(commit);
  return lifetime;
}

/**
 * The same for a component of this package, which no hot reload touches. Its thing leaves during the commit that unmounts
 * it, since what replaces it may need its place or its meshes.
 */
export function useManaged<T>(scope: Scope, recipe: Recipe<T>, ref?: Ref<T>): Managed<T> {
  const lifetime = useLifetime(scope, recipe, ref);
  useInsertionEffect(() => () => lifetime.end(), [lifetime]);
  return lifetime.managed;
}
