// Each thing of a planar world is a handle on the thing that does the work, whose `userData` leads back to it.
import { invalid } from '../input/error.ts';
import { anything, type Rule } from '../input/options.ts';
import type { Thing as Inner } from '../kernel/thing.ts';
import type { Vec3 } from '../math/vec3.ts';
import { aboutZ, flatten, inPlane } from './values.ts';

/** Whatever `world.add…` returns. */
export abstract class Thing<T extends Inner = Inner> {
  /** Yours to use; the engine never looks at it. */
  // biome-ignore lint/suspicious/noExplicitAny: users read their own values back without a cast
  userData: any;
  readonly #inner: T;

  /** @internal */
  constructor(inner: T) {
    this.#inner = inner;
    this.userData = inner.userData;
    inner.userData = this;
  }

  /** @internal */
  get inner(): T {
    return this.#inner;
  }

  /** Whether it has left its world. After that only `remove()` and `userData` work. */
  get removed(): boolean {
    return this.#inner.removed;
  }

  /** Takes it out of its world. A second call does nothing. */
  remove(): void {
    this.#inner.remove();
  }
}

export function handleOf<H extends Thing>(inner: Inner): H {
  return inner.userData;
}

/** The rule for a handle of one of these classes. The 3D world checks that it is its own, and has not been removed. */
export function handleRule<T extends Inner>(kinds: string, ...classes: { prototype: Thing<T> }[]): Rule<T> {
  return (name, value) => {
    const isKnown = classes.some(({ prototype }) => Object.prototype.isPrototypeOf.call(prototype, value as object));
    if (!isKnown) throw invalid(name, value, `it must be ${kinds}`);
    return (value as Thing<T>).inner;
  };
}

/** How a property's value comes out of the 3D world, and the rule by which it goes in. */
export interface Conversion {
  // biome-ignore lint/suspicious/noExplicitAny: each takes its own type
  show(value: any): unknown;
  rule: Rule<unknown>;
}

export const AS_IS: Conversion = { show: (value) => value, rule: anything };
export const VECTOR: Conversion = { show: flatten, rule: inPlane };
export const TURNING: Conversion = { show: ({ z }: Vec3) => z, rule: aboutZ };

/** Gives `target` properties that stand for those of its `inner`. `noun` is as in `particle.mass`. */
export function forward(target: object, noun: string, { show, rule }: Conversion, names: readonly string[]): void {
  for (const name of names) {
    Object.defineProperty(target, name, {
      get(this: { inner: Record<string, unknown> }): unknown {
        return show(this.inner[name]);
      },
      set(this: { inner: Record<string, unknown> }, value: unknown): void {
        this.inner[name] = rule(`${noun}.${name}`, value);
      },
    });
  }
}

/** Rules that let these options through, for the 3D world to check. */
export function passed<K extends string>(...names: K[]): Record<K, Rule<never>> {
  return Object.fromEntries(names.map((name) => [name, anything])) as Record<K, Rule<never>>;
}

/** The options of a 3D call, with those in `Changed` in their planar form and without those in `Dropped`. */
export type Planar<Options, Changed, Dropped extends keyof Options = never> = Omit<Options, keyof Changed | Dropped> &
  Changed;
