/** Some lines of a document, by where they were and a digest, so that their text need not be stored. */
export interface Anchor {
  /** From 0. */
  start: number;
  count: number;
  digest: number;
}

/** As an editor splits them. */
export const linesOf = (text: string): string[] => text.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

function digestOf(line: string): number {
  let digest = FNV_OFFSET;
  for (let index = 0; index < line.length; index++) digest = Math.imul(digest ^ line.charCodeAt(index), FNV_PRIME);
  return digest;
}

const combined = (digests: readonly number[]): number =>
  digests.reduce((sum, digest) => (Math.imul(sum, FNV_PRIME) + digest) | 0, 0);

export const anchorAt = (lines: readonly string[], start: number, count: number): Anchor => ({
  start,
  count,
  digest: combined(lines.slice(start, start + count).map(digestOf)),
});

/** Where the same lines start in a version of the document, nearest to where they were. Null if they were changed. */
export function findAnchor(lines: readonly string[], { start, count, digest }: Anchor): number | null {
  if (count > lines.length) return null;
  const digests = lines.map(digestOf);
  // The digest rolls from line to line, so a long range costs no more than a short one.
  const weight = combined([1, ...Array<number>(count).fill(0)]);
  let rolling = 0;
  let nearest: number | null = null;
  for (const [index, entering] of digests.entries()) {
    rolling = (Math.imul(rolling, FNV_PRIME) + entering - Math.imul(digests[index - count] ?? 0, weight)) | 0;
    const first = index - count + 1;
    if (first < 0 || rolling !== digest) continue;
    if (nearest === null || Math.abs(first - start) < Math.abs(nearest - start)) nearest = first;
  }
  return nearest;
}
