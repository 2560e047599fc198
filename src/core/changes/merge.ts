import { changesBetween, type LineChange, linesOf } from "./hunks";

const end = ({ start, removed }: LineChange): number => start + removed;

/** Two insertions at one place have no order. */
const collide = (first: LineChange, second: LineChange): boolean =>
  second.start < end(first) || (second.start === end(first) && first.removed === 0 && second.removed === 0);

/** Makes the change from `base` to `changed` in another version of `base`. Null if both changed the same lines. */
export function merged(base: string, changed: string, other: string): string | null {
  const [own, others] = [changesBetween(base, changed), changesBetween(base, other)];
  const lines = linesOf(base);
  const parts: string[] = [];
  let previous: LineChange | undefined;
  for (const change of [...own, ...others].sort((a, b) => a.start - b.start || a.removed - b.removed)) {
    if (previous && collide(previous, change)) return null;
    parts.push(lines.slice(previous ? end(previous) : 0, change.start).join(""), change.added.join(""));
    previous = change;
  }
  parts.push(lines.slice(previous ? end(previous) : 0).join(""));
  const filled = parts.filter((part) => part !== "");
  return filled.slice(0, -1).every((part) => part.endsWith("\n")) ? filled.join("") : null;
}
