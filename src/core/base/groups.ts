/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(members: readonly T[], keyOf: (member: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const member of members) {
    const key = keyOf(member);
    const group = groups.get(key) ?? [];
    group.push(member);
    groups.set(key, group);
  }
  return groups;
}

/** Members with the same key, in the order in which the keys first appear. */
export const groupsOf = <T>(members: readonly T[], keyOf: (member: T) => unknown): T[][] => [
  ...groupBy(members, keyOf).values(),
];
