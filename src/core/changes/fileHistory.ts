// Sorts work by file, and follows each file through the commands that move or remove it.

import { isBuildOutput } from "../base/fileKinds";
import { isSamePath, pathKey } from "../base/paths";
import type { Move, SessionWork } from "../session/work";

export type FileEvent = {
  work: SessionWork;
  path: string;
  /** Whatever changed the file since its last event was the session's own command, such as a formatter. */
  followsCommand?: true;
} & (
  | { kind: "edit"; work: Extract<SessionWork, { kind: "edit" }> }
  /** `holdsKnownFiles`: it is a folder or a pattern, and the files known to be in it have removals of their own. */
  | { kind: "remove"; holdsKnownFiles: boolean }
  | { kind: "move"; from: string }
  /** Another file was moved onto it. */
  | { kind: "overwrite" }
);

/** Whether a name fits a pattern with `*`. */
function fits(name: string, pattern: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first) || (first === "" && name.startsWith("."))) return false;
  let offset = first.length;
  for (const part of rest) {
    const index = name.indexOf(part, offset);
    if (index === -1) return false;
    offset = index + part.length;
  }
  return name.endsWith(last) && name.length - last.length >= offset;
}

class Histories {
  readonly all: FileEvent[][] = [];
  private readonly byPath = new Map<string, FileEvent[]>();
  private readonly folders = new Set<string>();

  add(event: FileEvent, moved?: FileEvent[]): void {
    const key = pathKey(event.path);
    const known = this.byPath.get(key);
    const history = known ?? moved ?? [];
    if (history.length === 0) this.all.push(history);
    history.push(event);
    if (known) return;
    this.byPath.set(key, history);
    for (let end = key.lastIndexOf("/"); end > 0; end = key.lastIndexOf("/", end - 1))
      this.folders.add(key.slice(0, end));
  }

  /** A move may name a folder or a pattern, which stands for the files in it that are not known. */
  move({ from, to }: Move, work: SessionWork): void {
    const pattern = pathKey(from).split("/");
    const isPattern = from.includes("*");
    const isInside = (key: string): boolean => {
      const names = key.split("/");
      return pattern.every((part, index) => fits(names[index] ?? "", part)) && key !== pathKey(from);
    };
    const inside =
      isPattern || this.folders.has(pathKey(from)) ? [...this.byPath].filter(([key]) => isInside(key)) : [];
    for (const [, history] of inside) {
      const { path = "", kind } = history.at(-1) ?? {};
      if (kind === "remove") continue;
      const rest = path.split(/[\\/]/).slice(pattern.length - Number(isPattern));
      this.moveOne(path, to && [isPattern ? to.replace(/\/[^/]*$/, "") : to, ...rest].join("/"), work);
    }
    if (this.byPath.has(pathKey(from)) || !isBuildOutput(from)) this.moveOne(from, to, work, inside.length > 0);
  }

  private moveOne(from: string, to: string | null, work: SessionWork, holdsKnownFiles = false): void {
    const history = this.byPath.get(pathKey(from));
    const last = history?.at(-1);
    // Something unseen has made it again.
    if (last?.kind === "remove" && to !== null) return;
    const path = last?.path ?? from;
    const isTaken = to !== null && !isSamePath(to, from) && this.byPath.has(pathKey(to));
    if (to === null || isTaken) this.add({ kind: "remove", work, path, holdsKnownFiles });
    if (to === null) return;
    if (!isTaken) this.byPath.delete(pathKey(from));
    this.add(isTaken ? { kind: "overwrite", work, path: to } : { kind: "move", work, path: to, from: path }, history);
  }
}

/** Each file's events, in order. */
export function fileHistoriesIn(all: readonly SessionWork[]): FileEvent[][] {
  const histories = new Histories();
  /** When each file was last edited in the turn, unless someone else has changed it since. */
  const editedAt = new Map<string, number>();
  let commandAt = 0;
  for (const work of all) {
    if (work.kind === "prompt") editedAt.clear();
    if (work.kind === "outside") editedAt.delete(work.path);
    if (work.kind === "command") {
      commandAt = work.neverRan ? commandAt : work.at;
      for (const move of work.moves) histories.move(move, work);
    }
    if (work.kind !== "edit") continue;
    const { path } = work;
    const follows = commandAt > (editedAt.get(path) ?? commandAt) && { followsCommand: true as const };
    histories.add(
      work.deleted ? { kind: "remove", work, path, holdsKnownFiles: false } : { kind: "edit", work, path, ...follows },
    );
    editedAt.set(path, work.at);
  }
  return histories.all.map(withoutUndoneStart);
}

/** An edit that starts from the file's first text again shows that those before it were undone, by whatever means. */
function withoutUndoneStart(history: FileEvent[]): FileEvent[] {
  const textBefore = (event: FileEvent | undefined): string | null =>
    (event?.kind === "edit" && event.work.by === undefined ? event.work.source?.before : null) ?? null;
  const first = textBefore(history[0]);
  return first === null ? history : history.slice(history.findLastIndex((event) => textBefore(event) === first));
}
