import { baseName } from "../../base/paths";
import { clip, oneLine } from "../../base/text";
import { lastSeenEarlier } from "../../progress/presentations";
import type { SessionSummary } from "../../progress/summary";
import type { TrackedPlan } from "../../progress/tracked";
import { problemLabel } from "../../pulls/pollFailure";
import { knownPull, mentionsIn, type PullRef, pullLabel } from "../../pulls/reference";
import { needLabel } from "../../pulls/state";
import { type Snapshot, stateOf } from "../../queue/snapshot";
import { answeredIn, isCertain, isDialog, type Wait } from "../../queue/waits";
import { behindText, commandText, dialogText, UNKNOWN_DIALOG, waitText } from "../../queue/waitText";
import type { DialogQueue } from "../../session/dialogs";
import type { Question } from "../../session/events";
import { type HandoffItem, replyOpening } from "../../session/handoff";
import type { Focus } from "../focus";
import { ITEM_ICONS, icon, iconOfWait, WAIT_ICONS } from "../icons";
import { command, link, pullLink, withPullLinks } from "../links";
import type { Action, WaitCard } from "../viewModel";

type Line = WaitCard["lines"][number];
type Body = Partial<Pick<WaitCard, "text" | "code" | "lines" | "brief">>;

function optionLines({ options }: Question): Line[] {
  return options.map(({ label, description }) => ({
    icon: icon("circle-small-filled", "muted", "option"),
    text: [oneLine(description ? `${label}: ${description}` : label)],
    tag: null,
    actions: [],
  }));
}

function questionBody([first, ...others]: readonly Question[]): Body {
  if (first === undefined) return {};
  const asked = ({ text }: Question): Line => ({
    icon: WAIT_ICONS.question,
    text: [oneLine(text)],
    tag: null,
    actions: [],
  });
  const lines = [...optionLines(first), ...others.flatMap((question) => [asked(question), ...optionLines(question)])];
  return { text: [oneLine(first.text)], lines, brief: oneLine(first.text) };
}

const pullsOfItem = (item: HandoffItem, known: readonly PullRef[]): PullRef[] =>
  mentionsIn(item.pr ?? "").flatMap((mention) => knownPull(mention, known) ?? []);

function itemLine(item: HandoffItem, known: readonly PullRef[], live: string | null): Line {
  const unnamed = pullsOfItem(item, known).filter((pull) => !item.text.includes(pullLabel(pull)));
  return {
    icon: ITEM_ICONS[item.kind],
    text: [...withPullLinks(item.text, known), ...unnamed.flatMap((pull) => [" ", pullLink(pull)])],
    tag: item.blocking ? `blocking ${item.kind}` : item.kind,
    actions:
      live === null ? [] : [{ label: "Reply", intent: { kind: "paste", session: live, text: replyOpening(item) } }],
  };
}

function candidatesBody(queue: DialogQueue): Body {
  const lines = [queue, ...queue.alternatives].map(
    (dialog): Line => ({ icon: WAIT_ICONS[dialog.kind], text: [oneLine(dialogText(dialog))], tag: null, actions: [] }),
  );
  return { text: [UNKNOWN_DIALOG], lines, brief: `One of ${lines.length} dialogs is on screen` };
}

function bodyOf(wait: Wait, pulls: readonly PullRef[], live: string | null): Body {
  if (isDialog(wait) && wait.alternatives.length > 0) return candidatesBody(wait);
  switch (wait.kind) {
    case "question":
      return questionBody(wait.questions);
    case "permission":
      return wait.tool && wait.target ? { text: [`Allow ${oneLine(wait.tool)}?`], code: commandText(wait.target) } : {};
    case "handoff": {
      const { summary, items } = wait.note;
      const known = [...items.flatMap((item) => pullsOfItem(item, pulls)), ...pulls];
      const lines = items.map((item) => itemLine(item, known, live));
      return {
        text: withPullLinks(summary, known),
        lines,
        brief: (items.find(({ blocking }) => blocking) ?? items[0])?.text ?? oneLine(summary),
      };
    }
    case "pull":
      return { text: [pullLink(wait.pull), ` ${oneLine(wait.title)}: ${needLabel(wait.need.name)}`] };
    case "prose":
      return { text: [`“${oneLine(wait.sentence)}”`] };
    default:
      return {};
  }
}

function feedbackBody(plan: TrackedPlan | undefined): Body {
  const { outcome, remark } = lastSeenEarlier(plan?.presentations ?? []) ?? {};
  if (outcome !== "rejected" || !remark) return {};
  const text = [`You asked: “${clip(oneLine(remark), 200)}”`];
  return { lines: [{ icon: icon("comment", "muted", "feedback"), text, tag: null, actions: [] }] };
}

function actionsOf(wait: Wait, session: SessionSummary | undefined, revised: boolean): Action[] {
  const { key, plan, kind } = wait;
  const line = wait.kind === "step" ? wait.step.line : null;
  const offered: (Action | false | undefined)[] = [
    wait.kind === "pull" && link("Open", wait.pull.url),
    session?.registration
      ? { label: "Go to session", intent: { kind: "goToSession", session: session.id } }
      : session && kind !== "pull" && { label: "Resume", intent: { kind: "resume", session: session.id } },
    plan !== null && kind === "approval" && revised && command("What changed?", "showRevision", plan),
    plan !== null &&
      (kind === "approval" || kind === "step") && { label: "Open plan", intent: { kind: "openPlanFile", plan, line } },
    // A dialog ends only with its answer.
    !(isDialog(wait) && isCertain(wait)) && { label: "Dismiss", intent: { kind: "dismiss", key } },
  ];
  return offered.flatMap((action) => action || []);
}

function ownerOf(wait: Wait, session: SessionSummary | undefined, plan: TrackedPlan | undefined, focus: Focus): string {
  const onShow = session?.registration
    ? session === focus.session
    : (plan ?? session) === (focus.plan ?? focus.session);
  const name = session?.title ?? plan?.title ?? (wait.kind === "handoff" && baseName(wait.note.cwd));
  return onShow || !name ? "" : oneLine(name);
}

function sourceOf(wait: Wait, session: SessionSummary | undefined, owner: string): string {
  const earlier = wait.kind === "handoff" && !session?.registration && "from an earlier session";
  const unchecked = session?.registration?.verified === false && "runs where Waypoint cannot check on it";
  const queued = isDialog(wait)
    ? [wait.fromSubagent && wait.alternatives.length === 0 && "from a subagent", behindText(wait)]
    : [];
  return [owner, earlier, unchecked, ...queued].filter(Boolean).join(" · ");
}

function stalenessOf(pull: PullRef, snapshot: Snapshot): Pick<WaitCard, "stale"> {
  const { seen, problem } = stateOf(snapshot, pull);
  return seen && problem ? { stale: { since: seen.at, cause: problemLabel(problem) } } : {};
}

export function waitCard(wait: Wait, snapshot: Snapshot, focus: Focus): WaitCard {
  const own = snapshot.sessions.find(({ id }) => id === wait.session);
  const plan = snapshot.plans.find(({ id }) => id === wait.plan);
  const live = answeredIn(wait, snapshot);
  const session = snapshot.sessions.find(({ id }) => id === live) ?? own;
  const pulls = [...(plan?.pulls.map(({ pull }) => pull) ?? []), ...(own?.pulls ?? [])];
  const text = waitText(wait, snapshot.plans);
  const owner = ownerOf(wait, own, plan, focus);
  const actions = actionsOf(wait, session, (plan?.presentations.length ?? 0) > 1);
  return {
    key: wait.key,
    icon: iconOfWait(wait),
    heading: wait.certainty === "guessed" ? "Probably waiting on you" : "Waiting on you",
    certainty: wait.certainty,
    isDialog: isDialog(wait),
    owner: owner || null,
    source: sourceOf(wait, own, owner) || null,
    since: wait.since,
    ...(wait.kind === "pull" && stalenessOf(wait.pull, snapshot)),
    text: [isDialog(wait) ? oneLine(dialogText(wait, plan?.title)) : text],
    code: null,
    lines: [],
    brief: oneLine(text),
    ...bodyOf(wait, pulls, live),
    ...(wait.kind === "approval" && wait.alternatives.length === 0 && feedbackBody(plan)),
    actions,
    visit: actions.find(({ intent }) => intent.kind !== "dismiss" && intent.kind !== "resume")?.intent ?? null,
  };
}

const LONGEST_IN_ALERT = { name: 60, text: 200 };
const NAMED_IN_A_BURST = 3;

interface Alert {
  text: string;
  /** The first button of the most pressing wait's card. */
  action: Action | undefined;
}

export function alertOf(waits: readonly [Wait, ...Wait[]], snapshot: Snapshot): Alert {
  const { sessions, plans } = snapshot;
  const [first] = waits;
  const nameOf = ({ session, plan }: Wait): string => {
    const owner = sessions.find(({ id }) => id === session) ?? plans.find(({ id }) => id === plan);
    return clip(oneLine(owner?.title ?? "Claude Code"), LONGEST_IN_ALERT.name);
  };
  const names = [...new Set(waits.map(nameOf))];
  const named = names.length > NAMED_IN_A_BURST ? [...names.slice(0, NAMED_IN_A_BURST), "…"] : names;
  const { actions } = waitCard(first, snapshot, { plan: null, session: null, pinned: false });
  return {
    text:
      waits.length === 1
        ? `${nameOf(first)}: ${clip(oneLine(waitText(first, plans)), LONGEST_IN_ALERT.text)}`
        : `${waits.length} things wait on you: ${named.join(" · ")}`,
    action: actions.find(({ intent }) => intent.kind !== "dismiss"),
  };
}
