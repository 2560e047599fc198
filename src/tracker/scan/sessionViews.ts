// Reads the pages of sessions, and the texts that they link to.

import { eventsAt } from "../../agents/claude/tail";
import { groupsOf } from "../../core/base/groups";
import { memoizeByObject, memoizeRecent } from "../../core/base/memoize";
import { baseName } from "../../core/base/paths";
import { maskSecrets } from "../../core/base/secrets";
import { stripControls } from "../../core/base/text";
import { type ChangedFile, fileChangesIn } from "../../core/changes/changedFiles";
import { promptAt, wordsAt } from "../../core/session/origins";
import { DETACHED } from "../../core/session/pullActions";
import { cwdOf } from "../../core/session/session";
import type { Origin, SessionWork } from "../../core/session/work";
import type { SessionView, TurnText } from "../../core/view/sessionPage";
import { keptSessionView, turnViewsOf } from "../../core/view/sessions/turnViews";
import { fail } from "../../system/errors";
import { patchOf } from "../../system/gitHistory";
import type { SessionNode } from "../graph/sessions";
import type { Scanner } from "./scanner";

const shown = (text: string): string => maskSecrets(stripControls(text)).trim();
const promptOf = memoizeByObject((origin: Origin) => shown(promptAt(origin, eventsAt)));
const wordsOf = memoizeByObject((origin: Origin) => shown(wordsAt(origin, eventsAt)));

const SESSIONS_IN_MEMORY = 4;

export class SessionViews {
  /** The files of each turn as last read, so that an append costs a diff only in the turn that it changed. */
  private readonly knownFilesOf = memoizeRecent(
    () => new Map<number, { stamp: string; files: ChangedFile[] }>(),
    SESSIONS_IN_MEMORY,
  );

  constructor(private readonly scanner: Scanner) {}

  of(id: string, near: number): SessionView | null {
    const { trails } = this.scanner;
    const node = trails.readSession(id);
    if (node !== null) return this.viewOf(node, near);
    const trail = trails.known(id);
    return trail && keptSessionView(trail);
  }

  async textOf(id: string, text: TurnText): Promise<string> {
    const { trails, git } = this.scanner;
    if (text.kind === "plan") {
      const events = trails.readSession(id)?.digest.value.planEvents ?? [];
      const event = events.filter((one) => one.kind === "presented").find(({ key }) => key === text.key);
      return maskSecrets(event?.text ?? fail("That plan is gone with its transcript."));
    }
    const { cwd, repository } = trails.known(id) ?? trails.of(id) ?? fail("That session is no longer known.");
    const { root } =
      git.repositoryFor(cwd) ??
      git.repositoryFor(repository ?? cwd) ??
      fail("Open the session's repository as a trusted folder to see its commits.");
    return (await patchOf(root, text.sha)) || fail(`Git no longer has commit ${text.sha}.`);
  }

  private viewOf(node: SessionNode, near: number): SessionView {
    const { id, session } = node;
    const summary = this.scanner.current().sessions.find((one) => one.id === id);
    if (!summary) node.lookAgain();
    const { header, configDir, registration } = session.value;
    const [cwd, { prompts, lastWords, pulls }] = [cwdOf(session.value), node.dialogue()];
    const { from, turns } = turnViewsOf(
      {
        session: id,
        work: node.log().work,
        planEvents: node.digest.value.planEvents,
        prompts: prompts.map(({ at, origin }) => ({ at, text: () => promptOf(origin) })),
        lastWords: lastWords.map(({ at, origin }) => ({ at, text: () => wordsOf(origin) })),
        pulls,
        filesOf: (turn) => this.filesOf(id, turn),
      },
      near,
    );
    const trail = summary ? null : (this.scanner.trails.known(id) ?? this.scanner.trails.of(id));
    const branch = header.branch === DETACHED ? null : header.branch;
    return {
      session: id,
      title: summary?.title ?? trail?.title ?? "Session",
      places: [summary?.repository ?? baseName(trail?.repository ?? cwd), ...(branch ? [branch] : [])],
      from,
      to: header.activeAt,
      resume: { label: registration ? "Go to session" : "Resume", cwd, configDir },
      notice: null,
      turns,
    };
  }

  private filesOf(session: string, turn: readonly SessionWork[]): ChangedFile[] {
    const [known, start] = [this.knownFilesOf(session), turn[0]?.at ?? 0];
    const stamp = turn.map((one) => (one.kind === "edit" ? [one.path, one.added, one.removed] : one.at)).join();
    const last = known.get(start);
    if (last?.stamp === stamp) return last.files;
    const files = this.readFiles(turn);
    known.set(start, { stamp, files });
    return files;
  }

  /** The log has each edit's counts, so texts are read only for a file whose edits may overlap. */
  private readFiles(turn: readonly SessionWork[]): ChangedFile[] {
    const { texts } = this.scanner;
    const work = turn.filter((one) => !texts.isAgentsOwnFile(one));
    const edits = groupsOf(
      work.filter((one) => one.kind === "edit"),
      ({ path }) => path,
    );
    const repeated = new Set<SessionWork>(edits.filter(({ length }) => length > 1).flat());
    const read = work.map((one) => (repeated.has(one) ? texts.withSource(one) : one));
    return fileChangesIn(read, () => true, texts.others).map(({ file }) => file);
  }
}
