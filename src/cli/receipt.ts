import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { findTranscripts } from "../agents/claude/projects";
import { masked } from "../core/base/secrets";
import { messageOf, plural, stripControls } from "../core/base/text";
import type { Snapshot } from "../core/queue/snapshot";
import { receiptJson } from "../core/receipt/json";
import type { ReceiptQuery, Span } from "../core/receipt/receipt";
import { receiptMarkdown, receiptText } from "../core/receipt/text";
import { unifiedDiff } from "../core/receipt/unifiedDiff";
import { type Command, print, printJson, UsageError, warn } from "./command";
import { CONFIG_DIR_OPTION, configDirOf } from "./configDir";
import { trackerFor } from "./tracking";

const OPTIONS = {
  plan: { type: "string" },
  step: { type: "string" },
  turn: { type: "string" },
  json: { type: "boolean" },
  markdown: { type: "boolean" },
  diff: { type: "boolean" },
  "include-secrets": { type: "boolean" },
  ...CONFIG_DIR_OPTION,
} as const;
const IDS_SHOWN = 5;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

function refuse(message: string): never {
  throw new UsageError(message);
}

/** The one id that is, or starts with, what the user typed. */
function idStartingWith(typed: string, ids: readonly string[], noun: string): string {
  const found = ids.includes(typed) ? [typed] : ids.filter((id) => id.toLowerCase().startsWith(typed.toLowerCase()));
  if (found.length > 1) {
    const shown = [...found.slice(0, IDS_SHOWN), ...(found.length > IDS_SHOWN ? ["…"] : [])].join(", ");
    refuse(`"${typed}" is ambiguous, as ${found.length} ${noun}s' ids start with it: ${shown}`);
  }
  return found[0] ?? refuse(`no ${noun}'s id starts with "${typed}". "waypoint status --all --json" lists them`);
}

const numberOf = (flag: string, value: string): number =>
  /^[1-9]\d{0,8}$/.test(value) ? Number(value) : refuse(`${flag} takes a number from 1, not "${value}"`);

function spanOf({ plan, step, turn }: Flags): Span {
  if (step === undefined)
    return turn === undefined ? { kind: "all" } : { kind: "turn", number: numberOf("--turn", turn) };
  if (plan === undefined) refuse("--step needs --plan");
  if (turn !== undefined) refuse("give either --step or --turn, not both");
  return { kind: "step", line: numberOf("--step", step) };
}

function planQuery({ plans }: Snapshot, typed: string, span: Span): ReceiptQuery {
  const id = idStartingWith(
    typed,
    plans.map(({ id }) => id),
    "plan",
  );
  const lines = plans.find((plan) => plan.id === id)?.steps.map(({ line }) => line) ?? [];
  if (span.kind === "step" && !lines.includes(span.line))
    refuse(`no step is on line ${span.line}. The steps' lines are: ${lines.join(", ") || "none"}`);
  return { subject: { kind: "plan", id }, span };
}

function sessionQuery({ sessions }: Snapshot, id: string | undefined, span: Span): ReceiptQuery {
  const session = sessions.find((one) => (id === undefined ? one.revision !== "" : one.id === id));
  if (session) return { subject: { kind: "session", id: session.id }, span };
  if (id === undefined) refuse("this repository has no session. Give a session's id");
  refuse(`session ${id} has no work of its own: it is empty, a teammate, or was continued under another id`);
}

export const receiptCommand: Command = {
  usage:
    "receipt [SESSION | --plan ID [--step LINE]] [--turn N] [--json | --markdown | --diff [--include-secrets]] [--config-dir DIR]",
  summary: "Show what a session or a plan changed, and what was checked",
  async run(args) {
    const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const [typed, ...extra] = positionals;
    if (extra.length > 0 || (typed !== undefined && flags.plan !== undefined)) refuse("give one session or one plan");
    if ([flags.json, flags.markdown, flags.diff].filter(Boolean).length > 1)
      refuse("give only one of --json, --markdown and --diff");
    const includeSecrets = flags["include-secrets"] === true;
    if (includeSecrets && !flags.diff) refuse("--include-secrets needs --diff");
    const span = spanOf(flags);
    const configDir = configDirOf(flags);
    const transcripts = typed === undefined ? null : findTranscripts(configDir, warn);
    const file = transcripts?.get(idStartingWith(typed ?? "", [...transcripts.keys()], "session"));
    const tracker = trackerFor({ offline: true, all: file !== undefined || flags.plan !== undefined }, "once", {
      configDirs: [configDir],
      recentDays: null,
      skipsVerdicts: true,
      ...(file && { projectFolders: [dirname(file.path)] }),
    });
    try {
      await tracker.catchUp();
      const { snapshot, scanService } = tracker;
      if (snapshot.search === null) refuse(snapshot.problems.map(({ message }) => message).join("\n"));
      const query =
        flags.plan === undefined ? sessionQuery(snapshot, file?.session, span) : planQuery(snapshot, flags.plan, span);
      const receipt = masked(await scanService.receipt(query).catch((error) => refuse(messageOf(error))));
      if (span.kind === "turn" && (span.number ?? 0) > receipt.turns)
        refuse(`there is no turn ${span.number}, only ${plural(receipt.turns, "turn")}`);
      if (flags.json) printJson(receiptJson(receipt, snapshot.dismissedKeys));
      else if (!flags.diff) print((flags.markdown ? receiptMarkdown : receiptText)(receipt, snapshot.dismissedKeys));
      else {
        const { text, notes } = unifiedDiff(await scanService.diffs(query, null), { includeSecrets });
        for (const note of notes) warn(note);
        // `git apply` needs every byte, while a terminal would obey some.
        process.stdout.write(process.stdout.isTTY ? stripControls(text) : text);
      }
      return 0;
    } finally {
      tracker.dispose();
    }
  },
};
