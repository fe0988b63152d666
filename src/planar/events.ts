import { Thing as Inner } from '../kernel/thing.ts';
import type { Vec2 } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Body } from './body.ts';
import { handleOf } from './handle.ts';
import type { Joint } from './joint.ts';
import type { Spring } from './links.ts';
import type { Rope } from './rope.ts';
import type { SoftBody } from './soft/soft-body.ts';
import type { Solid } from './targets.ts';
import { flatten } from './values.ts';

/** Two things that touch. A static body is always `b`. */
export interface TouchEvent {
  readonly a: Solid;
  readonly b: Solid;
}

export interface ContactEvent extends TouchEvent {
  /** Where they met, in m. */
  readonly point: Vec2;
  /** A unit vector from `b` towards `a`. */
  readonly normal: Vec2;
  /** What `b` gave `a` along the normal in that step, in N·s; 0 for a sensor. */
  readonly impulse: number;
}

/** What each event hands its listeners. */
export interface WorldEvents {
  /** Two things have begun to touch. */
  contact: ContactEvent;
  /** They touch no longer, or one of them has been removed. */
  separate: TouchEvent;
  /** A spring or a joint has carried more than it can, and has been removed. */
  break:
    | { readonly spring: Spring; readonly joint?: undefined }
    | { readonly joint: Joint; readonly spring?: undefined };
  /** A segment of a rope has parted, or been cut. `point` is midway between its vertices after the step. */
  tear: { readonly target: Rope; readonly vertices: readonly [number, number]; readonly point: Vec2 };
  sleep: { readonly target: Body | Rope | SoftBody };
  wake: { readonly target: Body | Rope | SoftBody };
}

function planarValue(value: unknown): unknown {
  if (value instanceof Inner) return handleOf(value);
  return value instanceof Vec3 ? flatten(value) : value;
}

/** @internal */
export function planarEvent<Event>(event: object): Event {
  return Object.fromEntries(Object.entries(event).map(([key, value]) => [key, planarValue(value)])) as Event;
}
