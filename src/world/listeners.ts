import { refusal } from '../input/error.ts';
import { callable, limited, nonNegative, oneOf, readOptions } from '../input/options.ts';
import type { EventName } from '../kernel/event-types.ts';
import type { Thing } from '../kernel/thing.ts';

const EVENT_NAMES: EventName[] = ['contact', 'separate', 'impact', 'break', 'tear', 'sleep', 'wake'];
/** To each event, on the world or on one thing. */
const MOST_LISTENERS = 1_000_000;

/** Each is wrapped, so that one function can listen twice. */
interface Entry {
  listener: (event: unknown) => void;
  minSpeed: number;
}

/** The keys of an event that name things. */
type Subjects = Partial<Record<'a' | 'b' | 'target' | 'spring' | 'joint', Thing>> & { speed?: number };

/** Who listens to what. A thing keeps its listeners once it is removed, since a restore may bring it back. */
export class Listeners {
  readonly #entries: WeakMap<object, Partial<Record<EventName, Set<Entry>>>> = new WeakMap();
  readonly #counts: Record<string, number> = Object.fromEntries(EVENT_NAMES.map((name) => [name, 0]));
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  has(name: EventName): boolean {
    return this.#counts[name] > 0;
  }

  /** Without a thing, it is for the whole world. Returns the function that ends it. */
  add(call: string, event: unknown, listener: unknown, options: unknown = {}, thing?: Thing): () => void {
    const name = oneOf(EVENT_NAMES)(`${call}: event`, event);
    const checked = callable<Entry['listener']>(`${call}: listener`, listener);
    const { minSpeed } = readOptions(call, options, { minSpeed: nonNegative });
    if (minSpeed !== undefined && name !== 'impact') throw refusal(`${call}: minSpeed is an option of 'impact' only`);
    const all = this.#entries.get(thing ?? this) ?? {};
    const entries = all[name] ?? new Set();
    limited(`${call}: the number of listeners`, entries.size + 1, MOST_LISTENERS);
    const entry = { listener: checked, minSpeed: minSpeed ?? 0 };
    all[name] = entries.add(entry);
    this.#entries.set(thing ?? this, all);
    this.#count(name, 1);
    return () => {
      if (entries.delete(entry)) this.#count(name, -1);
    };
  }

  #count(name: EventName, change: number): void {
    this.#counts[name] += change;
    this.#onChange();
  }

  /** Calls the world's listeners and then the things', and adds what they throw to `errors`. */
  call(name: EventName, event: Subjects, errors: unknown[]): void {
    for (const owner of [this, event.a ?? event.target ?? event.spring ?? event.joint, event.b]) {
      const entries = owner && this.#entries.get(owner)?.[name];
      for (const entry of entries ? [...entries] : []) {
        try {
          if (entries?.has(entry) && (event.speed ?? 0) >= entry.minSpeed) entry.listener(event);
        } catch (error) {
          errors.push(error);
        }
      }
    }
  }
}
