import type { Finding, TrackedPlan } from "../progress/tracked";
import { oneLine } from "../text";
import { icon } from "./icons";
import { command, link } from "./links";
import type { Action, FindingRow } from "./panel";

const ICONS: Record<Finding["show"]["kind"], string> = {
  step: "warning",
  diff: "diff",
  session: "beaker",
  url: "git-pull-request",
  files: "files",
  change: "beaker",
  output: "error",
};

function showAction(show: Finding["show"], plan: string): Action {
  switch (show.kind) {
    case "step":
      return { label: "show", intent: { kind: "openPlanFile", plan, line: show.line } };
    case "diff":
      return command("diff", "showChangesSinceApproval", plan);
    case "session":
      return { label: "session", intent: { kind: "goToSession", session: show.id } };
    case "url":
      return link("open", show.url);
    case "files":
      return { label: "show", intent: { kind: "openFiles", paths: show.paths } };
    case "change":
      return {
        label: "diff",
        intent: { kind: "openDiff", query: { subject: show.subject, span: { kind: "all" } }, path: show.path },
      };
    case "output":
      return { label: "output", intent: { kind: "openOutput", session: show.session, call: show.call } };
  }
}

export const findingRows = ({ id, findings }: TrackedPlan): FindingRow[] =>
  findings.map(({ key, message, proof, show }) => ({
    key,
    icon: icon(ICONS[show.kind], "attention", "worth a look"),
    message: oneLine(message),
    proof: oneLine(proof),
    show: showAction(show, id),
    tools: [{ icon: "close", label: "Dismiss", intent: { kind: "dismiss", key } }],
  }));
