// The plane is the slice z = 0 of space, so each query is written once, on Vec3, and only its ends know the dimension.
import { HookeanError, invalid } from '../input/error.ts';
import { finite } from '../input/options.ts';
import { readComponents } from '../input/read.ts';
import { Vec2 } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';

/** `[x, y]`, `[x, y, z]`, a typed array of two or three, or any `{ x, y }` or `{ x, y, z }`. */
export type VectorLike = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

export type Vector = Vec2 | Vec3;

/** 2 or 3 for each vector in `T` whose type tells its dimension. */
type Dimensions<T> = T extends { readonly x: number; readonly y: number }
  ? T extends { readonly z: number }
    ? 3
    : 'z' extends keyof T
      ? never
      : 2
  : T extends ArrayLike<number>
    ? Extract<T['length'], 2 | 3>
    : never;

type Members<T> = T extends ArrayLike<infer Item> ? Item : T[keyof T];

type Choose<Found> = 2 extends Found ? Vec2 : 3 extends Found ? Vec3 : Vector;

/** What a call returns for these arguments. A `number[]` could have either length, so it alone gives either class. */
export type VectorFor<Arguments> = Choose<Dimensions<Arguments | Members<Arguments>>>;

/** Reads the vectors of one call, works out their dimension, and gives results back in it. */
export class Space<V extends Vector = Vector> {
  readonly call: string;
  /** What first showed the call to be 2D, and what first showed it to be 3D. */
  #flat: string | undefined;
  #deep: string | undefined;

  /** `dimension` is for a query that exists in only one. */
  constructor(call: string, dimension?: 2 | 3) {
    this.call = call;
    if (dimension) this.claim(call, dimension);
  }

  get isFlat(): boolean {
    return this.#flat !== undefined;
  }

  /** The argument's name as an error gives it. */
  name(argument: string): string {
    return `${this.call}: ${argument}`;
  }

  claim(argument: string, dimension: 2 | 3): void {
    if (dimension === 2) this.#flat ??= argument;
    else this.#deep ??= argument;
    const other = dimension === 2 ? this.#deep : this.#flat;
    if (other === undefined) return;
    const clash = `${this.name(argument)} is ${dimension}D, but ${other} is ${5 - dimension}D`;
    throw new HookeanError('invalid-argument', clash);
  }

  vector(argument: string, value: unknown): Vec3 {
    const name = this.name(argument);
    const fields = (typeof value === 'object' && value !== null ? value : {}) as Record<string, unknown>;
    const isListed = !('x' in fields);
    const count = isListed ? fields.length : fields.z === undefined ? 2 : 3;
    if (count !== 2 && count !== 3) throw invalid(name, value, 'it must be [x, y], [x, y, z], { x, y } or { x, y, z }');
    const [x, y, z = 0] = readComponents(name, value, count === 2 ? 'xy' : 'xyz');
    for (const component of [x, y, z]) finite(name, component);
    // A p5 vector has z = 0 in a 2D sketch, so such an object suits either dimension.
    if (count === 2 || isListed || z !== 0) this.claim(argument, count);
    return value instanceof Vec3 ? value : new Vec3(x, y, z);
  }

  /** A vector that must not be zero, with length 1. */
  direction(argument: string, value: unknown): Vec3 {
    const unit = this.vector(argument, value).normalize();
    if (unit.length() === 0) throw invalid(this.name(argument), 0, 'a direction must not be zero');
    return unit;
  }

  /** Only right once every argument has been read. */
  out(v: Vec3): V {
    return (this.isFlat ? new Vec2(v.x, v.y) : v) as V;
  }
}
