// Steps that name files, and are rightly done with none of them changed.

import { spelled } from "../../base/fileKinds";
import { baseName } from "../../base/paths";
import { stepsNamedIn } from "../../language/claims";
import type { Plan } from "../../plan/plan";
import type { WorkSoFar } from "./evidence";
import { type IndexedStep, stepCalled } from "./stepIndex";

const ONLY_LOOKS =
  /^\W*(?:re-?)?(?:read|review|inspect|investigate|explore|examine|audit|study|understand|research|analy[sz]e|look|locate|identify|double-check|(?:smoke|manual(?:ly)?)[ -]test|keep|leave)(?:ing)?\b/i;
const ALSO_CHANGES =
  /(?:\band|\bthen|[&,]) (?:add|fix|update|remove|delete|write|rewrite|create|refactor|replace|rename)\b/i;
const NO_CHANGE =
  /\bno (?:\w+ ){0,2}(?:changes?|edits?|modifications?|updates?) (?:is |are |was |were )?(?:needed|required|necessary)|\b(?:needs?|needed|requires?|required) no (?:\w+ )?(?:change|edit)|\b(?:does|did)(?:n't| not) (?:need|require)|\bnothing to (?:change|do)\b/i;
const ALREADY =
  /\balready (?:\w+ )?(?:done|there|correct|in place|exists?|has|had|handle[sd]|implemented|covered|up to date)\b/i;

export function needsNoChange(indexed: IndexedStep, { lines }: Plan, { work, steps }: WorkSoFar): boolean {
  const { title, line, endLine } = indexed.step;
  if ((indexed.purpose === "checks" || ONLY_LOOKS.test(title)) && !ALSO_CHANGES.test(title)) return true;
  // Further on in a line, the words are about some other file.
  const opensWithIt = (text: string): boolean => NO_CHANGE.exec(text.replace(/^\W+/, ""))?.index === 0;
  if (lines.slice(line, endLine).some(opensWithIt)) return true;
  const namesStep = (text: string): boolean =>
    indexed.files.some((name) => spelled(text).includes(baseName(name))) ||
    stepsNamedIn(text.toLowerCase()).some(({ names }) => names.some((name) => stepCalled(name, steps) === indexed));
  return work.some((one) => {
    const said = one.kind === "edit" ? one.lead : one.kind === "reply" || one.kind === "words" ? one.text : "";
    return said
      .split(/[.;] |\n/)
      .some((clause) => (NO_CHANGE.test(clause) || ALREADY.test(clause)) && namesStep(clause));
  });
}
