import type { Coordinates } from '../input/read.ts';
import { Quat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';

/** The kernel's memory, as it is now. */
export class Heap {
  view: DataView = new DataView(new ArrayBuffer(0));

  vector(address: number): Vec3 {
    const { view } = this;
    return new Vec3(
      view.getFloat64(address, true),
      view.getFloat64(address + 8, true),
      view.getFloat64(address + 16, true),
    );
  }

  setVector(address: number, { x, y, z }: Coordinates): void {
    const { view } = this;
    view.setFloat64(address, x, true);
    view.setFloat64(address + 8, y, true);
    view.setFloat64(address + 16, z, true);
  }

  addVector(address: number, { x, y, z }: Coordinates): void {
    const { view } = this;
    view.setFloat64(address, view.getFloat64(address, true) + x, true);
    view.setFloat64(address + 8, view.getFloat64(address + 8, true) + y, true);
    view.setFloat64(address + 16, view.getFloat64(address + 16, true) + z, true);
  }

  rotation(address: number): Quat {
    const { view } = this;
    return new Quat(
      view.getFloat64(address, true),
      view.getFloat64(address + 8, true),
      view.getFloat64(address + 16, true),
      view.getFloat64(address + 24, true),
    );
  }

  setRotation(address: number, rotation: Quat): void {
    this.setVector(address, rotation);
    this.view.setFloat64(address + 24, rotation.w, true);
  }
}

/** A record in the kernel's memory. The build generates a `recordClass` for each, with its fields as properties. */
export class KernelRecord {
  // As class fields, they would be defined by a slow path, because so many classes share this constructor.
  declare readonly heap: Heap;
  declare address: number;

  constructor(heap: Heap, address: number) {
    this.heap = heap;
    this.address = address;
  }
}

export interface Field<T> {
  get(this: KernelRecord): T;
  set(this: KernelRecord, value: T): void;
}

export interface RecordClass<R> {
  new (heap: Heap, address: number): R;
  /** Of each field from the record's address, for a vector that is not to pass through a `Vec3`. */
  readonly offsets: Record<Exclude<keyof R, keyof KernelRecord>, number>;
}

/** Makes the accessors of a field of one type. */
export type FieldKind = (offset: number) => Field<unknown>;

/**
 * Written out one by one, the accessors would add 5 kB to the download. `names` are parted by spaces. Each of `steps` is its
 * field's place in `kinds`, plus their count times the bytes from the field before.
 */
export function recordClass<R>(
  kinds: FieldKind[],
  names: string,
  steps: number[],
  base?: RecordClass<KernelRecord>,
): RecordClass<R> {
  let offsets: object | undefined;
  // To extend the base class itself would run its constructor too.
  class Subclass extends KernelRecord {
    constructor(heap: Heap, address: number) {
      offsets ??= defineFields();
      super(heap, address);
    }

    static get offsets(): object {
      offsets ??= defineFields();
      return offsets;
    }
  }

  /** On first use, because all the records' 500 fields would take 3 ms of start-up. */
  function defineFields(): object {
    if (base) Object.setPrototypeOf(Subclass.prototype, base.prototype);
    const found: Record<string, number> = { ...base?.offsets };
    let offset = 0;
    names.split(' ').forEach((name, i) => {
      offset += Math.floor(steps[i] / kinds.length);
      found[name] = offset;
      Object.defineProperty(Subclass.prototype, name, kinds[steps[i] % kinds.length](offset));
    });
    // V8 keeps an object that has grown key by key as a hash table, but not its copy.
    return { ...found };
  }

  return Subclass as unknown as RecordClass<R>;
}
