import { type RefObject, useRef } from 'react';
import { invalid } from '../input/error.ts';
import type { Body } from '../rigid/body.ts';
import type { Joint } from '../rigid/joint.ts';
import type { JointOptions } from '../rigid/joint-options.ts';
import type { WorldEvents } from '../world/events.ts';
import { resolve, type Target } from './attachments.ts';
import { useScope } from './context.ts';
import { listenTo } from './events.ts';
import { useLifetime } from './lifetime.ts';
import { WRITABLE, write } from './writable.ts';

/** Points and axes are in the world, with the bodies as they stand when the joint is made. */
export interface UseJointOptions extends Omit<JointOptions, 'a' | 'b'> {
  /** A body or its ref. Leave one of the two out to join the other to the world. */
  a?: Target<Body> | null;
  /** The body whose angle or offset is measured. */
  b?: Target<Body> | null;
  /** It has carried more than it can, and has been removed. */
  onBreak?: (event: WorldEvents['break']) => void;
}

/** Joins two bodies for as long as both of them and the caller are mounted. With `null` there is no joint. */
export function useJoint(given: UseJointOptions | null): RefObject<Joint | null> {
  const scope = useScope('useJoint');
  if (typeof given !== 'object') throw invalid('useJoint: options', given, 'it must be an object or null');
  const { a, b, onBreak, ...options } = given ?? {};
  const ref = useRef<Joint>(null);
  useLifetime<Joint>(
    scope,
    {
      options: { ...options, isWanted: given !== null, hasA: Boolean(a), hasB: Boolean(b) },
      events: { onBreak },
      watch: (list) => list.push(resolve(a), resolve(b)),
      make() {
        if (!given || (a && !resolve(a)) || (b && !resolve(b))) return null;
        return scope.binding.world.addJoint({ ...options, a: resolve(a), b: resolve(b) } as JointOptions);
      },
      update: (joint, changed, hasShifted) => (hasShifted ? undefined : write(joint, WRITABLE.joint, options, changed)),
      remove: (joint) => joint.remove(),
      listen: listenTo,
    },
    ref,
  );
  return ref;
}
