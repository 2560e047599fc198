import type { Finding } from "../../base/finding";
import { oneLine } from "../../base/text";
import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import type { Snapshot } from "../../queue/snapshot";
import type { Receipt } from "../../receipt/receipt";
import { icon } from "../icons";
import { command, link } from "../links";
import type { Action, CheckRow, FindingRow, PanelView } from "../viewModel";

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

/** Where both tell of a failing test, the receipt's stays, since it opens the output. Its dismissal holds for both. */
function findingsOf(plan: TrackedPlan | null, receipt: Receipt | null): Finding[] {
  const ofReceipt = receipt?.findings ?? [];
  const isTestRun = (call: string): boolean =>
    receipt?.checks.some((run) => run.call === call && run.kinds.includes("test")) ?? false;
  const isTold = ofReceipt.some(
    ({ code, show }) => code === "ended-failing" && show.kind === "output" && isTestRun(show.call),
  );
  const ofPlan = plan?.findings.filter(({ code }) => !(isTold && code === "reported-with-failing-test")) ?? [];
  return [...ofReceipt, ...ofPlan];
}

/** A session that waits only for its background tasks or a wake-up has ended its turn. */
const isInTurn = ({ state, registration }: SessionSummary): boolean =>
  state === "waiting" || registration?.activity === "busy";

const isOfOpenTurn = ({ cause }: Finding, sessions: readonly SessionSummary[]): boolean =>
  sessions.some((one) => one.id === cause?.session && isInTurn(one) && cause.at >= (one.promptedAt ?? 0));

type Rows = Pick<PanelView, "steps" | "checks" | "changes">;

function placeOf(show: Finding["show"], { steps, checks, changes }: Rows): FindingRow["place"] {
  const among = <Row>(
    list: NonNullable<FindingRow["place"]>["list"],
    rows: readonly Row[],
    isAbout: (row: Row) => boolean,
  ): FindingRow["place"] => {
    const position = rows.findIndex(isAbout);
    return position < 0 ? null : { list, position };
  };
  switch (show.kind) {
    case "step":
      return among("steps", steps, ({ open }) => open?.kind === "openPlanFile" && open.line === show.line);
    case "url":
      return among("steps", steps, ({ pulls }) =>
        pulls.some(({ intent }) => intent.kind === "openLink" && intent.url === show.url),
      );
    case "change":
      return among("files", changes?.files ?? [], ({ path }) => path === show.path);
    case "output": {
      // One call may run several checks, of which the finding is about the one that failed.
      const isOfCall = ({ open }: CheckRow): boolean => open?.kind === "openOutput" && open.call === show.call;
      return among("checks", checks, (row) => isOfCall(row) && row.icon.name === ICONS.output);
    }
    default:
      return null;
  }
}

export const findingRows = (
  plan: TrackedPlan | null,
  receipt: Receipt | null,
  { dismissedKeys, sessions }: Pick<Snapshot, "dismissedKeys" | "sessions">,
  rows: Rows,
): FindingRow[] =>
  findingsOf(plan, receipt)
    .filter((finding) => !dismissedKeys.includes(finding.key) && !isOfOpenTurn(finding, sessions))
    .map(({ key, message, brief = message, proof, show }) => ({
      key,
      icon: icon(
        ICONS[show.kind],
        receipt?.verdictFacts.failures.some((one) => one.key === key) ? "bad" : "attention",
        "worth a look",
      ),
      message: oneLine(message),
      brief: oneLine(brief),
      proof: oneLine(proof),
      show: showAction(show, plan?.id ?? ""),
      tools: [{ icon: "close", label: "Dismiss", intent: { kind: "dismiss", key } }],
      place: placeOf(show, rows),
    }));
