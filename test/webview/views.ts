import type { StepStatus } from "../../src/core/plan/plan";
import type { Action, Icon, PanelView, StepRow, Tone } from "../../src/core/view/viewModel";

export const NOW = Date.parse("2026-03-02T10:00:00Z");
const MINUTE = 60_000;

const icon = (name: string, tone: Tone, meaning: string): Icon => ({ name, tone, meaning });
const pull = (number: number): Action => ({
  label: `#${number}`,
  intent: { kind: "openLink", url: `https://github.com/acme/api/pull/${number}` },
});
const line = (number: number) => ({ kind: "openPlanFile", plan: "limiter", line: number }) as const;

const STEP_ICONS: Record<StepStatus, Icon> = {
  done: icon("pass-filled", "good", "done"),
  skipped: icon("circle-slash", "muted", "skipped"),
  active: icon("play-circle", "busy", "in progress"),
  blocked: icon("warning", "attention", "blocked"),
  pending: icon("circle-large", "muted", "pending"),
};

export const step = (number: number, title: string, status: StepStatus, rest: Partial<StepRow> = {}): StepRow => ({
  label: `WP${number}`,
  title,
  status,
  icon: STEP_ICONS[status],
  current: false,
  guessed: false,
  tally: null,
  items: [],
  files: null,
  latest: null,
  changes: null,
  tools: [],
  pulls: [],
  open: line(number * 10),
  ...rest,
});

export const emptyView: PanelView = {
  layout: "auto",
  headline: null,
  now: null,
  activity: null,
  verification: null,
  verdict: null,
  checks: [],
  earlierRuns: { count: 0, rows: [] },
  changes: null,
  waits: [],
  away: null,
  findings: [],
  review: null,
  steps: [],
  empty: {
    reason: "No Claude Code session has run in this folder.",
    lookedIn: ["~/.claude/projects", "~/.claude/sessions"],
    advice: "Run claude in the terminal, or track a plan by hand.",
    actions: [{ label: "Track a plan", intent: { kind: "command", name: "trackPlan" } }],
  },
  pulls: { rows: [], caption: "", polledAt: null },
  offers: [],
  elsewhere: null,
  reading: null,
  problems: [],
  planFile: null,
};

/** A marked plan with every section filled. */
export const busyView: PanelView = {
  layout: "auto",
  headline: {
    title: "Rate limiter for the public API",
    pinned: false,
    caption: "WP3 · 2 of 6 done",
    why: null,
    progress: { done: 2, total: 6, percent: 33 },
  },
  waits: [
    {
      key: "note",
      icon: icon("bell-dot", "attention", "handoff note"),
      heading: "Waiting on you",
      certainty: "declared",
      owner: null,
      source: null,
      since: NOW - 3 * MINUTE,
      text: ["The middleware is in ", pull(41), ", whose load test fails."],
      code: null,
      lines: [
        {
          icon: icon("question", "attention", "decision"),
          text: ["Default burst: 50 or 100?"],
          tag: "decision",
          actions: [],
        },
        {
          icon: icon("arrow-right", "attention", "action"),
          text: ["Merge ", pull(40), " first"],
          tag: "action",
          actions: [],
        },
      ],
      brief: "Default burst: 50 or 100?",
      actions: [
        { label: "Go to session", intent: { kind: "goToSession", session: "main" } },
        { label: "Open plan", intent: line(1) },
      ],
    },
  ],
  steps: [
    step(1, "Token bucket core and tests", "done", { pulls: [pull(40)] }),
    step(2, "Config schema and defaults", "done"),
    step(3, "Middleware rollout", "blocked", {
      current: true,
      pulls: [pull(41)],
      tally: { done: 2, total: 4 },
      items: ["register the middleware", "per-route overrides", "load test at twice peak", "turn the default on"].map(
        (text, position) => ({ text, checked: position < 2, open: line(31 + position) }),
      ),
    }),
    step(4, "Dashboards and alerts", "pending"),
    step(5, "Docs and changelog", "pending"),
    step(6, "Remove the old throttle", "pending"),
  ],
  empty: null,
  now: null,
  activity: null,
  verification: null,
  verdict: null,
  checks: [],
  earlierRuns: { count: 0, rows: [] },
  changes: null,
  away: null,
  findings: [],
  review: null,
  pulls: {
    caption: "2 open",
    polledAt: NOW - 4000,
    rows: [
      {
        link: pull(40),
        title: "feat: token bucket core",
        icon: icon("git-merge", "good", "ready to merge"),
        need: "ready to merge",
        detail: ["your move"],
        cause: "",
        staleSince: null,
        resumesAt: null,
        over: false,
        tools: [],
        actions: [],
      },
      {
        link: pull(41),
        title: "feat: rate limiter middleware",
        icon: icon("error", "bad", "CI failed"),
        need: "CI failed",
        detail: ["load-test"],
        cause: "load-test",
        staleSince: null,
        resumesAt: null,
        over: false,
        tools: [],
        actions: [],
      },
    ],
  },
  offers: [],
  elsewhere: { label: "2 others need you", intent: { kind: "showSession", session: "invoices" } },
  reading: null,
  problems: [],
  planFile: { path: "~/.claude/plans/rate-limiter.md", changedAt: NOW - 2 * MINUTE },
};

/** Guesses, a permission prompt, a stale pull request and a problem. */
export const doubtfulView: PanelView = {
  ...busyView,
  headline: {
    title: "Stream the CSV export",
    pinned: true,
    caption: "WP2 of 3 · inferred from edits",
    why: { label: "why?", intent: { kind: "command", name: "showEvidence" } },
    progress: { done: 1, total: 3, percent: 33 },
  },
  waits: busyView.waits.flatMap((note) => [
    {
      ...note,
      key: "permission",
      owner: "Invoice export",
      source: "Invoice export",
      text: ["Allow Bash?"],
      code: "npm run migrate -- --env staging",
      lines: [],
      brief: "Allow npm run migrate?",
    },
    {
      ...note,
      key: "prose",
      icon: icon("comment", "muted", "question"),
      heading: "Probably waiting on you",
      certainty: "guessed" as const,
      text: ["Should large exports go to object storage?"],
      lines: [],
    },
  ]),
  steps: [
    step(1, "Add a cursor to the orders query", "done", { guessed: true }),
    step(2, "Stream from the route", "active", {
      guessed: true,
      current: true,
      files: "1/3 files",
      latest: {
        icon: icon("edit", "muted", "edit"),
        text: "src/routes/export.ts",
        at: NOW - 43 * MINUTE,
        open: line(1),
      },
      tools: [{ icon: "edit", label: "Correct", intent: { kind: "correctStep", plan: "limiter", line: 20 } }],
    }),
    step(3, "Remove the buffered path", "pending"),
  ],
  pulls: {
    caption: "1 open",
    polledAt: NOW - 9 * MINUTE,
    rows: busyView.pulls.rows.slice(1).map((row) => ({
      ...row,
      detail: ["signed out of github.com"],
      cause: "signed out of github.com",
      staleSince: NOW - 9 * MINUTE,
      tools: [],
      actions: [{ label: "Sign in", intent: { kind: "signIn", host: "github.com" } }],
    })),
  },
  away: {
    icon: icon("history", "busy", "while you were away"),
    heading: "While you were away (2h)",
    lines: [["WP1 is probably done: Add a cursor to the orders query"], [pull(41), ": CI running → CI failed"]],
    actions: [{ label: "Got it", intent: { kind: "command", name: "dismissDigest" } }],
  },
  findings: [
    {
      key: "removed",
      place: null,
      icon: icon("diff", "attention", "worth a look"),
      message: "A step was removed after approval",
      proof: "WP4: Tests",
      show: { label: "diff", intent: { kind: "command", name: "showChangesSinceApproval" } },
      tools: [{ icon: "close", label: "Dismiss", intent: { kind: "dismiss", key: "removed" } }],
    },
  ],
  elsewhere: null,
  problems: ["2 damaged lines were skipped in the transcript of Invoice export."],
};

const query = { subject: { kind: "session", id: "upload" }, span: { kind: "all" } } as const;
const output = { kind: "openOutput", session: "upload", call: "test" } as const;
const tick = {
  checked: false,
  toggle: { kind: "setReviewed", item: { key: "file", owner: "upload", changedAt: NOW }, isReviewed: true },
} as const;
const file = (folder: string, name: string, added: number, removed: number, note = "") => ({
  path: `/repo/${folder}/${name}`,
  icon: icon("diff-modified", "attention", "modified"),
  name,
  folder,
  note,
  hint: `/repo/${folder}/${name}`,
  lines: { added, removed },
  tick,
  open: { kind: "openDiff", query, path: `/repo/${folder}/${name}` } as const,
});

/** A session with no plan, and its receipt. */
export const receiptView: PanelView = {
  ...emptyView,
  empty: null,
  headline: { title: "Fix the flaky upload test", pinned: false, caption: "Session idle", why: null, progress: null },
  activity: {
    place: "fix/upload · worktree upload",
    state: "idle",
    since: NOW - 4 * MINUTE,
    lastWords: "The retry now waits for the stream to close. The upload tests pass.",
  },
  checks: [
    { icon: icon("error", "bad", "failed"), command: "npm test", note: "2 failed" },
    { icon: icon("pass", "good", "passed"), command: "npm test -- upload", note: "" },
    { icon: icon("history", "attention", "passed, but stale"), command: "npm run lint", note: "stale: 2 edits since" },
  ].map((check) => ({ ...check, at: NOW - 9 * MINUTE, open: output })),
  changes: {
    span: "since",
    spans: [
      { name: "since", label: "since you last looked" },
      { name: "session", label: "in this session" },
    ],
    summary: "3 files",
    lines: { added: 44, removed: 37 },
    review: { label: "review", intent: { kind: "openDiff", query, path: null } },
    files: [
      file("src/files", "upload.ts", 18, 6),
      file("test", "upload.test.ts", 2, 31),
      file("src/files", "drain.generated.ts", 24, 0, "by a command"),
    ],
    moreFiles: 0,
    commits: [{ sha: "a41c9e2", subject: "Wait for the stream", push: "no push seen" }],
    earlierCommits: 0,
    afterCommit: { text: "1 file changed after it", names: ["src/files/drain.generated.ts"] },
    unseen: ["A script may have written files that are not listed."],
  },
  findings: [
    {
      key: "weakened",
      place: { list: "files", position: 1 },
      icon: icon("beaker", "attention", "worth a look"),
      message: "2 tests were removed from upload.test.ts",
      brief: "2 tests removed",
      proof: "retries once, gives up after three tries",
      show: { label: "diff", intent: { kind: "openDiff", query, path: "/repo/test/upload.test.ts" } },
      tools: [{ icon: "close", label: "Dismiss", intent: { kind: "dismiss", key: "weakened" } }],
    },
  ],
  elsewhere: busyView.elsewhere,
};

/** A plan with a wait, pull requests and a receipt, which all compete for room. */
export const crowdedView: PanelView = {
  ...busyView,
  activity: receiptView.activity,
  checks: receiptView.checks,
  changes: receiptView.changes,
  steps: busyView.steps.map((row) =>
    row.status === "pending"
      ? row
      : { ...row, changes: { added: 31, removed: 4, tick, open: { kind: "openDiff", query, path: null } } },
  ),
};

/** A plan at work, whose pull request can no longer be polled. */
export const workingView: PanelView = {
  ...crowdedView,
  waits: [],
  now: {
    icon: icon("sync", "busy", "working"),
    text: "Editing limits.ts",
    subagents: "2 subagents",
    since: NOW - 4000,
    tokens: "166k tokens",
  },
  activity: { place: "limiter", state: "working", since: null, lastWords: "" },
  findings: receiptView.findings,
  pulls: {
    ...doubtfulView.pulls,
    rows: doubtfulView.pulls.rows.map((row) => ({
      ...row,
      actions: [...row.actions, { label: "Send to agent", intent: { kind: "paste", session: "main", text: "Fix it" } }],
    })),
  },
};

export const LONG_COMMAND = Array.from({ length: 27 }, (_, at) => `psql -c "vacuum analyze orders_${at + 1}"`).join(
  "\n",
);
export const LONG_STEP = "Register the middleware on every public route";

/** All at once: a plan, its verification, a receipt, and the waits of three sessions. */
export const fullView: PanelView = {
  ...crowdedView,
  waits: [
    ...doubtfulView.waits.slice(0, 1).map((wait) => ({
      ...wait,
      icon: icon("shield", "attention", "permission"),
      code: LONG_COMMAND,
      brief: `Allow Bash: ${LONG_COMMAND.replaceAll("\n", " ")}`,
    })),
    ...busyView.waits,
    ...doubtfulView.waits.slice(1).map((wait) => ({
      ...wait,
      owner: "Stream the CSV export from the orders page",
      source: "Stream the CSV export from the orders page",
      brief: "Should large exports go to object storage?",
    })),
  ],
  steps: crowdedView.steps.map((row) => (row.current ? { ...row, title: LONG_STEP } : row)),
  verification: {
    progress: "0 of 2",
    forYou: 1,
    rows: [
      {
        icon: icon("error", "bad", "failed"),
        text: "node --test test/limits",
        isCommand: true,
        note: "2 failed · stale: 2 edits since",
        done: false,
        at: NOW - MINUTE,
        open: output,
        tick: null,
      },
      {
        icon: icon("person", "muted", "for you"),
        text: "Send 200 requests and watch for a 429",
        isCommand: false,
        note: "",
        done: false,
        at: null,
        open: null,
        tick,
      },
    ],
  },
  findings: receiptView.findings,
};

const TEXT_FIELDS = new Set(
  "title label caption text code brief owner source tag need cause detail state problems path reason advice lookedIn message proof place lastWords command note folder subject summary unseen".split(
    " ",
  ),
);

/** The view with `text` in every place that a plan, a transcript or a forge can fill. */
export function saying(text: string, view: PanelView): PanelView {
  const fill = (value: unknown) => (typeof value === "string" ? text : value);
  return JSON.parse(JSON.stringify(view), (key, value) => {
    if (!TEXT_FIELDS.has(key)) return value;
    return Array.isArray(value) ? value.map(fill) : fill(value);
  });
}
