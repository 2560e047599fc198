/** Remembers the results for the keys that were asked for last. */
export function memo<T>(compute: (key: string) => T, capacity: number): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    const value = results.get(key) ?? compute(key);
    results.delete(key);
    results.set(key, value);
    if (results.size > capacity) results.delete(results.keys().next().value ?? key);
    return value;
  };
}
