import { useFrame } from '@react-three/fiber';
import { type ReactElement, type Ref, useState } from 'react';
import type { InstancedMesh, Mesh, Object3D } from 'three';
import { refusal } from '../input/error.ts';
import type { Thing } from '../kernel/thing.ts';
import type { Body } from '../rigid/body.ts';
import type { ObjectBodyOptions } from '../three/rigid/add.ts';
import { useScope } from './context.ts';
import { type SleepProps, type Subjects, type TouchProps, withOther } from './events.ts';
import { type InstanceOptions, Instances } from './instances.ts';
import { useManaged } from './lifetime.ts';
import { isTransform, listMeshes, type ObjectProps, useWrapper } from './object-props.ts';

export interface InstancedBodiesProps extends ObjectBodyOptions, ObjectProps, TouchProps, SleepProps {
  ref?: Ref<Body[]>;
  /** One for each body. Default: the mesh's own `count` and matrices. */
  instances?: readonly InstanceOptions[];
}

/** Makes a rigid body of each instance of the `<instancedMesh>` inside it. */
export function InstancedBodies({ ref, instances: list, ...props }: InstancedBodiesProps): ReactElement {
  const scope = useScope('<InstancedBodies>');
  const { binding } = scope;
  const { element, group, transform, events, options } = useWrapper(props);
  const [instances] = useState(() => new Instances(binding));
  useFrame(() => instances.settle());
  useManaged<Body[]>(
    scope,
    {
      options: { ...options, ...transform, instances: list },
      events,
      watch: (watched) => listMeshes(group(), watched).push(instances.mesh?.count, instances.isMisplaced),
      make() {
        const mesh = meshIn(group());
        return mesh ? instances.bind(mesh, options, list) : null;
      },
      update(bodies, changed) {
        const mesh = meshIn(group());
        const keys = changed.filter((key) => key !== 'instances');
        if (!mesh || instances.isMisplaced || keys.some(isTransform)) return undefined;
        return instances.update(bodies, mesh, options, list, keys);
      },
      remove: () => instances.release(),
      listen(_, name, listener) {
        const isOwn = (thing?: Thing): boolean => instances.owns(thing);
        return binding.world.on(name, (event) => {
          const { a, b, target } = event as Subjects;
          if (isOwn(a) || isOwn(b) || isOwn(target)) listener(withOther(event as Subjects, isOwn));
        });
      },
    },
    ref,
  );
  return element;
}

function meshIn(group: Object3D): InstancedMesh | undefined {
  const meshes = listMeshes(group, []).filter((item) => (item as Mesh).isMesh) as InstancedMesh[];
  if (meshes.length > 1 || (meshes.length === 1 && !meshes[0].isInstancedMesh)) {
    throw refusal('<InstancedBodies> must hold one <instancedMesh>, and no other mesh');
  }
  return meshes[0];
}
