import type { SessionState } from "../../progress/summary";
import type { Snapshot } from "../../queue/snapshot";
import type { Certainty, Wait } from "../../queue/waits";
import { waitText } from "../../queue/waitText";
import type { Verdict } from "../../receipt/verdict";
import { type NowJson, nowJson } from "../now";
import { type Entry, type GroupName, sessionGroups } from "./groups";
import { factOf } from "./rows";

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
    }
  /** A note or a blocked step that has outlived its session. */
  | { kind: "wait"; plan: string | null; wait: WaitJson }
  /** `title` and `need` are null until a poll has succeeded. */
  | { kind: "pull"; url: string; title: string | null; need: string | null; session: string };

/** What `waypoint sessions --json` prints. Fields may be added, but never removed or renamed. */
export interface SessionsJson {
  version: 1;
  /** In the order of the Sessions view, with no empty one. */
  groups: { name: GroupName; title: string; entries: EntryJson[] }[];
  problems: string[];
}

const waitJson = (wait: Wait, { plans }: Snapshot): WaitJson => ({
  kind: wait.kind,
  certainty: wait.certainty,
  text: waitText(wait, plans, (name) => name),
  since: new Date(wait.since).toISOString(),
});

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
        branch: checkout.branch,
        state,
        now: nowJson(entry.session.now),
        unread,
        plan,
        fact,
        verdict,
        wait,
        sharedFiles,
      };
    }
    case "wait":
      return { kind: "wait", plan: entry.wait.plan, wait: waitJson(entry.wait, snapshot) };
    case "pull": {
      const { pull, seen } = entry.state;
      const [title, need] = [seen?.title ?? null, seen?.need.name ?? null];
      return { kind: "pull", url: pull.url, title, need, session: entry.session.id };
    }
  }
}

export const sessionsJson = (snapshot: Snapshot): SessionsJson => ({
  version: 1,
  groups: sessionGroups(snapshot).map(({ name, title, entries }) => ({
    name,
    title,
    entries: entries.map((entry) => entryJson(entry, snapshot)),
  })),
  problems: snapshot.problems.map(({ message }) => message),
});
