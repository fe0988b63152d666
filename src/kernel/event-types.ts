// What listeners are handed. `Vector` is `Vec3` or `Vec2`, and `T` the things that can take part.

/** Two things that touch. A static body is always `b`. */
export interface Touching<T> {
  readonly a: T;
  readonly b: T;
  /** Of each that is a compound, the number of the part that met the other; otherwise `null`. */
  readonly partA: number | null;
  readonly partB: number | null;
  /** The same for the triangle of a mesh or a heightfield, or the segment of a chain. */
  readonly triangleA: number | null;
  readonly triangleB: number | null;
}

export interface Meeting<Vector, T> extends Touching<T> {
  /** Where they met, in m. */
  readonly point: Vector;
  /** A unit vector from `b` towards `a`. */
  readonly normal: Vector;
  /** What `b` gave `a` along the normal, in N·s; 0 for a sensor. */
  readonly impulse: number;
}

export interface Striking<Vector, T> extends Meeting<Vector, T> {
  /** At which they approached along the normal, in m/s. */
  readonly speed: number;
}

/** The parameters after `Vector` are the things that can touch, sleep and tear, and the two that can break. */
export interface EventsOf<Vector, T, Sleeper = T, Torn = T, Spring = T, Joint = T> {
  /** Two things have begun to touch. */
  contact: Meeting<Vector, T>;
  /** They touch no longer, or one of them has been removed. */
  separate: Touching<T>;
  /** Two things have struck each other, whether or not they touched already. */
  impact: Striking<Vector, T>;
  /** A spring or a joint has carried more than it can, and has been removed. */
  break:
    | { readonly spring: Spring; readonly joint?: undefined }
    | { readonly joint: Joint; readonly spring?: undefined };
  /** An edge of a rope or cloth has parted, or been cut. `point` is midway between its vertices after the step. */
  tear: { readonly target: Torn; readonly vertices: readonly [number, number]; readonly point: Vector };
  sleep: { readonly target: Sleeper };
  wake: { readonly target: Sleeper };
}

export type EventName = keyof EventsOf<unknown, unknown>;

export interface ListenerOptions {
  /** For `'impact'`: the least speed that the listener hears of, in m/s. Default 0. */
  minSpeed?: number;
}
