/** Computes a result once for each object, for as long as the object lives. */
export function memoizeByObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, { value: V }>();
  return (key) => {
    const result = results.get(key) ?? { value: compute(key) };
    results.set(key, result);
    return result.value;
  };
}

/** Keeps the results for the texts that were asked for last. */
export function memoizeRecent<T>(compute: (key: string) => T, capacity: number): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    const value = results.get(key) ?? compute(key);
    results.delete(key);
    results.set(key, value);
    if (results.size > capacity) results.delete(results.keys().next().value ?? key);
    return value;
  };
}
