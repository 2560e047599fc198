// Steps that no longer say what the user approved.

import type { Finding } from "../../base/finding";
import { clip, wordsOf } from "../../base/text";
import { splitLabel } from "../../plan/label";
import { type Plan, type Step, shortName } from "../../plan/plan";
import { readName } from "../../plan/statusSigns";
import { isBookkeeping, withoutProgress } from "../../plan/withoutProgress";

/** With more changed steps than this, one finding says that the plan was rewritten. */
const MOST_ROWS = 3;
const QUOTE_LENGTH = 100;
/** What an agent appends to a title: `(#41)`, `— already there`. */
const REMARK = / (?:[([][^()[\]]*[)\]]|[-–—]+ .*)$/s;

interface Change {
  step: Step;
  how: "removed" | "reworded";
  proof: string;
}

const spelling = (text: string): string => wordsOf(text).join(" ");
const nameOf = ({ label, title }: Pick<Step, "label" | "title">): string => title || label;
const quoted = (text: string): string => `“${clip(text, QUOTE_LENGTH)}”`;
const contentOf = (line: string): string => splitLabel(withoutProgress(line).text).title;

/** The share of the shorter name's words that the other has too. */
function likeness(a: Step, b: Step): number {
  const [ours, theirs] = [new Set(wordsOf(nameOf(a))), new Set(wordsOf(nameOf(b)))];
  return [...ours].filter((word) => theirs.has(word)).length / Math.min(ours.size, theirs.size);
}

/** The ways to match an approved step with a present one, the surest first. */
const SUCCESSIONS: { renamed: boolean; fits(before: Step, after: Step, samePlace: boolean): boolean }[] = [
  { renamed: false, fits: (a, b) => spelling(nameOf(a)) === spelling(nameOf(b)) },
  { renamed: false, fits: (a, b) => spelling(nameOf(a)) === spelling(nameOf(b).replace(REMARK, "")) },
  { renamed: true, fits: (a, b) => likeness(a, b) > 0.5 },
  { renamed: true, fits: (a, b, samePlace) => (a.label === "" ? samePlace : a.label === b.label) },
];

function successors(approved: Plan, current: Plan): Map<Step, { step: Step; renamed: boolean }> {
  const found = new Map<Step, { step: Step; renamed: boolean }>();
  const free = new Set(current.steps);
  for (const { renamed, fits } of SUCCESSIONS) {
    for (const [index, before] of approved.steps.entries()) {
      if (found.has(before)) continue;
      const step = [...free].find((after) => fits(before, after, current.steps[index] === after));
      if (step === undefined) continue;
      free.delete(step);
      found.set(before, { step, renamed });
    }
  }
  return found;
}

function changesOf(approved: Plan, current: Plan): Change[] {
  const became = successors(approved, current);
  const kept = new Set(current.lines);
  const lostLines = ({ line, endLine }: Step): string[] =>
    approved.lines.slice(line, endLine).filter((one) => !kept.has(one) && !isBookkeeping(one));
  let said: string | undefined;
  // A text is looked for in the whole plan, so that a line which was moved, wrapped anew or added to is not lost.
  const isSaid = (text: string): boolean => {
    said ??= ` ${current.lines.flatMap((line) => wordsOf(contentOf(line))).join(" ")} `;
    return spelling(text) === "" || said.includes(` ${spelling(text)} `);
  };
  // One marked heading hides the unmarked steps from the parser, though they are still written there.
  const isHidden = (step: Step): boolean =>
    approved.source !== current.source &&
    (kept.has(approved.lines[step.line - 1] ?? "") ||
      current.headings.some(({ text }) => spelling(nameOf(readName(text))) === spelling(nameOf(step))));

  return approved.steps.flatMap((step): Change[] => {
    const [after, name] = [became.get(step), quoted(nameOf(step))];
    if (after?.renamed !== false && !isHidden(step))
      return after
        ? [{ step, how: "reworded", proof: `${name} is now ${quoted(nameOf(after.step))}` }]
        : [{ step, how: "removed", proof: `You approved ${name}` }];
    const lost = lostLines(step)
      .map(contentOf)
      .find((text) => !isSaid(text));
    return lost === undefined ? [] : [{ step, how: "reworded", proof: `It no longer says ${quoted(lost)}` }];
  });
}

export function revisionFindings(approved: Plan, current: Plan, planId: string): Finding[] {
  if (approved === current || current.refusal !== null) return [];
  const changes = changesOf(approved, current);
  const show = { kind: "diff" } as const;
  const names = changes.map(({ step }) => shortName(step, approved.steps));
  if (changes.length > MOST_ROWS) {
    const message = `${changes.length} steps were removed or reworded after approval`;
    return [{ code: "steps-rewritten", key: `steps-rewritten ${planId}`, message, proof: names.join(", "), show }];
  }
  return changes.map(({ step, how, proof }, index) => ({
    code: `step-${how}`,
    key: `step-${how} ${planId} ${step.label} ${spelling(step.title)}`,
    message: `${names[index]} was ${how} after approval`,
    proof,
    show,
  }));
}
