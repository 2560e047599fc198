import { pathKey } from "../base/paths";
import type { SessionWork, Work } from "../session/work";
import type { Span } from "./receipt";

/** The line of the step that each edit and command served, by `workKey`. */
export type StepsServed = Record<string, number>;

export const workKey = (work: Work): string => `${work.at} ${work.kind === "edit" ? pathKey(work.path) : work.kind}`;

export const turnStartsIn = (work: readonly SessionWork[]): number[] =>
  work.filter(({ kind }) => kind === "prompt").map(({ at }) => at);

/** Tells whether a piece of the work is in the span. */
export function spanFilter(
  span: Span,
  all: readonly SessionWork[],
  served: StepsServed,
): (work: SessionWork) => boolean {
  const { until, ...open } = span;
  if (until !== undefined) {
    const isInSpan = spanFilter(
      open,
      all.filter(({ at }) => at <= until),
      served,
    );
    return (work) => work.at <= until && isInSpan(work);
  }
  switch (span.kind) {
    case "all":
      return () => true;
    case "since":
      return ({ at }) => at > span.at;
    case "step":
      return (work) => served[workKey(work)] === span.line;
    case "turn": {
      const starts = turnStartsIn(all);
      const number = span.number ?? starts.length;
      const from = number <= 1 ? Number.NEGATIVE_INFINITY : (starts[number - 1] ?? Number.POSITIVE_INFINITY);
      return ({ at }) => at >= from && at < (starts[number] ?? Number.POSITIVE_INFINITY);
    }
  }
}
