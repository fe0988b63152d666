// Each returns a function that gives a collection back the contents that it has now.
import type { Recall } from './context.ts';

export function rememberSet<T>(set: Set<T>): Recall {
  const items = [...set];
  return () => {
    set.clear();
    for (const item of items) set.add(item);
  };
}

export function rememberMap<K, V>(map: Map<K, V>): Recall {
  const entries = [...map];
  return () => {
    map.clear();
    for (const [key, value] of entries) map.set(key, value);
  };
}

export function rememberSets<K, V>(map: Map<K, Set<V>>): Recall {
  const recalls = [rememberMap(map), ...Array.from(map.values(), rememberSet)];
  return () => {
    for (const recall of recalls) recall();
  };
}
