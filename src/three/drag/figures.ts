import type { Body } from '../../rigid/body.ts';

/** For each body of a ragdoll, all of them. A drag by its wrist has to move the whole figure. */
export const FIGURES: WeakMap<Body, readonly Body[]> = /* @__PURE__ */ new WeakMap();

/** kg. What a drag of a body has to move. */
export function massBehind(body: Body): number {
  return (FIGURES.get(body) ?? [body]).reduce((sum, part) => sum + (part.removed ? 0 : part.mass), 0);
}
