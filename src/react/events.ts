import type { EventName } from '../kernel/event-types.ts';
import type { Thing } from '../kernel/thing.ts';
import type { WorldEvents } from '../world/events.ts';
import type { Options } from './changes.ts';

/** Each gets the world's event of that name, and in `other` whichever of `a` and `b` is not the component's own. */
export interface TouchProps {
  /** It has begun to touch something. */
  onContact?: (event: WorldEvents['contact'] & { readonly other: WorldEvents['contact']['a'] }) => void;
  /** It touches that no longer. */
  onSeparate?: (event: WorldEvents['separate'] & { readonly other: WorldEvents['contact']['a'] }) => void;
  /** It has struck something, whether or not they touched already. */
  onImpact?: (event: WorldEvents['impact'] & { readonly other: WorldEvents['contact']['a'] }) => void;
}

export interface SleepProps {
  /** It has come to rest. */
  onSleep?: (event: WorldEvents['sleep']) => void;
  /** It has been disturbed. */
  onWake?: (event: WorldEvents['wake']) => void;
}

export interface TearProps {
  /** One of its edges has parted. */
  onTear?: (event: WorldEvents['tear']) => void;
}

export const EVENT_PROPS: Readonly<Record<string, EventName>> = {
  onContact: 'contact',
  onSeparate: 'separate',
  onImpact: 'impact',
  onBreak: 'break',
  onTear: 'tear',
  onSleep: 'sleep',
  onWake: 'wake',
};

/** As much of an event as names things. */
export type Subjects = { readonly a?: Thing; readonly b?: Thing; readonly target?: Thing };
export type Listener = (event: Subjects) => void;

export function withOther(event: Subjects, isOwn: (thing: Thing) => boolean): Subjects & { other?: Thing } {
  return event.a ? { ...event, other: isOwn(event.a) ? event.b : event.a } : event;
}

export function listenTo(thing: Thing, name: EventName, listener: Listener): () => void {
  return thing.on(name, (event) => listener(withOther(event as Subjects, (subject) => subject === thing)));
}

/** Parts props into those whose key passes a test, and the rest. */
export function partition(props: object, test: (key: string) => boolean): [passed: Options, rest: Options] {
  const [passed, rest]: Record<string, unknown>[] = [{}, {}];
  for (const [key, value] of Object.entries(props)) (test(key) ? passed : rest)[key] = value;
  return [passed, rest];
}

export function splitEvents(props: object): [events: Options, rest: Options] {
  return partition(props, (key) => Object.hasOwn(EVENT_PROPS, key));
}
