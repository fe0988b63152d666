// The group that a component puts round its children.
import type { EventHandlers, ThreeElements } from '@react-three/fiber';
import { createElement, type ReactElement, type ReactNode, useRef } from 'react';
import { type Group, type Mesh, type Object3D, Vector3 } from 'three';
import { invalid } from '../input/error.ts';
import { vector } from '../kernel/vector.ts';
import { itemsOf, type Options } from './changes.ts';
import { partition, splitEvents } from './events.ts';

/** These go to a `<group>` round the children, so `position` is in the parent's frame and `rotation` is Euler angles. */
export interface ObjectProps
  extends Pick<ThreeElements['group'], 'position' | 'rotation' | 'quaternion' | 'scale' | 'name' | 'visible'>,
    EventHandlers {
  children?: ReactNode;
}

/** With their parts, as in `position-y`. */
const TRANSFORM = /^(position|rotation|quaternion|scale)(-|$)/;
const OTHERS = /^(name|visible|children|on(Click|DoubleClick|ContextMenu|Wheel|(Lost)?Pointer\w+))$/;

/** The groups of all components. One inside another is no part of it. */
const groups: WeakSet<Object3D> = new WeakSet();

export interface Wrapper {
  readonly element: ReactElement;
  /** For effects, by when it is there. */
  group(): Group;
  readonly transform: Options;
  readonly events: Options;
  /** The remaining props, which the engine checks. */
  readonly options: Options;
}

export function useWrapper(props: object): Wrapper {
  const held = useRef<Group>(null);
  const [placing, rest] = partition(props, isTransform);
  const transform = readTransform(placing);
  const [others, own] = partition(rest, (key) => OTHERS.test(key));
  const [events, options] = splitEvents(own);
  // Suspense empties a ref while it hides the group, and the thing goes on meanwhile.
  const { current: ref } = useRef((group: Group | null): void => {
    if (!group) return;
    held.current = group;
    groups.add(group);
  });
  const element = createElement('group', { ...transform, ...others, ref });
  return { element, group: () => held.current as Group, transform, events, options };
}

/** As arrays. React Three Fiber compares those by value, but would write a new Vector3 over the simulated pose in each render. */
export function readTransform(props: Options): Options {
  return Object.fromEntries(Object.entries(props).map(([key, value]) => [key, readPart(key, value)]));
}

function readPart(key: string, value: unknown): unknown {
  if (value === undefined || typeof value === 'number') return value;
  if (key === 'position' || key === 'scale') return new Vector3().copy(vector(key, value)).toArray();
  const items = itemsOf(value);
  if (!items || (key === 'rotation' && typeof items[3] === 'number'))
    throw invalid(key, value, 'rotation must be Euler angles, and quaternion a quaternion');
  return items;
}

export function isTransform(key: string): boolean {
  return TRANSFORM.test(key);
}

/** Whether any of these keys is one of these parts of a transform. */
export function hasAny(keys: readonly string[], ...parts: string[]): boolean {
  return keys.some((key) => parts.includes(key.split('-')[0]));
}

/** Adds each mesh that has vertices, and its geometry, to a list. */
export function listMeshes(object: Object3D, list: unknown[]): unknown[] {
  for (let i = 0; i < object.children.length; i++) {
    const child = object.children[i] as Mesh;
    if (groups.has(child)) continue;
    if (child.isMesh && child.geometry.attributes.position) list.push(child, child.geometry);
    listMeshes(child, list);
  }
  return list;
}

export function hasMeshes(object: Object3D): boolean {
  return listMeshes(object, []).length > 0;
}
