import { groupsOf } from "../../base/groups";
import { isStepWord, ordinalOf, seriesWord } from "../label";
import { enclosing, type Heading, type Outline } from "../outline";
import { areTopics, firstWithParts, isProse, isTitle, kindOf, kindWithin, type SectionKind } from "../sections";
import { splitMarker } from "../statuses";
import { readName } from "../statusSigns";
import { type FoundStep, headingStep, restates } from "./reader";

/**
 * Why a series may be the steps: its word says so, it is in a work section, nothing speaks against it, it describes
 * the approach, it numbers the document's own sections, or it is a lone `Phase 1`.
 */
export type SeriesRank = "named" | "work" | "plain" | "approach" | "sections" | "lone";

interface Member {
  heading: Heading;
  step: FoundStep;
  word: string;
  ordinal: number | null;
  section: SectionKind | null;
}
type Run = [Member, ...Member[]];
export interface Series {
  rank: SeriesRank;
  steps: FoundStep[];
}

const NOT_WORK =
  /^(?:option|alternative|approach|decision|risk|question|q|finding|appendix|example|scenario|requirement|вариант|案|方案|opción|opção)$/;
const TROUBLE = /^(?:issue|problem|bug|gap|cause)$/;

function membersOf(heading: Heading): Member[] {
  const step = headingStep(heading);
  const word = seriesWord(step.label);
  if (step.label === "" || NOT_WORK.test(word)) return [];
  return [{ heading, step, word, ordinal: ordinalOf(step.label), section: kindWithin(heading.parent) }];
}

/** A series goes on in another section if it counts on, or if both are parts of the work: backend, then frontend. */
function continues([first]: Run, last: Member, next: Member): boolean {
  if (last.heading.parent === next.heading.parent) return true;
  if (isProse(last.section) !== isProse(next.section)) return false;
  if ((next.ordinal ?? Number.POSITIVE_INFINITY) > (last.ordinal ?? 0)) return true;
  const [before, after] = [last.heading.parent, next.heading.parent];
  const restartsWork = last.section === "work" && next.section === "work";
  if (restartsWork && (next.word === "" || (after?.depth ?? 0) > 2)) return true;
  return isStepWord(next.word) && areTopics(before, after) && !restates(first.step, next.step);
}

function runsOf(members: readonly Member[]): Run[] {
  const runs: Run[] = [];
  for (const member of members) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    // `Phase 1 verification`, after `Phase 1`, is about that step.
    if (last?.step.label === member.step.label && isProse(kindOf(member.heading))) continue;
    if (run && last && continues(run, last, member)) run.push(member);
    else runs.push([member]);
  }
  return runs;
}

/** A roadmap may put its later phases a level deeper, under their milestone. They are one series if they count on. */
function joinedAcrossDepths(runs: readonly Run[]): Run[] {
  const joined: Run[] = [];
  const latest = new Map<string, Run>();
  for (const run of runs.toSorted((a, b) => a[0].heading.line - b[0].heading.line)) {
    const [{ word, heading, ordinal, section }] = run;
    const before = latest.get(word);
    const last = before?.at(-1);
    const isAfter = !last || last.heading.endLine < heading.line;
    const countsOn = last && ordinal === (last.ordinal ?? -9) + 1 && isProse(last.section) === isProse(section);
    if (before && isAfter && countsOn && isStepWord(word)) before.push(...run);
    else {
      joined.push(run);
      if (isAfter) latest.set(word, run);
    }
  }
  return joined;
}

/** `Issue 104` and `Issue 67` are names, and do not count. */
const counts = (run: Run): boolean =>
  run.some(({ ordinal }, index) => index > 0 && [0, 1].includes((ordinal ?? -9) - (run[index - 1]?.ordinal ?? 0)));

function numbersSections(run: Run): boolean {
  const background = run.filter(({ heading }) => kindOf(heading) === "background");
  return run[0].word === "" && (background[0] === run[0] || background.length > 2);
}

function rankOf(run: Run): SeriesRank | null {
  const [{ word, ordinal, section, heading }] = run;
  if (section === "checks") return null;
  if (isStepWord(word)) {
    if (run.length === 1) return heading.depth > 1 && (ordinal ?? 0) <= 1 && section !== "background" ? "lone" : null;
    return section === "background" ? "approach" : "named";
  }
  if (section === "background" || !counts(run)) return null;
  if (section === "work") return "work";
  if (numbersSections(run)) return "sections";
  if (section === "approach" || TROUBLE.test(word)) return "approach";
  return "plain";
}

/** Every series of headings that share a depth and a word, and count: the shallowest first, then the longest. */
export function headingSeries({ headings }: Outline): Series[] {
  const length = (run: Run): number => run.filter(({ heading }) => heading.endLine > heading.line).length;
  const levels = groupsOf(headings.flatMap(membersOf), ({ heading, word }) => `${heading.depth} ${word}`);
  const runs = joinedAcrossDepths(levels.flatMap(runsOf)).sort(
    (a, b) => a[0].heading.depth - b[0].heading.depth || length(b) - length(a),
  );
  const taken = new Set<Heading>();
  const ownerOf = ({ heading }: Member): Heading | undefined => enclosing(heading.parent).find((one) => taken.has(one));

  return runs.flatMap((run) => {
    const rank = rankOf(run);
    const owner = ownerOf(run[0]);
    // A series inside another's step is its detail, but tasks are still tasks in chunks or in a numbered section.
    const outgrows = owner && (kindOf(owner) === "work" || run.some((member) => ownerOf(member) !== owner));
    if (rank === null || (owner && !(rank === "named" && outgrows))) return [];
    if (rank !== "sections" && rank !== "lone") for (const { heading } of run) taken.add(heading);
    const members = rank === "sections" ? run.filter(({ heading }) => !isProse(kindOf(heading))) : run;
    return { rank, steps: members.map(({ step }) => step) };
  });
}

/** A marker is the author's word, so a marked heading is a step at any depth and in any section. */
export function markedHeadings({ headings }: Outline): FoundStep[] {
  return headings.flatMap(({ line, endLine, text }) => {
    const { status, rest } = splitMarker(text);
    return status === null ? [] : { line, endLine, ...readName(rest), status };
  });
}

/** The subheadings of the first section of a kind that has several, and no numbered list of its own. */
export function sectionHeadings({ headings, entries }: Outline, kind: SectionKind): FoundStep[] {
  const listed = new Set(
    entries.filter(({ number, nested }) => number !== null && !nested).map(({ section }) => section),
  );
  const parts = headings.filter((heading) => {
    const { parent } = heading;
    if (parent === null || isTitle(parent) || kindOf(parent) !== kind || listed.has(parent)) return false;
    // `Tests` among the changes is one of them.
    const isAside = isProse(kindOf(heading)) && !/^tests?\b/i.test(heading.text);
    return !isAside && kindOf(heading) !== "files" && !isProse(kindWithin(parent.parent));
  });
  return firstWithParts(parts, ({ parent }) => parent).map(headingStep);
}
