import type { Deformable } from '../deformables/deformable.ts';
import { Thing } from '../kernel/thing.ts';
import type { Particle } from '../particles/particle.ts';
import type { Body } from '../rigid/body.ts';
import type { Scope } from './context.ts';
import { useManaged } from './lifetime.ts';
import type { Managed } from './managed.ts';

/** A thing, or the ref that holds it or will. */
export type Target<T> = T | { readonly current: T | null };

/** What each of these vertices is tied to. */
export type Attachments = Readonly<Record<number, Target<Body | Particle>>>;

/** `null` while a ref is empty, and once the thing is removed. What is neither passes, for the engine to refuse. */
export function resolve<T>(target: Target<T>): T | null {
  const isRef = typeof target === 'object' && target !== null && 'current' in target;
  const thing = isRef ? target.current : target;
  return thing instanceof Thing && thing.removed ? null : thing;
}

export function useAttachments(scope: Scope, owner: Managed<Deformable>, attachments: Attachments = {}): void {
  const entries = Object.entries(attachments).map(([vertex, target]) => ({ vertex: Number(vertex), target }));
  useManaged(scope, {
    options: { vertices: entries.map(({ vertex }) => vertex) },
    watch(list) {
      list.push(owner.value);
      for (const { target } of entries) list.push(resolve(target));
    },
    make() {
      const thing = resolve(owner.value);
      if (!thing) return null;
      const tied = entries.filter(({ target }) => resolve(target));
      for (const { vertex, target } of tied) thing.attach(vertex, resolve(target) as Body | Particle);
      return { thing, tied };
    },
    remove({ thing, tied }) {
      if (!thing.removed) for (const { vertex } of tied) thing.unpin(vertex);
    },
  });
}
