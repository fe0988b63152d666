import type { ReactElement, Ref } from 'react';
import type { Object3D } from 'three';
import type { Cloth as ClothHandle } from '../deformables/cloth.ts';
import type { SoftBody as SoftBodyHandle } from '../solids/soft-body.ts';
import type { Binding } from '../three/binding.ts';
import type { ObjectClothOptions, ObjectSoftBodyOptions } from '../three/surface/add.ts';
import { type Attachments, useAttachments } from './attachments.ts';
import type { Options } from './changes.ts';
import { useScope } from './context.ts';
import { listenTo, type SleepProps, type TearProps, type TouchProps } from './events.ts';
import { useManaged } from './lifetime.ts';
import { hasAny, hasMeshes, isTransform, listMeshes, type ObjectProps, useWrapper } from './object-props.ts';
import { WRITABLE, write } from './writable.ts';

/** What the ref of a `<Cloth>` holds. */
export type Cloth = ClothHandle;
/** What the ref of a `<SoftBody>` holds. */
export type SoftBody = SoftBodyHandle;

interface SurfaceProps<T> extends ObjectProps, TouchProps, SleepProps {
  ref?: Ref<T>;
  /** The bodies or particles that vertices are tied to, by vertex. Default: none. */
  attachments?: Attachments;
}

export interface ClothProps extends ObjectClothOptions, SurfaceProps<Cloth>, TearProps {}
export interface SoftBodyProps extends ObjectSoftBodyOptions, SurfaceProps<SoftBody> {}

/** Makes one cloth of the meshes inside it. */
export function Cloth(props: ClothProps): ReactElement {
  return useSurface('<Cloth>', props, (binding, object, options) => binding.addCloth(object, options));
}

/** Makes one soft body of the meshes inside it, which must enclose a volume. */
export function SoftBody(props: SoftBodyProps): ReactElement {
  return useSurface('<SoftBody>', props, (binding, object, options) => binding.addSoftBody(object, options));
}

function useSurface<T extends Cloth | SoftBody>(
  name: string,
  { ref, attachments, ...props }: SurfaceProps<T>,
  add: (binding: Binding, object: Object3D, options: Options) => T,
): ReactElement {
  const scope = useScope(name);
  const { binding } = scope;
  const { element, group, transform, events, options } = useWrapper(props);
  const managed = useManaged<T>(
    scope,
    {
      options: { ...options, ...transform },
      events,
      watch: (list) => listMeshes(group(), list),
      make: () => (hasMeshes(group()) ? add(binding, group(), options) : null),
      update(thing, changed, hasShifted) {
        // The binding gives the meshes of a removed thing their geometries back, which is no call for a new one.
        if (thing.removed) return thing;
        if (hasShifted || hasAny(changed, 'scale')) return undefined;
        // Pins go with the group. With none, a move has it made again where the group is.
        const keys = options.pins === undefined ? changed : changed.filter((key) => !isTransform(key));
        return write(thing, WRITABLE[thing.kind], options, keys);
      },
      remove: () => binding.remove(group()),
      listen: listenTo,
    },
    ref,
  );
  useAttachments(scope, managed, attachments);
  return element;
}
