import { List, Span } from './collections';

/** Empties a hash table of pointers, and gives it a power of two of slots: more than twice as many as it is to hold. */
export function resetTable<T>(table: List<T>, entries: i32): void {
  const size = 4 << (31 - clz(entries | 1));
  table.count = 0;
  table.reserve(size);
  table.count = size;
  memory.fill(table.data, 0, <usize>size * sizeof<T>());
}

/** Numbers keys from 0 in the order in which they come. The list holds the heads of `size` chains, and then a key and a link for each. */
@unmanaged
export class KeyTable extends List<i32> {
  size: i32;

  get length(): i32 {
    return (this.count - this.size) >> 1;
  }

  reset(entries: i32): void {
    resetTable<i32>(this, entries >> 1);
    this.size = this.count;
  }

  /** −1 for a key that it lacks. */
  @inline
  find(key: i32): i32 {
    const slots = changetype<Span<i32>>(this.data);
    const size = this.size;
    for (let at = slots[key & (size - 1)]; at; at = slots[at + 1]) if (slots[at] === key) return (at - size) >> 1;
    return -1;
  }

  /** For a key that it lacks. */
  @inline
  add(key: i32): i32 {
    const at = this.count;
    const size = this.size;
    this.reserve(at + 2);
    this.count = at + 2;
    const slots = changetype<Span<i32>>(this.data);
    slots[at] = key;
    slots[at + 1] = slots[key & (size - 1)];
    slots[key & (size - 1)] = at;
    return (at - size) >> 1;
  }

  insert(key: i32): i32 {
    const index = this.find(key);
    return index < 0 ? this.add(key) : index;
  }
}
