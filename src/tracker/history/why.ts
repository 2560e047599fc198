// Traces a line or a file to the turns that wrote it, and reads only the sessions of its repository and time.

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isSamePath, isWithin, pathKey, relativeTo } from "../../core/base/paths";
import { lineDigest, type TrailEntry } from "../../core/history/trail";
import type { Blame, Origin, Passage, Why, WhyQuery, Writing } from "../../core/history/why";
import {
  COMMIT_PRECISION_MS,
  isByChance,
  isTypedAgain,
  onlyMoved,
  originOf,
  passageAt,
  resemblesFile,
  timeToWrite,
  turnsFrom,
  writingsIn,
  wrotePassage,
} from "../../core/history/why";
import { ignore, tryReading } from "../../system/errors";
import { readIfThere, repositoryOf, worktreesOf } from "../../system/git";
import { blameLine, changesOfLine, commitsSince, historyOfFile } from "../../system/gitHistory";
import { family } from "../graph/graph";
import { deadlineIn } from "../scan/scanLoop";
import type { Scanner } from "../scan/scanner";
import { mainCheckoutOf } from "./readTrail";

/** The file in question. Outside a repository, its folder is the root. */
interface Place {
  root: string;
  name: string;
  /** Whether git may be asked, and has something to tell. */
  hasGit: boolean;
  /** The sessions that may have changed it, the newest first. */
  candidates: Candidate[];
}

interface Candidate extends TrailEntry {
  /** The folder that the paths of its trail start at. */
  base: string;
  /** The roots at which it may have had a copy of the file. */
  roots: string[];
  /** Its folder is gone, so only a commit can show that this was a worktree of the repository. */
  isStray: boolean;
}

/** A writing, with its file's name in the repository. The name is null for a file that is elsewhere. */
type Found = Writing & { name: string | null };

const SLICE_MS = 50;
const NOBODY: Why = { origins: [], isUnclear: false };

const later = (one: Found | undefined, other: Found): Found => (one && one.turn.at > other.turn.at ? one : other);

const nameIn = (root: string, path: string): string => relativeTo(root, path).replaceAll("\\", "/");

/** A worktree is usually beside its main checkout, or in a folder that is named after it. */
const mayHaveBeenWorktree = (folder: string, checkout: string): boolean =>
  (isWithin(folder, dirname(checkout)) || folder.includes(basename(checkout))) && !existsSync(folder);

/** A trail has a whole path for a file outside the worktrees that were known, as in one that has since been removed. */
function nameOf(path: string, { base, roots }: Candidate, sought: string): string | null {
  const whole = resolve(base, path);
  const root = roots.find((one) => isWithin(whole, one));
  if (root !== undefined) return pathKey(nameIn(root, whole));
  return isAbsolute(path) && pathKey(path).endsWith(`/${sought}`) && !existsSync(dirname(path)) ? sought : null;
}

export class Tracer {
  constructor(
    private readonly scanner: Scanner,
    private readonly mayRunGit: boolean,
  ) {}

  async why({ path: opened, line }: WhyQuery): Promise<Why> {
    // An editor may have opened the folder through a link, while a session records the real one.
    const place = this.placeOf(tryReading(opened, ignore, (file) => realpathSync(file)) ?? opened);
    if (line === null) return { origins: await this.ofFile(place), isUnclear: false };

    const passage = passageAt(line.text, line.number);
    if (line.text.split("\n")[line.number - 1]?.trim() === "") return { origins: [], isUnclear: true };
    const blame = async (followsMoves: boolean): Promise<Blame | null> =>
      place.hasGit ? blameLine(place.root, place.name, line, followsMoves) : null;
    const last = await blame(false);
    const why = await this.ofLine(place, passage, last);
    if (why.origins[0]?.onlyMoved === false || last === null) return why;
    // Whoever touched the line last may only have moved or indented it.
    const first = await blame(true);
    if (first === null || (first.sha === last.sha && first.name === last.name)) return why;
    // A turn that brought the line into this file is why it is here.
    if (why.origins.length > 0 && first.name !== last.name) return why;
    // Git takes a copy for a move too, but a person may well have typed what another file has.
    const source = first.name === last.name ? "" : readIfThere(join(place.root, first.name));
    if (source.split("\n").some((text) => lineDigest(text) === passage.digest)) return why;
    const earlier = await this.ofLine(place, passage, first);
    if (earlier.origins.length > 0) return earlier;
    return why.origins.length > 0 || why.isUnclear ? why : earlier;
  }

  private placeOf(path: string): Place {
    const repository = repositoryOf(dirname(path));
    const root = repository?.root ?? dirname(path);
    const checkout = mainCheckoutOf(root);
    const worktrees = [root, ...worktreesOf(root)].sort((a, b) => b.length - a.length);
    const candidates = this.scanner.trails.list().flatMap((entry): Candidate | [] => {
      const { cwd } = entry;
      if (isSamePath(entry.repository ?? cwd, checkout))
        return { ...entry, base: root, roots: worktrees, isStray: false };
      if (worktrees.some((one) => isWithin(one, cwd)))
        return { ...entry, base: repositoryOf(cwd)?.root ?? cwd, roots: worktrees, isStray: false };
      const isStray = this.mayRunGit && entry.repository === null && checkout && mayHaveBeenWorktree(cwd, checkout);
      return isStray ? { ...entry, base: root, roots: worktrees, isStray } : [];
    });
    const hasGit = this.mayRunGit && repository !== null && candidates.length > 0;
    return { root, name: nameIn(root, path), hasGit, candidates };
  }

  /** Holds the likeliest writing to the line's own history, which blame's one commit does not tell. */
  private async ofLine(place: Place, passage: Passage, blame: Blame | null): Promise<Why> {
    const time = blame ? timeToWrite(blame) : { from: 0, to: Number.POSITIVE_INFINITY };
    const found = await this.writingOf(place, passage, blame, time);
    if (!("turn" in found)) return found;
    const answer = (one: Found | Why, commit = blame?.sha ?? null): Why =>
      "turn" in one ? { origins: [this.originOf(one, passage, commit)], isUnclear: false } : one;
    if (blame === null) return answer(found);
    const changesIn = (revisions: string[], since: number): ReturnType<typeof changesOfLine> =>
      changesOfLine(place.root, revisions, { name: blame.name, line: passage.anchor, time: since });

    // A turn after the author's date wrote the line only if it came by an amend, and was not in the commit all along.
    if (found.turn.at > blame.authoredAt + COMMIT_PRECISION_MS) {
      const versions = await changesIn(["--all", "--reflog"], blame.authoredAt);
      const first = versions.findLast(({ isAdded, authoredAt }) => isAdded && authoredAt === blame.authoredAt);
      const { to } = timeToWrite(first ?? blame);
      return answer(to < found.turn.at ? await this.writingOf(place, passage, blame, { ...time, to }) : found);
    }
    const before = (await changesIn([blame.sha ?? "HEAD"], found.turn.at)).find(({ sha }) => sha !== blame.sha);
    // A line that was there before the blamed commit was only moved by it.
    if (before?.isAdded && passage.digests?.length === 1) return answer(found, before.sha);
    if (before?.isAdded === false && isTypedAgain(found, before, blame)) return NOBODY;
    return isByChance(found, passage, blame) ? { origins: [], isUnclear: true } : answer(found);
  }

  /** The last turn of that time which wrote the passage, or else one which moved it. Without any, the answer. */
  private async writingOf(
    place: Place,
    passage: Passage,
    blame: Blame | null,
    { from, to }: { from: number; to: number },
  ): Promise<Found | Why> {
    const names = [place.name, blame?.name ?? place.name].map(pathKey);
    const isThisFile = (one: Found): boolean =>
      names.includes(one.name ?? "") ||
      (one.name !== null && !existsSync(join(place.root, one.name)) && resemblesFile(one, passage));
    let [latest, mover]: (Found | undefined)[] = [];
    let wasWritten = false;
    for (const candidate of place.candidates.filter((one) => one.from <= to && one.to >= from)) {
      if (latest && candidate.to < latest.turn.at) break;
      const writings = await this.writingsOf(
        place,
        candidate,
        (one) => one.turn.at <= to && one.file.lines.includes(passage.digest) && isThisFile(one),
      );
      wasWritten ||= writings.length > 0;
      for (const one of writings.filter(({ file }) => wrotePassage(file, passage))) {
        if (onlyMoved(one, passage)) mover = later(mover, one);
        else latest = later(latest, one);
      }
    }
    return latest ?? mover ?? { origins: [], isUnclear: wasWritten && passage.digests?.length !== 1 };
  }

  private async ofFile(place: Place): Promise<Origin[]> {
    const history = place.hasGit ? await historyOfFile(place.root, place.name) : [];
    // An earlier name counts only while it was this file's, since another file may have taken it since.
    const renames = history.flatMap(({ name }, index) => {
      const next = history[index - 1];
      return next && next.name !== name ? { name: pathKey(name), until: next.committedAt + COMMIT_PRECISION_MS } : [];
    });
    const commitOf = (writing: Writing): string | null =>
      turnsFrom(writing)
        .flatMap(({ commits }) => commits)
        .flatMap((own) => history.find(({ sha, subject }) => sha === own.sha || subject === own.subject)?.sha ?? [])
        .at(0) ??
      writing.turn.commits[0]?.sha ??
      null;
    const isThisFile = ({ name, turn }: Found): boolean =>
      name === pathKey(place.name) || renames.some((old) => old.name === name && turn.at <= old.until);
    const writings: Found[] = [];
    for (const candidate of place.candidates) writings.push(...(await this.writingsOf(place, candidate, isThisFile)));
    return writings
      .sort((one, other) => other.turn.at - one.turn.at || other.turn.number - one.turn.number)
      .map((writing) => this.originOf(writing, null, commitOf(writing)));
  }

  private async writingsOf(place: Place, candidate: Candidate, isWanted: (one: Found) => boolean): Promise<Found[]> {
    const { trails } = this.scanner;
    // Before the index is there, a repository's transcripts take seconds to read, and the list must go on meanwhile.
    do await setImmediate();
    while (!trails.catchUp(candidate.session, deadlineIn(SLICE_MS)));
    const trail = trails.of(candidate.session);
    if (trail === null) return [];
    const sought = pathKey(place.name);
    const names = family((path) => nameOf(path, candidate, sought));
    const found = writingsIn(trail)
      .map((writing) => ({ ...writing, name: names(writing.file.path) }))
      .filter(isWanted);
    if (found.length === 0 || !candidate.isStray) return found;
    const ids = trail.turns.flatMap(({ commits }) => commits.map(({ sha }) => sha));
    const known = ids.length > 0 ? await commitsSince(place.root, Date.now(), ids) : [];
    return known.some(({ sha }) => ids.some((id) => sha.startsWith(id))) ? found : [];
  }

  private originOf(writing: Found, passage: Passage | null, commit: string | null): Origin {
    const { session, cwd } = writing.trail;
    if (this.scanner.transcriptOf(session) === null) return originOf(writing, passage, commit, null);
    const { configDir } = this.scanner.sessions.node(session).session.value;
    return originOf(writing, passage, commit, { name: writing.file.path, cwd, configDir });
  }
}
