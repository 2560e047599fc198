export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = [
  ["d", DAY],
  ["h", HOUR],
  ["m", MINUTE],
] as const;

/** A length of time in its largest whole unit: `4s`, `12m`, `3d`. */
export function age(milliseconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => milliseconds >= length) ?? ["s", 1000];
  return `${Math.max(0, Math.floor(milliseconds / size))}${unit}`;
}

const UNIT_NAMES = { d: "day", h: "hour", m: "minute" } as const;

/** How long ago, in words: `6 days ago`. */
export function ago(milliseconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => milliseconds >= length) ?? [];
  return unit
    ? new Intl.RelativeTimeFormat("en").format(-Math.floor(milliseconds / size), UNIT_NAMES[unit])
    : "just now";
}

/** A length of time in its two largest units: `45s`, `12m`, `2h 5m`. */
export function duration(milliseconds: number): string {
  const size = UNITS.find(([, length]) => milliseconds >= length)?.[1] ?? Number.POSITIVE_INFINITY;
  const rest = milliseconds % size;
  return rest >= MINUTE ? `${age(milliseconds)} ${age(rest)}` : age(milliseconds);
}

/** How long until a moment, in whole minutes rounded up: `in 12m`. */
export const fromNow = (milliseconds: number): string =>
  milliseconds > 0 ? `in ${duration(Math.ceil(milliseconds / MINUTE) * MINUTE)}` : "now";

/** The local date, as `2026-12-25`. */
export const day = (at: number): string => new Date(at).toLocaleDateString("sv");
