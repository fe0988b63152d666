import { HookeanError, invalid, refusal } from '../input/error.ts';
import { listOf, type Rule, type Rules } from '../input/options.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Archive } from './archive.ts';
import type { Context, Recall, Refreshable } from './context.ts';
import type { EventName, EventsOf, ListenerOptions } from './event-types.ts';
import type { KernelRecord } from './heap.ts';

/** Something that refers to a thing, and must hear when it goes. */
export interface Dependent {
  lose(thing: Thing): void;
}

export type ThingKind =
  | 'particle'
  | 'spring'
  | 'rod'
  | 'force'
  | 'emitter'
  | 'liquid'
  | 'liquidSource'
  | 'body'
  | 'character'
  | 'joint'
  | 'vehicle'
  | 'rope'
  | 'cloth'
  | 'softBody'
  | 'springMesh';

/** Whatever `world.add…` returns. */
export abstract class Thing<R extends KernelRecord = KernelRecord, Vector = unknown> {
  /** Yours to use; the engine never looks at it. */
  // biome-ignore lint/suspicious/noExplicitAny: users read their own values back without a cast
  userData: any;

  readonly #context: Context;
  /** The record's, nearer to hand. */
  #address: number;
  #removed: boolean = false;
  readonly #record: R;
  readonly #id: number;
  #dependents: Set<Dependent> | undefined;
  #outputs: Refreshable[] | undefined;

  /** Only a world makes one. */
  protected constructor(...internal: never);
  /** @internal */
  protected constructor(context: Context, record: R, userData: unknown);
  protected constructor(context: Context, record: R, userData: unknown) {
    this.#context = context;
    this.#id = context.nextId++;
    this.#record = record;
    this.#address = record.address;
    this.userData = userData;
    context.things.set(record.address, this);
  }

  /** What it is. Testing it narrows a union of things, such as the `target` of a hit. */
  abstract get kind(): ThingKind;

  /** A whole number that rises in order of creation. It is unique in its world, and the same after a restore or a load. */
  get id(): number {
    return this.#id;
  }

  /** Whether it has left its world. After that only `kind`, `id`, `remove()` and `userData` work. */
  get removed(): boolean {
    return this.#removed;
  }

  /** Takes it out of its world. A second call does nothing. */
  remove(): void {
    if (this.#removed) return;
    this.#context.requireIdle(this.memberName('remove'));
    for (const dependent of this.#dependents ?? []) dependent.lose(this);
    this.#dependents = undefined;
    for (const output of this.#outputs ?? []) this.#context.outputs.delete(output);
    this.release(this.#address);
    this.#context.things.delete(this.#address);
    this.#removed = true;
  }

  /** As `world.on`, for the events that this thing takes part in. */
  on<Name extends EventName>(
    event: Name,
    listener: (event: EventsOf<Vector, Thing>[Name]) => void,
    options?: ListenerOptions,
  ): () => void {
    this.locate('on');
    return this.#context.subscribe(this.memberName('on'), event, listener, options, this);
  }

  /** @internal Has every step refresh an output, for as long as it is in the world. */
  refreshes(output: Refreshable): void {
    this.#outputs = [...(this.#outputs ?? []), output];
    this.#context.outputs.add(output);
  }

  /** @internal */
  remember(recalls: Recall[]): void {
    if (!this.#dependents?.size) return;
    const dependents = [...this.#dependents];
    recalls.push(() => {
      this.#dependents = new Set(dependents);
    });
  }

  /** @internal Passes the addresses that it keeps to a world's bytes, or takes them from there. */
  exchange(archive: Archive): void {
    this.#address = this.#record.address = archive.value(this.#address);
  }

  /** @internal A restore takes everything out of the world, and then puts back what the snapshot had. */
  setPresent(isPresent: boolean): void {
    this.#removed = !isPresent;
    this.#dependents = undefined;
    if (!isPresent) return;
    this.#context.things.set(this.#address, this);
    for (const output of this.#outputs ?? []) this.#context.outputs.add(output);
  }

  /** @internal Frees the record. */
  protected abstract release(address: number): void;

  /** @internal What messages call it. */
  protected get noun(): string {
    return nounOf(this.kind);
  }

  /** @internal The things that it stands for in a list such as `on` or `ignore`. */
  get standsFor(): Thing[] {
    return [this];
  }

  /** @internal */
  get context(): Context {
    return this.#context;
  }

  /** @internal */
  get address(): number {
    return this.#address;
  }

  /** @internal */
  get dependents(): Set<Dependent> {
    this.#dependents ??= new Set();
    return this.#dependents;
  }

  /** @internal The record, to read for the named member. */
  read(member: string): R {
    this.locate(member);
    return this.#record;
  }

  /** @internal The same, as its address. */
  protected locate(member: string): number {
    if (this.#removed) throw removal(this.memberName(member), this.noun);
    return this.#address;
  }

  /** @internal The same, for a member that asks the kernel, which cannot answer in the middle of a step. */
  protected settled(member: string): R {
    if (this.#context.isStepping) this.#context.requireIdle(this.memberName(member));
    return this.read(member);
  }

  /** @internal The record, to change for the named member. */
  protected edit(member: string): R {
    if (this.#context.isStepping || this.#context.filter) this.#context.requireIdle(this.memberName(member));
    return this.read(member);
  }

  /** @internal One of the kernel's vectors as callers get it. */
  protected showVector<T>(vector: Vec3): T {
    return this.#context.space.showVector(vector);
  }

  /** @internal The same, for the vector at an offset in the record, read for the named member. */
  protected showField<T>(member: string, offset: number): T {
    const { space, heap } = this.#context;
    return space.vectorAt(heap, this.locate(member) + offset);
  }

  /** @internal Checks a value and stores it in the field of the same name. */
  protected write<K extends keyof R & string>(member: K, rule: Rule<R[K]>, value: unknown): R {
    const record = this.edit(member);
    record[member] = rule(this.memberName(member), value);
    return record;
  }

  /** @internal Makes a property of each of the record's fields that has a rule. `change` is to write a value. */
  protected expose<K extends keyof R & string>(
    rules: Rules,
    change: (member: K, rule: Rule<never>, value: unknown) => void,
  ): void {
    for (const [member, rule] of Object.entries(rules) as [K, Rule<never>][]) {
      Object.defineProperty(this, member, {
        enumerable: true,
        get: () => {
          const value = this.read(member)[member];
          return value instanceof Vec3 ? this.showVector(value) : value;
        },
        set: (value: unknown) => change(member, rule, value),
      });
    }
  }

  /** @internal As in `particle.mass`. */
  protected memberName(member: string): string {
    return `${this.noun}.${member}`;
  }
}

function removal(name: string, noun: string): HookeanError {
  return new HookeanError('removed', `${name}: the ${noun} has been removed`);
}

/** @internal */
export function nounOf(kind: ThingKind): string {
  return kind.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`);
}

/** @internal The rule for a handle that is in this world and passes a test. `kinds` reads as in "it must be a particle". */
export function member<T extends Thing>(
  context: Context,
  kinds: string,
  test: (value: unknown) => value is T,
): Rule<T> {
  return (name, value) => {
    if (!test(value)) throw invalid(name, value, `it must be ${kinds}`);
    if (value.context !== context) throw refusal(`${name} belongs to another world`);
    if (value.removed) throw new HookeanError('removed', `${name} has been removed`);
    return value;
  };
}

/** @internal The rule for a list of this world's things of these kinds. `purpose` ends the message for another kind. */
export function listOfKinds<T extends Thing>(
  context: Context,
  kinds: readonly ThingKind[],
  purpose: string = '',
): Rule<T[]> {
  const nouns = kinds
    .filter((kind) => !(context.space.dimensions === 2 ? ['cloth', 'vehicle'] : ['springMesh']).includes(kind))
    .map((kind) => `${kind === 'emitter' ? 'an' : 'a'} ${nounOf(kind)}`);
  const suits = (value: unknown): value is Thing => value instanceof Thing && kinds.includes(value.kind);
  const rule = member(context, `${nouns.slice(0, -1).join(', ')} or ${nouns.at(-1)}${purpose}`, suits);
  const list = listOf((name, value) => rule(name, value).standsFor as T[]);
  return (name, value) => {
    // `flat` would take longer than a ray does.
    const things: T[] = [];
    for (const members of list(name, value)) for (const thing of members) things.push(thing);
    return things;
  };
}
