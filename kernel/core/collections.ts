import { allocate, headerOf, release } from './heap';

/** Values that lie one after another from an address. */
@unmanaged
export class Span<T> {
  @inline
  @operator('[]')
  get(index: i32): T {
    return load<T>(changetype<usize>(this) + <usize>index * sizeof<T>());
  }

  @inline
  @operator('[]=')
  set(index: i32, value: T): void {
    store<T>(changetype<usize>(this) + <usize>index * sizeof<T>(), value);
  }
}

/** The bytes from one record of an array to the next. */
export function strideOf<T>(): usize {
  return (offsetof<T>() + 15) & ~15;
}

/** Records that lie one after another from an address. */
@unmanaged
export class Records<T> {
  @inline
  @operator('[]')
  get(index: i32): T {
    return changetype<T>(changetype<usize>(this) + <usize>index * strideOf<T>());
  }
}

@unmanaged
class Growable {
  data: usize;
  count: i32;
  capacity: i32;

  grow(count: i32, stride: usize): void {
    const capacity = max(count, 2 * this.capacity);
    const data = allocate(<u64>capacity * stride);
    headerOf(data).link = capacity;
    memory.copy(data, this.data, <usize>this.count * stride);
    release(this.data);
    this.data = data;
    this.capacity = capacity;
  }

  dispose(): void {
    release(this.data);
    release(this);
  }
}

/** A growable array of values or pointers. */
@unmanaged
export class List<T> extends Growable {
  @inline
  @operator('[]')
  get(index: i32): T {
    assert(<u32>index < <u32>this.count);
    return changetype<Span<T>>(this.data)[index];
  }

  reserve(count: i32): void {
    if (count > this.capacity) this.grow(count, sizeof<T>());
  }

  @inline
  @operator('[]=')
  set(index: i32, value: T): void {
    assert(<u32>index < <u32>this.count);
    changetype<Span<T>>(this.data).set(index, value);
  }

  @inline
  push(value: T): void {
    const count = this.count;
    if (count === this.capacity) this.grow(count + 1, sizeof<T>());
    changetype<Span<T>>(this.data).set(count, value);
    this.count = count + 1;
  }

  /** Takes a value out, and keeps the order of the rest. */
  remove(value: T): void {
    let kept = 0;
    for (let i = 0; i < this.count; i++) if (this[i] !== value) this.set(kept++, this[i]);
    this.count = kept;
  }

  /** Fills the place with the last value, and returns that value. */
  swapRemove(index: i32): T {
    const last = this[this.count - 1];
    changetype<Span<T>>(this.data).set(index, last);
    this.count--;
    return last;
  }
}

/** A growable array of records. They move when it grows. */
@unmanaged
export class Pool<T> extends Growable {
  @inline
  @operator('[]')
  get(index: i32): T {
    assert(<u32>index < <u32>this.count);
    return changetype<Records<T>>(this.data)[index];
  }

  reserve(count: i32): void {
    if (count > this.capacity) this.grow(count, strideOf<T>());
  }

  /** New records hold whatever was there before. */
  resize(count: i32): void {
    this.reserve(count);
    this.count = count;
  }

  /** A new record at the end, holding whatever was there before. */
  add(): T {
    this.resize(this.count + 1);
    return this[this.count - 1];
  }

  /** A new record before the one at `index`, holding whatever was there before. */
  insert(index: i32): T {
    this.add();
    this.shift(index, index + 1, this.count - 1 - index);
    return this[index];
  }

  /** Keeps the order of the rest. */
  remove(index: i32): void {
    this.shift(index + 1, index, --this.count - index);
  }

  private shift(from: i32, to: i32, count: i32): void {
    const stride = strideOf<T>();
    memory.copy(this.data + <usize>to * stride, this.data + <usize>from * stride, <usize>count * stride);
  }

  /** Takes the records of another pool of the same length. */
  copy(from: Pool<T>): void {
    memory.copy(this.data, from.data, <usize>this.count * strideOf<T>());
  }

  swapRemove(index: i32): void {
    copyRecord(this[index], this[this.count - 1]);
    this.count--;
  }
}

/** Engines call out of the module for `memory.fill` and `memory.copy`, which pays only for more bytes than this. */
const LONGEST_LOOP: usize = 256;

export function clearRecord<T>(record: T): T {
  const start = changetype<usize>(record);
  if (offsetof<T>() > LONGEST_LOOP) {
    memory.fill(start, 0, offsetof<T>());
  } else if (offsetof<T>() < 16) {
    for (let at: usize = 0; at < offsetof<T>(); at++) store<u8>(start + at, 0);
  } else {
    for (let at: usize = 0; at + 16 < offsetof<T>(); at += 16) v128.store(start + at, i32x4.splat(0));
    v128.store(start + offsetof<T>() - 16, i32x4.splat(0));
  }
  return record;
}

export function copyRecord<T>(to: T, from: T): void {
  const target = changetype<usize>(to);
  const source = changetype<usize>(from);
  if (offsetof<T>() > LONGEST_LOOP || offsetof<T>() < 16) {
    memory.copy(target, source, offsetof<T>());
  } else {
    for (let at: usize = 0; at + 16 < offsetof<T>(); at += 16) v128.store(target + at, v128.load(source + at));
    v128.store(target + offsetof<T>() - 16, v128.load(source + offsetof<T>() - 16));
  }
}

/** Adds a record that keeps its own place in the list in `index`, so that it can leave in constant time. */
export function enlist<T>(list: List<T>): T {
  list.reserve(list.count + 1);
  const record = changetype<T>(allocate(offsetof<T>()));
  record.index = list.count;
  list.push(record);
  return record;
}

export function delist<T>(list: List<T>, record: T): void {
  list.swapRemove(record.index).index = record.index;
  release(record);
}
