import { clip, isWebUrl, oneLine, plural } from "../base/text";
import type { Check, PullFacts } from "./facts";
import { type PullRef, pullLabel } from "./reference";
import type { Move, Need, NeedName } from "./state";

/** The facts, and the open pull request that this one is stacked on. */
type Situation = PullFacts & { parent: PullRef | null };
type Detail = Need["details"][number];

interface Rule {
  name: NeedName;
  /** `maintainers`: yours if you may write to the repository. */
  move: Move | "maintainers";
  when: (pull: Situation) => boolean;
  details?: (pull: Situation) => Detail[];
}

const DETAIL_LIMIT = 80;

const words = (...texts: string[]): Detail[] => texts.map((text) => ({ text, url: null }));
const has = (pull: Situation, ...outcomes: Check["outcome"][]): boolean =>
  pull.checks.some(({ outcome }) => outcomes.includes(outcome));
const checks = (pull: Situation, outcome: Check["outcome"], note = ""): Detail[] =>
  pull.checks.filter((check) => check.outcome === outcome).map(({ name, url }) => ({ text: name + note, url }));
const noChecks = (pull: Situation): Detail[] => (pull.checks.length === 0 ? words("no checks") : []);
const held = (pull: Situation): Detail[] => checks(pull, "held");

function mergeTime({ mergeability }: Situation): Detail[] {
  const at = mergeability.kind === "scheduled" ? mergeability.at : null;
  return words(
    `its merge time${at === null ? "" : `, ${new Date(at).toISOString().slice(0, 16).replace("T", " ")} UTC`}`,
  );
}

/** The first rule that applies is the need. */
const RULES: readonly Rule[] = [
  { name: "merged", move: "none", when: (pull) => pull.state === "merged" },
  { name: "closed", move: "none", when: (pull) => pull.state === "closed" },
  { name: "merging", move: "none", when: (pull) => pull.state === "merging" },
  { name: "conflicts", move: "agent", when: (pull) => pull.mergeability.kind === "conflicts" },
  {
    name: "ci failed",
    move: "agent",
    when: (pull) => has(pull, "failed", "cancelled"),
    details: (pull) => [
      ...checks(pull, "failed", pull.checksOptional ? " (optional)" : ""),
      ...checks(pull, "cancelled", " (cancelled)"),
    ],
  },
  {
    name: "changes requested",
    move: "agent",
    when: ({ review }) => review.changesRequested !== null,
    details: ({ review }) => words(...(review.changesRequested?.by ?? [])),
  },
  {
    name: "open threads",
    move: "agent",
    when: (pull) => pull.openThreads !== null,
    details: ({ openThreads }) => (openThreads?.count ? words(plural(openThreads.count, "thread")) : []),
  },
  {
    name: "behind",
    move: "agent",
    when: (pull) => pull.mergeability.kind === "behind",
    details: (pull) => words(pull.baseBranch),
  },
  { name: "ci needs a go", move: "maintainers", when: (pull) => has(pull, "held"), details: held },
  {
    name: "ci running",
    move: "none",
    when: (pull) => has(pull, "running"),
    details: (pull) => checks(pull, "running"),
  },
  { name: "draft", move: "agent", when: (pull) => pull.draft },
  { name: "your review", move: "you", when: ({ review }) => review.awaitsYou },
  {
    name: "awaiting review",
    move: "others",
    when: ({ review }) => review.awaited.length > 0 && review.approval !== "given",
    details: ({ review }) => words(...review.awaited),
  },
  { name: "needs a reviewer", move: "maintainers", when: ({ review }) => review.approval === "required" },
  {
    name: "waits on",
    move: "none",
    when: (pull) => pull.parent !== null || pull.mergeability.kind === "depends",
    details: ({ parent }) => (parent ? [{ text: pullLabel(parent), url: parent.url }] : words("another merge request")),
  },
  { name: "waits on", move: "none", when: (pull) => pull.mergeability.kind === "scheduled", details: mergeTime },
  { name: "checking", move: "none", when: (pull) => pull.mergeability.kind === "checking" },
  {
    name: "blocked",
    move: "maintainers",
    when: (pull) => pull.mergeability.kind === "blocked",
    details: ({ mergeability }) => (mergeability.kind === "blocked" ? words(mergeability.reason) : []),
  },
  { name: "auto-merge set", move: "none", when: (pull) => pull.autoMerge },
  {
    name: "ready to merge",
    move: "you",
    when: (pull) => pull.mergeability.kind === "clear" && pull.youMayMerge,
    details: noChecks,
  },
  { name: "ready to merge", move: "others", when: (pull) => pull.mergeability.kind === "clear", details: noChecks },
];

/** Every need passes through here, so this is where a forge's text and links are made safe to show. */
const sanitized = ({ text, url }: Detail): Detail => ({
  text: clip(oneLine(text), DETAIL_LIMIT),
  url: url !== null && isWebUrl(url) && URL.canParse(url) ? new URL(url).href : null,
});

export function needOf(facts: PullFacts, parent: PullRef | null): Need {
  const pull = { ...facts, parent };
  const rule = RULES.find(({ when }) => when(pull));
  if (rule === undefined) return { name: "open", move: "none", details: [] };
  const move = rule.move !== "maintainers" ? rule.move : facts.youMayWrite ? "you" : "others";
  return { name: rule.name, move, details: rule.details?.(pull).map(sanitized) ?? [] };
}
