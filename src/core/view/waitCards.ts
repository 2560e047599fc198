import { mentionsIn, type PullRef, pullLabel } from "../pulls/reference";
import type { Question } from "../session/calls";
import type { HandoffItem } from "../session/handoff";
import { oneLine } from "../text";
import type { Focus } from "./focus";
import { ITEM_ICONS, icon, WAIT_ICONS } from "./icons";
import { knownPull, pullLink, withPullLinks } from "./links";
import type { Action, WaitCard } from "./panel";
import type { Snapshot } from "./snapshot";
import type { Wait } from "./waits";
import { commandText, waitText } from "./waitText";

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

function itemLine(item: HandoffItem, known: readonly PullRef[]): Line {
  const unnamed = pullsOfItem(item, known).filter((pull) => !item.text.includes(pullLabel(pull)));
  return {
    icon: ITEM_ICONS[item.kind],
    text: [...withPullLinks(item.text, known), ...unnamed.flatMap((pull) => [" ", pullLink(pull)])],
    tag: item.blocking ? `blocking ${item.kind}` : item.kind,
    actions: [],
  };
}

function bodyOf(wait: Wait, pulls: readonly PullRef[]): Body {
  switch (wait.kind) {
    case "question":
      return questionBody(wait.questions);
    case "permission":
      return wait.tool && wait.target ? { text: [`Allow ${oneLine(wait.tool)}?`], code: commandText(wait.target) } : {};
    case "handoff": {
      const { summary, items } = wait.note;
      const known = [...items.flatMap((item) => pullsOfItem(item, pulls)), ...pulls];
      const lines = items.map((item) => itemLine(item, known));
      return {
        text: withPullLinks(summary, known),
        lines,
        brief: (items.find(({ blocking }) => blocking) ?? items[0])?.text ?? oneLine(summary),
      };
    }
    default:
      return {};
  }
}

export function waitCard(wait: Wait, snapshot: Snapshot, focus: Focus): WaitCard {
  const session = snapshot.sessions.find(({ id }) => id === wait.session);
  const plan = snapshot.plans.find(({ id }) => id === wait.plan);
  const onShow = (plan !== undefined && plan === focus.plan) || (session !== undefined && session === focus.session);
  const text = waitText(wait, snapshot.plans);
  const actions: Action[] = [];
  if (session?.registration)
    actions.push({ label: "Go to session", intent: { kind: "goToSession", session: session.id } });
  if (plan && (wait.kind === "approval" || wait.kind === "step")) {
    actions.push({
      label: "Open plan",
      intent: { kind: "openPlan", plan: plan.id, line: wait.kind === "step" ? wait.step.line : null },
    });
  }
  return {
    key: wait.key,
    icon: WAIT_ICONS[wait.kind],
    heading: wait.certainty === "guessed" ? "Probably waiting on you" : "Waiting on you",
    certainty: wait.certainty,
    source: onShow ? null : (session?.title ?? plan?.title ?? null),
    since: wait.since,
    text: [text],
    code: null,
    lines: [],
    brief: oneLine(text),
    ...bodyOf(wait, [...(plan?.pulls.map(({ pull }) => pull) ?? []), ...(session?.pulls ?? [])]),
    actions,
  };
}
