import { createElement, type ReactElement, type Ref } from 'react';
import { type Material, type Mesh, Vector3 } from 'three';
import type { Rope as Handle, RopeOptions } from '../deformables/rope.ts';
import { vector } from '../kernel/vector.ts';
import { type Attachments, useAttachments } from './attachments.ts';
import { useScope } from './context.ts';
import { listenTo, type SleepProps, type TearProps, type TouchProps } from './events.ts';
import { useManaged } from './lifetime.ts';
import { type ObjectProps, useWrapper } from './object-props.ts';
import { WRITABLE, write } from './writable.ts';

/** What the ref of a `<Rope>` holds. */
export type Rope = Handle;

/** `from` and `to` are in the frame of the component. Its child, if it has one, is a material. */
export interface RopeProps extends RopeOptions, ObjectProps, TouchProps, SleepProps, TearProps {
  ref?: Ref<Rope>;
  /** The bodies or particles that vertices are tied to, by vertex. Default: none. */
  attachments?: Attachments;
}

/** Makes a rope, and draws it as a tube. */
export function Rope({ ref, attachments, children, ...props }: RopeProps): ReactElement {
  const scope = useScope('<Rope>');
  const { binding } = scope;
  // A material needs a mesh to attach to. This one has no geometry, and the tube borrows from it.
  const holder = createElement('mesh', null, children || createElement('meshStandardMaterial'));
  const { element, group, transform, events, options } = useWrapper({ ...props, children: holder });
  const material = (): Material => (group().children[0] as Mesh).material as Material;
  const inWorld = (key: 'from' | 'to'): Vector3 =>
    group().localToWorld(new Vector3().copy(vector(`addRope: ${key}`, options[key])));
  const managed = useManaged<Rope>(
    scope,
    {
      options: { ...options, ...transform },
      events,
      watch: (list) => list.push(material()),
      make() {
        const rope = binding.world.addRope({ ...options, from: inWorld('from'), to: inWorld('to') });
        group().add(binding.draw(rope, material()));
        return rope;
      },
      update(rope, changed) {
        const tube = binding.objectOf(rope) as Mesh | undefined;
        if (tube) tube.material = material();
        return write(rope, WRITABLE.rope, options, changed);
      },
      remove(rope) {
        const tube = binding.objectOf(rope);
        if (tube) binding.remove(tube);
        rope.remove();
      },
      listen: listenTo,
    },
    ref,
  );
  useAttachments(scope, managed, attachments);
  return element;
}
