import { type ReactElement, type Ref, useRef } from 'react';
import { Vector3 } from 'three';
import type { Character as Handle } from '../characters/character.ts';
import { Vec3 } from '../math/vec3.ts';
import type { ObjectCharacterOptions } from '../three/character.ts';
import { useScope } from './context.ts';
import { listenTo, type TouchProps } from './events.ts';
import { useManaged } from './lifetime.ts';
import { hasAny, hasMeshes, isTransform, type ObjectProps, useWrapper } from './object-props.ts';
import { WRITABLE, write } from './writable.ts';

/** What the ref of a `<Character>` holds. */
export type Character = Handle;

export interface CharacterProps extends ObjectCharacterOptions, ObjectProps, TouchProps {
  ref?: Ref<Character>;
}

/** Makes a character as tall and as wide as the meshes inside it. It moves them, and leaves turning them to you. */
export function Character({ ref, ...props }: CharacterProps): ReactElement {
  const scope = useScope('<Character>');
  const { binding } = scope;
  const { element, group, transform, events, options } = useWrapper(props);
  const origin = (): Vector3 => group().getWorldPosition(new Vector3());
  const isReady = (): boolean => options.height !== undefined || hasMeshes(group());
  /** From the group's origin to the feet. */
  const drop = useRef(Vec3.ZERO);
  const managed = useManaged<Character>(
    scope,
    {
      options: { ...options, ...transform },
      events,
      // Once it has its size, a change of clothes is no concern of the capsule's.
      watch: (list): number => list.push(managed.value !== null || isReady()),
      make() {
        if (!isReady()) return null;
        const character = binding.addCharacter(group(), options);
        drop.current = character.position.subtract(origin());
        return character;
      },
      update(character, changed) {
        if (hasAny(changed, 'scale')) return undefined;
        if (hasAny(changed, 'position') && !character.removed) character.position = drop.current.add(origin());
        return write(
          character,
          WRITABLE.character,
          options,
          changed.filter((key) => !isTransform(key)),
        );
      },
      remove: () => binding.remove(group()),
      listen: listenTo,
    },
    ref,
  );
  return element;
}
