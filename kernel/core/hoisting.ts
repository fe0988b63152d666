// Work that a hot loop should do once, before it begins.

import { Pool, Records, Span } from './collections';

/** For a loop in which the pool does not grow. Indexing the pool itself loads its address each time. @inline */
export function recordsOf<T>(pool: Pool<T>): Records<T> {
  return changetype<Records<T>>(pool.data);
}

/** V8 moves arithmetic that only a loop uses into the loop, but leaves a load where it is. @inline */
export function hoisted<T>(value: T): T {
  const place = scratch<Span<T>>(16);
  place[0] = value;
  return place[0];
}
