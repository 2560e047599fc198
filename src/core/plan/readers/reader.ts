import type { Heading, Outline } from "../outline";
import type { Step, StepStatus } from "../plan";
import { readName } from "../statusSigns";

/** A step as a reader finds it, before its items and pull requests. `status` is null without a sign on its line. */
export type FoundStep = Pick<Step, "line" | "endLine" | "label" | "title"> & { status: StepStatus | null };

/** One way to find a plan's steps. It finds none in a plan of another shape. */
export type Reader = (outline: Outline) => FoundStep[];

export const headingStep = ({ line, endLine, text, markdown }: Heading): FoundStep => ({
  line,
  endLine,
  ...readName(text, markdown),
});

type Name = Pick<FoundStep, "label" | "title">;

/** An outline and its details name a step twice, one often at more length than the other. */
export function restates(one: Name, other: Name): boolean {
  const [a, b] = [one.title.toLowerCase(), other.title.toLowerCase()];
  return one.label.toLowerCase() === other.label.toLowerCase() && (a.startsWith(b) || b.startsWith(a));
}
