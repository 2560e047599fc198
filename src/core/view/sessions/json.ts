import type { SessionState } from "../../progress/summary";
import type { Snapshot } from "../../queue/snapshot";
import type { Certainty, Wait } from "../../queue/waits";
import { waitText } from "../../queue/waitText";
import type { Verdict } from "../../receipt/verdict";
import { type NowJson, nowJson, stallOf } from "../now";
import { restsOnGuess } from "../panel/steps";
import { fraction, tallyOf } from "../tally";
import { type Entry, GROUP_TITLES, type GroupName, openPulls, type SessionEntry, sessionGroups } from "./groups";
import { waitIcon } from "./listRow";

interface WaitJson {
  kind: Wait["kind"];
  certainty: Certainty;
  text: string;
  since: string;
}

type EntryJson =
  | {
      kind: "session";
      id: string;
      title: string;
      cwd: string;
      repository: string;
      branch: string | null;
      state: SessionState;
      /** Null unless it is live. */
      now: NowJson | null;
      unread: boolean;
      plan: string | null;
      /** In words for people: the wait, the verdict, the steps done, or the branch. */
      fact: string | null;
      verdict: Verdict["name"] | null;
      wait: WaitJson | null;
      sharedFiles: { session: string; paths: string[] }[];
      unsentComments: number;
    }
  /** A note or a blocked step that has outlived its session. */
  | { kind: "wait"; plan: string | null; wait: WaitJson }
  /** `title` and `need` are null until a poll has succeeded. */
  | { kind: "pull"; url: string; title: string | null; need: string | null; session: string };

/** What `waypoint sessions --json` prints. Fields may be added, but never removed or renamed. */
interface SessionsJson {
  version: 1;
  /**
   * In the order of the Sessions view, with no empty one, and then the open pull requests.
   * Guesses come last in `needsYou`, where a wait's `certainty` tells them apart.
   */
  groups: { name: Exclude<GroupName, "mayNeedYou"> | "pulls"; title: string; entries: EntryJson[] }[];
  problems: string[];
}

const waitJson = (wait: Wait, { plans }: Snapshot): WaitJson => ({
  kind: wait.kind,
  certainty: wait.certainty,
  text: waitText(wait, plans, (name) => name),
  since: new Date(wait.since).toISOString(),
});

function progressText({ plan, session }: SessionEntry): string | null {
  if (plan?.stage === "draft") return "draft plan";
  if (plan?.steps.length) return `${restsOnGuess(plan) ? "~" : ""}${fraction(tallyOf(plan.steps))}`;
  return session.tasks.length > 0 ? fraction(tallyOf(session.tasks)) : null;
}

function factOf(entry: SessionEntry): string | null {
  const { wait, session } = entry;
  if (wait) return waitIcon(wait).meaning;
  return stallOf(session) ?? session.verdict?.title ?? progressText(entry) ?? session.checkout.branch;
}

function entryJson(entry: Entry, snapshot: Snapshot): EntryJson {
  switch (entry.kind) {
    case "session": {
      const { id, title, cwd, checkout, state, unread, plan, sharedFiles } = entry.session;
      const [fact, wait] = [factOf(entry), entry.wait && waitJson(entry.wait, snapshot)];
      const verdict = entry.session.verdict?.name ?? null;
      return {
        kind: "session",
        id,
        title,
        cwd,
        repository: entry.session.repository,
        branch: checkout.branch,
        state,
        now: nowJson(entry.session.now),
        unread,
        plan,
        fact,
        verdict,
        wait,
        sharedFiles,
        unsentComments: entry.comments,
      };
    }
    case "wait":
      return { kind: "wait", plan: entry.wait.plan, wait: waitJson(entry.wait, snapshot) };
  }
}

export function sessionsJson(snapshot: Snapshot): SessionsJson {
  const groups = sessionGroups(snapshot);
  const listed = groups.flatMap(({ entries }) => entries.filter((entry) => entry.kind === "session"));
  const pulls = openPulls(listed, snapshot).map(({ state: { pull, seen }, session }): EntryJson => {
    const [title, need] = [seen?.title ?? null, seen?.need.name ?? null];
    return { kind: "pull", url: pull.url, title, need, session: session.id };
  });
  const printed: SessionsJson["groups"] = [];
  for (const group of groups) {
    const name = group.name === "mayNeedYou" ? "needsYou" : group.name;
    if (printed.at(-1)?.name !== name) printed.push({ name, title: GROUP_TITLES[name], entries: [] });
    printed.at(-1)?.entries.push(...group.entries.map((entry) => entryJson(entry, snapshot)));
  }
  if (pulls.length > 0) printed.push({ name: "pulls", title: "Pull requests", entries: pulls });
  return {
    version: 1,
    groups: printed,
    problems: snapshot.problems.map(({ message }) => message),
  };
}
