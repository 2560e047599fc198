// All that is known of format 1: how each of its records becomes one of format 2, whose schema then checks it.

import * as v from "valibot";
import { maskSecrets } from "../core/base/secrets";
import type { Check } from "../core/checks/check";
import { NOT_ENDED, readChecks } from "../core/checks/readChecks";
import { parsePlanOnce } from "../core/plan/parse";
import { type Choice, choiceKey } from "../core/progress/choice";
import { identify, knownAfter } from "../core/progress/stepIdentity";
import { isInFuture } from "../core/progress/text";
import type { Reviewable } from "../core/receipt/review/reviewed";
import { SHELLS } from "../core/shell";

export interface Migration<T> {
  upgrade: v.GenericSchema;
  /** The key that names the record's file, for a kind whose keys the upgrade may mask. */
  keyOf?(record: T): string;
}

const text = v.string();
const count = v.optional(v.number(), 0);
const flag = v.optional(v.boolean(), false);
const textOrNull = v.nullish(text, null);
const list = v.optional(v.array(v.unknown()), []);

const otherThan = (...kinds: string[]) => v.looseObject({ kind: v.pipe(text, v.notValues(kinds)) });

// Format 1 made ids and keys of a plan's unmasked text.
const stepId = v.pipe(text, v.transform(maskSecrets));
const itemKey = v.pipe(
  text,
  v.transform((key) => (/^(?:step|verification) /.test(key) ? maskSecrets(key) : key)),
);

const PlanEvent = v.pipe(
  v.looseObject({}),
  v.transform((event) => (event.carriedOut ? { ...event, kind: "carriedOut", text: event.text ?? "" } : event)),
);

const Plan = v.pipe(
  v.looseObject({
    deeds: v.array(v.looseObject({ slug: textOrNull, moment: PlanEvent })),
    latest: v.object({ text, at: v.number(), follows: v.optional(v.number()) }),
    pulls: v.array(v.looseObject({ step: v.nullable(stepId) })),
    steps: v.optional(v.array(v.looseObject({ id: stepId }))),
    marks: v.array(v.looseObject({ step: stepId })),
  }),
  v.transform(({ deeds, latest, steps, marks, ...rest }) => ({
    ...rest,
    entries: deeds.map(({ slug, moment, ...entry }) => ({ ...entry, planName: slug, event: moment })),
    latest: { ...latest, follows: latest.follows ?? (isInFuture(latest.at, Date.now()) ? 0 : latest.at) },
    steps: steps ?? knownAfter(identify(parsePlanOnce(latest.text).steps, []), []),
    statusChanges: marks,
  })),
);

/** The first records held only a command's text and whether it failed. */
function checksOf(script: Parameters<typeof readChecks>[0], failed: boolean): Check[] {
  const checks = readChecks(script, null, { ...NOT_ENDED, succeeded: !failed });
  if (!failed || checks.some(({ outcome }) => outcome === "failed")) return checks;
  const cause = checks.findLast(({ kinds }) => kinds.includes("test")) ?? checks.at(-1);
  return checks.map((check) => (check === cause ? { ...check, outcome: "failed" } : check));
}

const Command = v.pipe(
  v.looseObject({
    kind: v.literal("command"),
    shell: v.optional(v.picklist(SHELLS), "bash"),
    text,
    failed: v.boolean(),
    call: v.optional(text, ""),
    checks: v.optional(v.array(v.looseObject({ folder: textOrNull }))),
    moves: list,
    pushed: list,
  }),
  v.transform((one) => ({
    ...one,
    checks: one.checks ?? checksOf({ command: one.text, shell: one.shell }, one.failed),
  })),
);

const Work = v.union([
  v.looseObject({ kind: v.literal("edit"), created: flag, added: count, removed: count }),
  v.looseObject({ kind: v.literal("commit"), sha: textOrNull, branch: textOrNull, amends: flag }),
  // Format 1 also noted claims of success, which decide nothing.
  v.looseObject({ kind: v.literal("reply"), claim: v.fallback(v.picklist(["unfinished", "nothing"]), "nothing") }),
  Command,
  otherThan("edit", "commit", "reply", "command"),
]);

/** By folder. The other kinds of record are the same in both formats. */
export const MIGRATIONS: Record<string, Migration<never>> = {
  plans: { upgrade: Plan },
  work: { upgrade: v.array(Work) },
  choices: {
    upgrade: v.looseObject({ step: v.optional(stepId), key: v.optional(itemKey) }),
    keyOf: (choice: Choice) => choiceKey(choice),
  },
  reviewed: { upgrade: v.looseObject({ key: itemKey }), keyOf: ({ key }: Reviewable) => key },
};
