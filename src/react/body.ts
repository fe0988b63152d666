import type { ReactElement, Ref } from 'react';
import type { Object3D } from 'three';
import { refusal } from '../input/error.ts';
import type { Body as Handle } from '../rigid/body.ts';
import type { Binding } from '../three/binding.ts';
import type { ObjectBodyOptions } from '../three/rigid/add.ts';
import { frameOf } from '../three/rigid/frame.ts';
import type { Options } from './changes.ts';
import { useScope } from './context.ts';
import { listenTo, type SleepProps, type TouchProps } from './events.ts';
import { useManaged } from './lifetime.ts';
import { hasAny, hasMeshes, isTransform, listMeshes, type ObjectProps, useWrapper } from './object-props.ts';
import { WRITABLE, write } from './writable.ts';

/** What the ref of a `<Body>` holds. */
export type Body = Handle;

export interface BodyProps extends ObjectBodyOptions, ObjectProps, TouchProps, SleepProps {
  ref?: Ref<Body>;
}

/** Makes one rigid body of the meshes inside it. */
export function Body({ ref, ...props }: BodyProps): ReactElement {
  const scope = useScope('<Body>');
  const { binding } = scope;
  const { element, group, transform, events, options } = useWrapper(props);
  const isFitted = typeof options.shape !== 'object';
  const isReady = (): boolean => !isFitted || hasMeshes(group());
  useManaged<Body>(
    scope,
    {
      options: { ...options, ...transform },
      events,
      watch: (list) => isFitted && listMeshes(group(), list),
      make: () => (isReady() ? binding.addBody(group(), options) : null),
      update(body, changed, hasShifted) {
        if (body.removed) return body;
        if (!isReady()) return undefined;
        if (hasAny(changed, 'position', 'rotation', 'quaternion', 'scale')) group().updateMatrix();
        const keys = changed.filter((key) => !isTransform(key) && key !== 'shape');
        if (reshape(binding, group(), body, options, changed, hasShifted)) keys.push('mass');
        if (options.type !== 'kinematic') teleport(body, group(), changed);
        return writeBody(body, options, keys);
      },
      remove: () => binding.remove(group()),
      listen: listenTo,
    },
    ref,
  );
  return element;
}

/** Returns whether the body has a new shape. */
function reshape(
  binding: Binding,
  object: Object3D,
  body: Body,
  { type = 'dynamic', shape = 'auto' }: ObjectBodyOptions,
  changed: readonly string[],
  hasShifted: boolean,
): boolean {
  // Not every shape can be dynamic, so a body stops being dynamic before its shape changes, and starts after.
  const isFreed = type === 'dynamic' && body.type !== 'dynamic';
  const isHeld = type !== 'dynamic' && body.type === 'dynamic';
  if (type !== 'dynamic' && changed.includes('type')) body.type = type;
  // From now on its props move it.
  if (isHeld && type === 'kinematic') Object.assign(body, { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
  const needsHull = isFreed && shape === 'auto' && body.shape.type === 'mesh';
  const mayBeMesh = isHeld && shape === 'auto' && body.shape.type === 'hull';
  if (!needsHull && !mayBeMesh && !hasShifted && !hasAny(changed, 'shape', 'scale')) return false;
  binding.refit(object, needsHull ? 'hull' : shape);
  return true;
}

function teleport(body: Body, object: Object3D, changed: readonly string[]): void {
  const [moves, turns] = [hasAny(changed, 'position'), hasAny(changed, 'rotation', 'quaternion')];
  if (!moves && !turns) return;
  object.updateWorldMatrix(true, false);
  const { position, rotation } = frameOf(object.matrixWorld);
  if (turns) body.rotation = rotation;
  if (moves) body.position = position;
}

/** Mass and density are one setting, which goes by whichever is given. */
export function writeBody(body: Body, options: Options, keys: readonly string[]): Body | undefined {
  if (options.mass !== undefined && options.density !== undefined)
    throw refusal('Body: mass and density are both given, but one follows from the other');
  const weight = options.mass === undefined ? 'density' : 'mass';
  const named = keys.map((key) => (key === 'mass' || key === 'density' ? weight : key));
  // A static body takes no velocity, so the type comes first.
  return write(body, WRITABLE.body, options, [...new Set(keys.includes('type') ? ['type', ...named] : named)]);
}
