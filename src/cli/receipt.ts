import { parseArgs } from "node:util";
import { receiptJson } from "../core/receipt/json";
import type { Span } from "../core/receipt/query";
import type { Snapshot } from "../core/snapshot";
import type { Subject } from "../core/subject";
import { type Command, UsageError } from "./command";
import { printJson } from "./output";
import { trackerFor } from "./tracking";

const OPTIONS = {
  plan: { type: "string" },
  step: { type: "string" },
  turn: { type: "string" },
  json: { type: "boolean" },
  "config-dir": { type: "string", multiple: true },
} as const;

function subjectIn({ sessions, plans }: Snapshot, session: string | undefined, plan: string | undefined): Subject {
  const [kind, all] = plan === undefined ? (["session", sessions] as const) : (["plan", plans] as const);
  const found = all.find(({ id }) => id.startsWith(plan ?? session ?? ""));
  if (found === undefined) throw new UsageError(`no such ${kind}`);
  return { kind, id: found.id };
}

export const receiptCommand: Command = {
  usage: "receipt [SESSION | --plan ID [--step LINE]] [--turn N] [--json] [--config-dir DIR]",
  summary: "Show what a session or a plan changed, and what was checked",
  async run(args) {
    const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const [session] = positionals;
    const all = session !== undefined || flags.plan !== undefined;
    const tracker = trackerFor({ ...flags, all, offline: true }, "once");
    try {
      await tracker.catchUp();
      const subject = subjectIn(tracker.snapshot, session, flags.plan);
      const turn: Span = flags.turn ? { kind: "turn", number: Number(flags.turn) } : { kind: "all" };
      const span: Span = flags.step ? { kind: "step", line: Number(flags.step) } : turn;
      printJson(receiptJson(await tracker.scanService.receipt({ subject, span })));
      return 0;
    } finally {
      tracker.dispose();
    }
  },
};
