const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
] as const;

/** A length of time in its largest whole unit: `4s`, `12m`, `3d`. */
export function age(milliseconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => milliseconds >= length) ?? ["s", 1000];
  return `${Math.max(0, Math.floor(milliseconds / size))}${unit}`;
}
