import type { StepStatus } from "../plan/plan";
import type { Stage } from "../progress/history";
import type { SessionState } from "../progress/summary";
import type { TrackedStep } from "../progress/tracked";
import { type VerificationState, verificationState } from "../progress/verification/verification";
import type { Move, PollProblem } from "../pulls/state";
import { pullsToFollow, type Snapshot, stateOf } from "../queue/snapshot";
import type { Certainty, Wait } from "../queue/waits";
import { waitText } from "../queue/waitText";
import type { Reviewed } from "../receipt/review/reviewed";
import { type NowJson, nowJson } from "./now";

/** What `waypoint status --json` prints. Fields may be added, but never removed or renamed. */
export interface Status {
  version: 1;
  /** The most recently active first. */
  plans: {
    id: string;
    path: string | null;
    title: string;
    stage: Stage;
    finished: boolean;
    sessions: string[];
    /** The current step's line. */
    current: number | null;
    steps: { line: number; label: string; title: string; status: StepStatus; basis: TrackedStep["basis"] }[];
    /** Merged and closed ones too. `step` is a step's line, and `need` is null until a poll has succeeded. */
    pulls: { url: string; step: number | null; stepGuessed: boolean; need: string | null; move: Move | null }[];
    /** The plan's own verification section. A manual item is `ticked` or `for you`. */
    verification: { line: number; kind: "command" | "manual"; text: string; state: VerificationState }[];
    findings: { code: string; message: string; proof: string }[];
  }[];
  sessions: {
    id: string;
    cwd: string;
    title: string;
    branch: string | null;
    state: SessionState;
    now: NowJson | null;
    pulls: string[];
  }[];
  /** The pull requests of all plans and sessions. `problem` says why the last poll failed. */
  pulls: {
    url: string;
    title: string | null;
    need: string | null;
    move: Move | null;
    problem: { cause: PollProblem["cause"]; message: string; resumesAt: string | null } | null;
  }[];
  waiting: { session: string | null; kind: Wait["kind"]; certainty: Certainty; text: string; since: string }[];
  problems: string[];
}

export function statusOf(snapshot: Snapshot, reviewed: Reviewed = new Map()): Status {
  const { plans, sessions, waits, problems } = snapshot;
  return {
    version: 1,
    plans: plans.map(
      ({ id, path, title, stage, finished, sessions, current, steps, pulls, verification, findings }) => ({
        id,
        path,
        title,
        stage,
        finished,
        sessions,
        current,
        steps: steps.map(({ line, label, title, status, basis }) => ({ line, label, title, status, basis })),
        pulls: pulls.map(({ pull, step, guessed }) => ({
          url: pull.url,
          step,
          stepGuessed: guessed,
          need: stateOf(snapshot, pull).seen?.need.name ?? null,
          move: stateOf(snapshot, pull).seen?.need.move ?? null,
        })),
        verification: verification.map((item) => ({
          line: item.line,
          kind: item.kind,
          text: item.text,
          state: verificationState(item, reviewed),
        })),
        findings: findings.map(({ code, message, proof }) => ({ code, message, proof })),
      }),
    ),
    sessions: sessions.map(({ id, cwd, title, checkout, state, now, pulls }) => ({
      id,
      cwd,
      title,
      branch: checkout.branch,
      state,
      now: nowJson(now),
      pulls: pulls.map(({ url }) => url),
    })),
    pulls: pullsToFollow(snapshot).map((pull) => {
      const { seen, problem, resumesAt } = stateOf(snapshot, pull);
      return {
        url: pull.url,
        title: seen?.title ?? null,
        need: seen?.need.name ?? null,
        move: seen?.need.move ?? null,
        problem: problem && {
          cause: problem.cause,
          message: problem.message,
          resumesAt: resumesAt === undefined ? null : new Date(resumesAt).toISOString(),
        },
      };
    }),
    waiting: waits.map((wait) => ({
      session: wait.session,
      kind: wait.kind,
      certainty: wait.certainty,
      text: waitText(wait, plans, (name) => name),
      since: new Date(wait.since).toISOString(),
    })),
    problems: [...problems.map(({ message }) => message), ...plans.flatMap(({ problem }) => problem ?? [])],
  };
}
