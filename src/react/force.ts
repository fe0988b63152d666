import type { Ref } from 'react';
import type { Character } from '../characters/character.ts';
import type { ForceOptions, ForceTarget, Force as Handle } from '../forces/force.ts';
import type { ForceLaw } from '../forces/laws.ts';
import { anything, listOf } from '../input/options.ts';
import { resolve, type Target } from './attachments.ts';
import { useScope } from './context.ts';
import { useManaged } from './lifetime.ts';
import { DERIVED, write } from './writable.ts';

/** What the ref of a `<Force>` holds. The options of its law are its writable properties. */
export type Force<Settings = unknown> = Handle & Settings;

export interface ForceProps<Settings = unknown> extends Omit<ForceOptions, 'on'> {
  ref?: Ref<Force<NoInfer<Settings>>>;
  /** From `wind()`, `buoyancy()`, `field()` or the like. It may be made anew in each render. */
  law: ForceLaw<Settings, 3>;
  /** What it acts on. Default: everything that it suits. */
  on?: Iterable<Target<ForceTarget | Character | readonly ForceTarget[]>>;
}

/** A force that acts for as long as it is mounted. */
export function Force<Settings>({ ref, law, on, ...rest }: ForceProps<Settings>): null {
  const scope = useScope('<Force>');
  const { name, values, rules = {}, callback, fieldName } = law?.description ?? {};
  const listed = on && (listOf(anything)('Force: on', on) as Target<ForceTarget | ForceTarget[]>[]);
  const options = { ...rest, ...values, name, fieldName, isSelective: Boolean(on) };
  const writable = {
    within: null,
    userData: undefined,
    ...Object.fromEntries(Object.keys(rules).map((key) => [key, DERIVED])),
  };
  useManaged<Force<Settings>>(
    scope,
    {
      options,
      watch(list) {
        list.push(callback);
        for (const target of listed ?? []) list.push(resolve(target));
      },
      make() {
        const targets = listed?.flatMap((target) => resolve(target) ?? []).filter((thing) => resolve(thing) !== null);
        return scope.binding.world.addForce(law, { ...rest, on: targets });
      },
      update: (force, changed, hasShifted) => (hasShifted ? undefined : write(force, writable, options, changed)),
      remove: (force) => force.remove(),
    },
    ref,
  );
  return null;
}
