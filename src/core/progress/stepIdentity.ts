// Which step of a changed plan is which step of the plan before.

import { diffArrays } from "diff";
import { maskSecrets } from "../base/secrets";
import { wordsOf } from "../base/text";
import type { Step } from "../plan/plan";
import { overlapOf } from "./evidence/likeness";

type Name = Pick<Step, "label" | "title">;

/** A step by the name that it last had. A removed one is remembered, since an undo may bring it back. */
export interface KnownStep extends Name {
  id: string;
  removed?: true;
}

export type IdentifiedStep = Step & { id: string };

const REMOVED_KEPT = 200;
/** Past this many changed steps, only those that kept their titles are recognised. */
const MOST_CHANGES = 400;

/** Names are compared masked, since the store masks those of the known steps. */
const spelling = ({ label, title }: Name): string => wordsOf(maskSecrets(title || label)).join(" ") || title;

/** The steps that were, and those that are, between two steps that kept their titles and their order. */
interface Gap {
  before: KnownStep[];
  after: Name[];
}

class Pairing {
  readonly found = new Map<Name, KnownStep>();
  private readonly taken = new Set<KnownStep>();

  /** Pairs the steps with the same titles in the same order, so that two of one title stay apart. */
  inOrder({ before, after }: Gap): Gap[] {
    const changes = diffArrays(before.map(spelling), after.map(spelling), { maxEditLength: MOST_CHANGES });
    const gaps: Gap[] = [];
    let gap: Gap = { before: [], after: [] };
    const [old, now] = [[...before], [...after]];
    for (const { added, removed, count } of changes ?? []) {
      const part = { before: added ? [] : old.splice(0, count), after: removed ? [] : now.splice(0, count) };
      if (added || removed) {
        gap = { before: [...gap.before, ...part.before], after: [...gap.after, ...part.after] };
        continue;
      }
      this.byPlace(part);
      gaps.push(gap);
      gap = { before: [], after: [] };
    }
    return [...gaps, gap];
  }

  byTitle(gap: Gap): void {
    const { before, after } = this.rest(gap);
    const titles = before.map(spelling);
    for (const step of after) {
      const title = spelling(step);
      const known = before.find((one, index) => titles[index] === title && !this.taken.has(one));
      if (known) this.pair(step, known);
    }
  }

  /** Pairs the steps that share at least `least` of their words, the most alike first. */
  byWords(gap: Gap, least: number): void {
    const { before, after } = this.rest(gap);
    if (before.length + after.length > MOST_CHANGES) return;
    const words = (step: Name): Set<string> => new Set(spelling(step).split(" "));
    const olds = before.map((known) => ({ known, theirs: words(known) }));
    const pairs = after.flatMap((step) => {
      const ours = words(step);
      return olds.map(({ known, theirs }) => ({ step, known, share: overlapOf(ours, theirs) }));
    });
    for (const { step, known } of pairs.filter(({ share }) => share >= least).sort((a, b) => b.share - a.share))
      if (!this.found.has(step) && !this.taken.has(known)) this.pair(step, known);
  }

  /** Matches by place only in a gap that kept its size, so that no new step is taken for an old one. */
  byPlace(gap: Gap): void {
    const { before, after } = this.rest(gap);
    if (before.length !== after.length) return;
    for (const [index, step] of after.entries()) this.pair(step, before[index] as KnownStep);
  }

  rest({ before, after }: Gap): Gap {
    return {
      before: before.filter((known) => !this.taken.has(known)),
      after: after.filter((step) => !this.found.has(step)),
    };
  }

  private pair(step: Name, known: KnownStep): void {
    this.found.set(step, known);
    this.taken.add(known);
  }
}

/**
 * Gives each step the id of the known step that it is, however it was renumbered, moved or reworded. A new id is the
 * step's label, else its title, which is what the store knew steps by before they had ids.
 */
export function identify<S extends Name>(steps: readonly S[], known: readonly KnownStep[]): (S & { id: string })[] {
  const pairing = new Pairing();
  const whole = { before: known.filter(({ removed }) => !removed), after: [...steps] };
  const gaps = pairing.inOrder(whole);
  pairing.byTitle({ ...whole, before: [...known] });
  for (const gap of gaps) pairing.byWords(gap, 1 / 2);
  pairing.byWords(whole, 4 / 5);
  for (const gap of gaps) pairing.byPlace(gap);

  const used = new Set(known.map(({ id }) => id));
  const counts = new Map<string, number>();
  const newId = ({ label, title }: Name): string => {
    const name = maskSecrets(label || title);
    let [id, count] = [name, counts.get(name) ?? 1];
    while (used.has(id)) id = `${name} (${++count})`;
    counts.set(name, count);
    used.add(id);
    return id;
  };
  return steps.map((step) => ({ ...step, id: pairing.found.get(step)?.id ?? newId(step) }));
}

/** What to remember for the next time: the present steps, then the removed, the latest first. */
export function knownAfter(steps: readonly KnownStep[], known: readonly KnownStep[]): KnownStep[] {
  // A text with no steps is one in the middle of being written, and says nothing of their order.
  if (steps.length === 0) return [...known];
  const present = new Set(steps.map(({ id }) => id));
  const gone = known.filter(({ id }) => !present.has(id)).slice(0, REMOVED_KEPT);
  return [
    ...steps.map(({ id, label, title }) => ({ id, label, title })),
    ...gone.map((step): KnownStep => ({ ...step, removed: true })),
  ];
}
