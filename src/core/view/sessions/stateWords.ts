// A row's state in a few words, such as `Allow git push` or `#52 ready to merge`.

import { baseName, isAbsolute } from "../../base/paths";
import { lineExcerpt } from "../../base/secrets";
import { plural } from "../../base/text";
import type { TrackedPlan } from "../../progress/tracked";
import { problemLabel } from "../../pulls/pollFailure";
import { type PullRef, pullLabel } from "../../pulls/reference";
import { type Need, needLabel, type PullState } from "../../pulls/state";
import { isCertain, type Wait } from "../../queue/waits";
import { waitText } from "../../queue/waitText";
import type { Dialog } from "../../session/dialogs";
import { needIcon, verdictIcon } from "../icons";
import { restsOnGuess } from "../panel/steps";
import { doneText, tallyOf } from "../tally";
import type { Tone } from "../viewModel";
import type { SessionEntry } from "./groups";
import type { StateWords } from "./listModel";

const LONGEST_DETAIL = 200;
const SHELL_TOOLS = ["Bash", "PowerShell", "Monitor"];

const words = (lead: string, tone: Tone | null, detail = "", isCode = false): StateWords => ({
  lead,
  tone,
  detail: lineExcerpt(detail, LONGEST_DETAIL),
  isCode,
});

export const stateText = ({ lead, joiner, detail }: StateWords): string =>
  [lead, joiner, detail].filter(Boolean).join(" ");

function permissionWords({ tool, target }: Extract<Dialog, { kind: "permission" }>): StateWords {
  if (tool === null) return words("Asks permission", "attention");
  if (target !== null && SHELL_TOOLS.includes(tool)) return words("Allow", "attention", target, true);
  const object = target !== null && isAbsolute(target) ? baseName(target) : target;
  return words("Allow", "attention", `${tool.split("__").at(-1)} ${object ?? ""}`);
}

const needWords = (pull: PullRef, { name }: Need): StateWords => ({
  ...words(`${pullLabel(pull)} ${needLabel(name)}`, needIcon(name).tone),
  ...(name === "ready to merge" && { short: `${pullLabel(pull)} ready` }),
});

export function pullWords({ pull, seen, problem }: PullState): StateWords {
  if (seen) return needWords(pull, seen.need);
  return words(pullLabel(pull), "muted", problem ? problemLabel(problem) : "not polled yet");
}

function askWords(wait: Wait, plan: TrackedPlan | null): StateWords {
  switch (wait.kind) {
    case "question":
      return words("Question", "attention", wait.questions[0]?.text);
    case "approval":
      return words(
        "Approve",
        "attention",
        plan?.steps.length ? `a plan of ${plural(plan.steps.length, "step")}` : "the plan",
      );
    case "permission":
      if (wait.alternatives.length === 0) return permissionWords(wait);
      return words("Allow", "attention", `one of ${wait.alternatives.length + 1} requests`);
    case "handoff": {
      const { summary, items } = wait.note;
      return words("Note", "attention", items.find(({ blocking }) => blocking)?.text ?? (summary || items[0]?.text));
    }
    case "step":
      return words("Blocked", "attention", `${wait.step.label} ${wait.step.title}`);
    case "pull":
      return needWords(wait.pull, wait.need);
    case "prose":
      return words("Asks", "attention", `“${wait.sentence}”`);
    default:
      return words("Stopped", "bad", waitText(wait, []));
  }
}

/** A guess has no colour. */
export const waitWords = (wait: Wait, plan: TrackedPlan | null): StateWords => ({
  ...askWords(wait, plan),
  ...(!isCertain(wait) && { tone: null }),
});

function planWords(plan: TrackedPlan): string {
  if (plan.stage === "draft") return "draft plan";
  if (plan.steps.length === 0) return "plan open";
  return `${restsOnGuess(plan) ? "probably " : ""}${doneText(tallyOf(plan.steps))}`;
}

/** A session that neither waits nor works, with no word of its checks or pull requests. */
export function restWords({ session, plan }: SessionEntry): StateWords {
  if (session.state === "working") return words("Working", null);
  const state = session.state === "ended" ? "Ended" : "Idle";
  if (plan && !plan.finished) return words(state, null, `· ${planWords(plan)}`);
  return words(session.turnEndedAt !== null && (plan || session.changedFiles > 0) ? "Finished" : state, null);
}

/** What a finished turn left: trouble first, then an open pull request, then a pass. */
export function outcomeWords({ session: { verdict, changedFiles }, pulls: [pull] }: SessionEntry): StateWords | null {
  const files = changedFiles > 0 ? `· ${plural(changedFiles, "file")}` : "";
  const judged = verdict && words(verdict.title, verdictIcon(verdict).tone, files);
  if (verdict?.name === "look" && pull?.seen?.need.move !== "agent")
    return words("Needs a look", "attention", `· ${verdict.reason}`);
  if (verdict?.name === "failing" || !pull?.seen) return judged ?? (pull ? pullWords(pull) : null);
  return pullWords(pull);
}
