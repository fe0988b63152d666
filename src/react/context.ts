import { type Context, createContext, useContext, useLayoutEffect, useRef } from 'react';
import { refusal } from '../input/error.ts';
import { callable } from '../input/options.ts';
import type { Binding } from '../three/binding.ts';
import type { World } from '../world/world.ts';
import type { Owners } from './owners.ts';

/** What one `<Physics>` gives everything inside it. */
export interface Scope {
  readonly binding: Binding;
  /** Called ahead of each frame, to look for changes that no render tells of. */
  readonly polls: Set<() => void>;
  readonly owners: Owners;
}

export const ScopeContext: Context<Scope | null> = /* @__PURE__ */ createContext<Scope | null>(null);

/** `name` is the caller's, for the message. */
export function useScope(name: string): Scope {
  const scope = useContext(ScopeContext);
  if (!scope) throw refusal(`${name} must be used inside <Physics>`);
  return scope;
}

/** The world of the nearest `<Physics>`. */
export function useWorld(): World {
  return useScope('useWorld').binding.world;
}

/** The binding of the nearest `<Physics>`, for vehicles, ragdolls, `objectOf` and the rest of `hookean/three`. */
export function useBinding(): Binding {
  return useScope('useBinding').binding;
}

/** Calls the listener of the latest render ahead of each step, as `applyForce` needs. */
export function useBeforeStep(listener: (world: World) => void): void {
  const { binding } = useScope('useBeforeStep');
  const latest = useRef(callable<typeof listener>('useBeforeStep: listener', listener));
  useLayoutEffect(() => {
    latest.current = listener;
  });
  useLayoutEffect(() => binding.beforeStep(() => latest.current(binding.world)), [binding]);
}
