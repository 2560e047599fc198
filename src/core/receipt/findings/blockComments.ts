// Code that an edit wraps in a block comment is as good as removed, though its lines stay the same.

import { memoizeByObject } from "../../base/memoize";
import type { EditText } from "../../session/edit";
import { type DiffLine, hunksOf, sideOf } from "./netLines";

/** Not a pattern for paths, which a test's data may hold. */
const OPENS = /^\/\*+(?:\s|$)/;

/** Lines that start with `*` are left out, since PHPUnit marks a test among them. */
function commentedIn(side: readonly DiffLine[]): Set<DiffLine> {
  const commented = new Set<DiffLine>();
  let isOpen = false;
  for (const line of side) {
    if (isOpen && !line.text.startsWith("*")) commented.add(line);
    isOpen = (isOpen || OPENS.test(line.text)) && !line.text.includes("*/");
  }
  return commented;
}

function withCommentsApplied(hunk: DiffLine[]): DiffLine[] {
  if (!hunk.some(({ text }) => OPENS.test(text))) return hunk;
  const [before, after] = [commentedIn(sideOf(hunk, "-")), commentedIn(sideOf(hunk, "+"))];
  return hunk.flatMap((line) => {
    const wasCode = line.sign !== "+" && !before.has(line);
    const isCode = line.sign !== "-" && !after.has(line);
    if (wasCode && isCode) return line;
    return wasCode || isCode ? { ...line, sign: isCode ? "+" : "-" } : [];
  });
}

/** An edit's hunks, in which a line that is commented out is removed, and one that comes back is added. */
export const codeHunksOf = memoizeByObject((edit: EditText): DiffLine[][] => hunksOf(edit).map(withCommentsApplied));
