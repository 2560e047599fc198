// Traces a line or a file to the turns that wrote it, and reads only the sessions of its repository and time.

import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin, pathKey, relativeTo } from "../../core/base/paths";
import { lineDigest, type TrailEntry } from "../../core/history/trail";
import type { Blame, Origin, Passage, Why, WhyQuery, Writing } from "../../core/history/why";
import {
  BLANK,
  COMMIT_PRECISION_MS,
  originOf,
  passageAt,
  resemblesFile,
  timeToWrite,
  turnsFrom,
  writingsIn,
  wrotePassage,
} from "../../core/history/why";
import { ignore, tryReading } from "../../system/errors";
import { readIfThere, repositoryOf } from "../../system/git";
import { blameLine, historyOfFile } from "../../system/gitHistory";
import type { Scanner } from "../scan/scanner";
import { mainCheckoutOf } from "./readTrail";

/** A session that may have changed the file, with the file's name in that session's trail. */
type Candidate = TrailEntry & { name: string };

const nameIn = (root: string, path: string): string => relativeTo(root, path).replaceAll("\\", "/");

export class Tracer {
  constructor(
    private readonly scanner: Scanner,
    private readonly mayRunGit: boolean,
  ) {}

  async why({ path: opened, line }: WhyQuery): Promise<Why> {
    // An editor may have opened the folder through a link, while a session records the real one.
    const path = tryReading(opened, ignore, (file) => realpathSync(file)) ?? opened;
    const root = repositoryOf(dirname(path))?.root ?? null;
    const candidates = this.candidatesFor(path, root);
    const gitRoot = this.mayRunGit && candidates.length > 0 ? root : null;
    if (line === null) return { origins: await this.ofFile(path, gitRoot, candidates), isUnclear: false };

    const passage = passageAt(line.text, line.number);
    if (passage.digest === BLANK) return { origins: [], isUnclear: true };
    const blame = async (followsMoves: boolean): Promise<Blame | null> =>
      gitRoot === null ? null : blameLine(gitRoot, nameIn(gitRoot, path), line, followsMoves);
    const last = await blame(false);
    const why = this.ofLine(passage, last, root, candidates);
    if (why.origins.length > 0 || last === null) return why;
    // Whoever touched the line last may only have moved or indented it.
    const first = await blame(true);
    if (first === null || (first.sha === last.sha && first.name === last.name)) return why;
    // Git takes a copy for a move too, but a person may well have typed what another file has.
    const source = first.name === last.name ? "" : readIfThere(join(root ?? "", first.name));
    if (source.split("\n").some((text) => lineDigest(text) === passage.digest)) return why;
    const earlier = this.ofLine(passage, first, root, candidates);
    return { ...earlier, isUnclear: earlier.origins.length === 0 && (earlier.isUnclear || why.isUnclear) };
  }

  /** The newest first. Outside a repository, a session's paths start at its own folder. */
  private candidatesFor(path: string, root: string | null): Candidate[] {
    const checkout = pathKey((root && mainCheckoutOf(root)) ?? "");
    return this.scanner.trails
      .list()
      .filter(({ repository, cwd }) => (root === null ? isWithin(path, cwd) : pathKey(repository ?? cwd) === checkout))
      .map((entry) => ({ ...entry, name: pathKey(nameIn(root ?? entry.cwd, path)) }));
  }

  private ofLine(passage: Passage, blame: Blame | null, root: string | null, candidates: readonly Candidate[]): Why {
    const { from, to } = blame ? timeToWrite(blame) : { from: 0, to: Number.POSITIVE_INFINITY };
    let latest: Writing | undefined;
    let wasWritten = false;
    for (const candidate of candidates.filter((one) => one.from <= to && one.to >= from)) {
      if (latest && candidate.to < latest.turn.at) break;
      const names = [candidate.name, blame && pathKey(blame.name)];
      const isThisFile = (writing: Writing): boolean =>
        names.includes(pathKey(writing.file.path)) ||
        (!existsSync(join(root ?? candidate.cwd, writing.file.path)) && resemblesFile(writing, passage));
      const writings = this.writingsOf(candidate).filter(
        (writing) => writing.turn.at <= to && writing.file.lines.includes(passage.digest) && isThisFile(writing),
      );
      wasWritten ||= writings.length > 0;
      const found = writings.findLast(({ file }) => wrotePassage(file, passage));
      if (found && found.turn.at > (latest?.turn.at ?? -1)) latest = found;
    }
    if (latest) return { origins: [this.originOf(latest, blame?.sha ?? null)], isUnclear: false };
    return { origins: [], isUnclear: wasWritten && passage.digests?.length !== 1 };
  }

  private async ofFile(path: string, gitRoot: string | null, candidates: readonly Candidate[]): Promise<Origin[]> {
    const history = gitRoot === null ? [] : await historyOfFile(gitRoot, nameIn(gitRoot, path));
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
    return candidates
      .flatMap((candidate) =>
        this.writingsOf(candidate).filter(({ file, turn }) => {
          const name = pathKey(file.path);
          return name === candidate.name || renames.some((old) => old.name === name && turn.at <= old.until);
        }),
      )
      .sort((one, other) => other.turn.at - one.turn.at || other.turn.number - one.turn.number)
      .map((writing) => this.originOf(writing, commitOf(writing)));
  }

  private writingsOf({ session }: TrailEntry): Writing[] {
    const trail = this.scanner.trails.of(session);
    return trail ? writingsIn(trail) : [];
  }

  private originOf(writing: Writing, commit: string | null): Origin {
    const { session, cwd } = writing.trail;
    if (this.scanner.transcriptOf(session) === null) return originOf(writing, commit, null);
    const { configDir } = this.scanner.sessions.node(session).session.value;
    const path = join(repositoryOf(cwd)?.root ?? cwd, writing.file.path);
    return originOf(writing, commit, { path, cwd, configDir });
  }
}
