import { splitLabel } from "./label";
import type { Heading } from "./outline";

/** `background` and `checks` are prose: what comes before the work, and how to tell that it worked. */
export type SectionKind = "background" | "checks" | "work";

/** A heading is named by a noun when it ends in it, or goes on only with an aside: `Risks and mitigations`. */
const named = (nouns: string): RegExp =>
  new RegExp(String.raw`^(?:[\p{L}-]+ ){0,2}(?:${nouns})s?(?:$| ?[:(/&,–—]| (?:-|and|to|for|of|from) )`, "iu");

/** The first that matches wins, so that `Verification steps` is no work section. */
const KINDS: [SectionKind, RegExp][] = [
  ["checks", named("verification|verify|validation|testing|test plan|test case|criteria|definition of done")],
  ["checks", /^(?:manual )?(?:verification|validation|testing|tests?$|how to (?:test|verify))/i],
  [
    "background",
    named(
      "context|background|overview|summary|goal|problem|motivation|decision|risk|question|note|assumption|" +
        "constraint|requirement|prerequisite|alternative|considered|option|finding|cause|current state|scope|" +
        "reference|consideration|edge case|follow-up|future work|rollback|rollback plan|non-goal",
    ),
  ],
  ["background", /^(?:(?:key|critical|relevant|affected) files|why\b)/i],
  ["work", named("step|task|phase|plan|implementation|change|approach|work|order|solution|fix")],
];

/** `Add request context` and `Update release notes` are things to do, whatever noun they end in. */
const IMPERATIVE =
  /^(?:add|create|update|remove|delete|fix|implement|write|move|rename|replace|extract|refactor|build|wire|pass|use) /i;

export function kindOf(heading: Heading): SectionKind | null {
  const { title } = splitLabel(heading.text);
  const words = title.replace(/^[^\p{L}]+/u, "");
  if (IMPERATIVE.test(words)) return "work";
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}

export const isProse = (kind: SectionKind | null): boolean => kind === "background" || kind === "checks";

/** The kind of the nearest heading that has one, from `section` outwards. */
export function kindWithin(section: Heading | null): SectionKind | null {
  if (section === null) return null;
  // A top heading of several words is the plan's title, which may well be `Add request context`.
  if (section.depth === 1 && section.text.includes(" ")) return null;
  return kindOf(section) ?? kindWithin(section.parent);
}
