import { createPatch, FILE_HEADERS_ONLY } from "diff";
import { oneLine, stripControls } from "../core/base/text";
import { conform, conformObstacle } from "../core/plan/conform";
import { applyEdits } from "../core/plan/edits";
import { lintPlan } from "../core/plan/lint";
import { fraction, tallyOf } from "../core/view/tally";
import { type Context, type ParsedFile, sessionPlan } from "./context";
import { fill } from "./texts";
import conformRequest from "./texts/conform-request.md";
import handoffRequest from "./texts/handoff-request.md";
import { lintText, noteText, stepLine } from "./wording";

export const COMMAND = {
  name: "waypoint",
  description: "Show or lint the plan, conform it, or ask for a handoff note",
  argumentHint: "[lint | handoff | conform [rewrite]]",
};

export interface Answer {
  text: string;
  /** For the model, once the session is idle. */
  prompt?: string;
}

const NO_PLAN = "This session has no plan. Write one in plan mode, or name a plan's file in a prompt.";

/** Claude Code draws a command's output as Markdown, and what comes from a plan has to stay text. */
function verbatim(text: string, language = ""): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  return `\n${fence}${language}\n${stripControls(text).trimEnd()}\n${fence}`;
}

function status({ memory }: Context, file: ParsedFile | null): Answer {
  const standing = file && (memory.plan?.draft ? "draft" : `${fraction(tallyOf(file.plan.steps))} done`);
  const plan = file
    ? [`${oneLine(file.plan.title) || "Untitled plan"} (${standing})`, file.path, ...file.plan.steps.map(stepLine)]
    : [NO_PLAN];
  const note = memory.note ? ["", "Needs you:", noteText(memory.note)] : [];
  return { text: verbatim([...plan, ...note].join("\n")) };
}

function conformed({ path, text, plan }: ParsedFile, rewrite: boolean): Answer {
  const edits = conform(plan, { rewrite });
  if (edits.length === 0) {
    const obstacle = conformObstacle(plan);
    return { text: obstacle === null ? "The plan already conforms." : `Cannot conform the plan: ${obstacle}.` };
  }
  const patch = createPatch(path, text, applyEdits(text, edits), "", "", { headerOptions: FILE_HEADERS_ONLY });
  const diff = verbatim(patch, "diff");
  return { text: `Claude is asked to make this change:${diff}`, prompt: fill(conformRequest, { path, diff }) };
}

type Subcommand = (context: Context, file: ParsedFile | null) => Answer;

const onPlan =
  (answer: (context: Context, file: ParsedFile) => Answer): Subcommand =>
  (context, file) =>
    file ? answer(context, file) : { text: NO_PLAN };

const SUBCOMMANDS = new Map<string, Subcommand>([
  ["", status],
  ["lint", onPlan(({ options }, { plan }) => ({ text: verbatim(lintText(plan, lintPlan(plan, options.sizeLimit))) }))],
  ["handoff", () => ({ text: "Claude is asked for a handoff note.", prompt: fill(handoffRequest) })],
  ["conform", onPlan((_, file) => conformed(file, false))],
  ["conform rewrite", onPlan((_, file) => conformed(file, true))],
]);

export async function onCommand(context: Context, args: string): Promise<Answer> {
  const subcommand = SUBCOMMANDS.get(oneLine(args).toLowerCase());
  return subcommand?.(context, await sessionPlan(context)) ?? { text: `Usage: /waypoint ${COMMAND.argumentHint}` };
}
