import { HookeanError } from '../input/error.ts';
import type { Archive } from './archive.ts';
import { type KernelExports, WorldRecord } from './generated/bindings.ts';
import { Heap } from './heap.ts';
import { type Loader, loadKernel } from './load.ts';
import type { Space } from './space.ts';
import type { Thing } from './thing.ts';

/** A force that the kernel calls back for. */
export interface Sampler {
  sample(samples: number, count: number, stride: number, time: number): void;
}

/** Something to bring up to date at a fixed point of the step. */
export interface Refreshable {
  refresh(): void;
}

function refresh(item: Refreshable): void {
  item.refresh();
}

/** Puts back what lay outside the kernel's memory when a snapshot was taken. */
export type Recall = () => void;

/** Something that has such state. */
export interface Keeper {
  remember(recalls: Recall[]): void;
  exchange?(archive: Archive): void;
}

/** A part of the kernel's memory that never changes, and so is not copied with the rest. */
export interface Region {
  readonly address: number;
  readonly bytes: number;
  /** Gives it its contents, the same every time. It must allocate nothing. */
  write(): void;
}

/** What the things of one world share: its kernel, and the way back from a record to its handle. */
export class Context {
  readonly space: Space;
  readonly heap: Heap = new Heap();
  readonly kernel: KernelExports;
  readonly world: WorldRecord;
  /** By their records' addresses, in order of creation. */
  readonly things: Map<number, Thing> = new Map();
  /** The kernel's number for each surface's name, and the way back. 0 is none. */
  readonly surfaces: Map<string, number> = new Map();
  readonly surfaceNames: (string | null)[] = [null];
  /** The kernel's copy of each geometry in use. */
  readonly shapes: Map<object | string, Keeper> = new Map();
  /** Those that hold their contents now, in order of creation. One may refer to an earlier one. */
  readonly regions: Set<Region> = new Set();
  /** What `setContact` has been given, under the names of the two surfaces. */
  readonly contacts: Map<string, object> = new Map();
  /** Those that are neither things nor shapes. */
  readonly keepers: Keeper[] = [];
  /** To refresh before the kernel next runs. */
  readonly pending: Set<Refreshable> = new Set();
  /** Arrays that users hold, to refresh after it has run. */
  readonly outputs: Set<Refreshable> = new Set();
  /** The world's events set it. */
  subscribe!: (call: string, event: unknown, listener: unknown, options: unknown, thing?: Thing) => () => void;
  /** The `id` of the next thing to be added. */
  nextId: number = 1;
  /** Changes whenever a vertex may have moved. */
  version: number = 0;
  isStepping: boolean = false;
  /** Of the query under way. The world cannot be changed or queried while it has a filter. */
  filter: ((thing: Thing) => unknown) | undefined;
  takeHit: (() => void) | undefined;
  /** A stored world is being put together, and may hold what only later changes could have brought about. */
  isLoading: boolean = false;
  /** How many events the last step left in the kernel. */
  eventCount: number = 0;

  constructor(space: Space, load: Loader = loadKernel) {
    this.space = space;
    const memoryGrew = (): void => {
      this.heap.view = new DataView(this.kernel.memory.buffer);
    };
    this.kernel = load({
      memoryGrew,
      outOfMemory: () => {
        throw new HookeanError('limit', 'The world is out of memory; it can use up to 2 GB');
      },
      tooManyContacts: (limit) => {
        throw new HookeanError('limit', `step: more than ${limit} pairs of things are near enough to touch`);
      },
      sampleField: (force, samples, count, stride, time) =>
        (this.things.get(force) as unknown as Sampler).sample(samples, count, stride, time),
      passesFilter: (thing) => Boolean(this.filter?.call(undefined, this.things.get(thing) as Thing)),
      takeHit: () => this.takeHit?.(),
    });
    memoryGrew();
    this.world = new WorldRecord(this.heap, this.kernel.createWorld(space.dimensions));
  }

  /** Refuses a call that cannot be made from inside a `field` or a query's `filter`. */
  requireIdle(call: string): void {
    if (this.filter)
      throw new HookeanError('busy', `${call}: the world is in the middle of a query; a filter may only read`);
    if (this.isStepping) {
      throw new HookeanError('busy', `${call}: the world is in the middle of a step; a field may only return a force`);
    }
  }

  /** Makes a call that adds things. If it fails part way, as when memory runs out, it leaves none of them. */
  add<T>(call: string, make: (context: Context) => T): T {
    this.requireIdle(call);
    const { size } = this.things;
    const { nextId } = this;
    try {
      return make(this);
    } catch (error) {
      if (this.things.size > size) for (const thing of [...this.things.values()].slice(size).reverse()) thing.remove();
      this.nextId = nextId;
      throw error;
    }
  }

  refreshOutputs(): void {
    // Unlike an iterator, this makes no garbage.
    this.outputs.forEach(refresh);
  }

  /** After an edit that may have moved or resized a particle or a vertex. */
  touch(): void {
    this.world.placesChanged = true;
    this.expireOutputs();
  }

  expireOutputs(): void {
    // A small integer is never boxed, so a step makes no garbage.
    this.version = (this.version + 1) & 0x3fffffff;
  }

  flush(): void {
    if (this.pending.size === 0) return;
    this.pending.forEach(refresh);
    this.pending.clear();
  }
}
