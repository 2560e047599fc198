/** Members with the same key, in the order in which the keys first appear. */
export function groupsOf<T>(members: readonly T[], keyOf: (member: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const member of members) {
    const key = keyOf(member);
    const group = groups.get(key) ?? [];
    group.push(member);
    groups.set(key, group);
  }
  return [...groups.values()];
}
