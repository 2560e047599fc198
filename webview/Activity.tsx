import type { ReactNode } from "react";
import type { PanelView } from "../src/core/view/panel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Ornament } from "./controls";
import { hasFolded } from "./fold";

/** Beside a plan's steps, it is among the first things to give way. */
export function Activity({ view: { activity, steps }, fold }: { view: PanelView } & Folding): ReactNode {
  const hasSteps = steps.length > 0;
  if (!activity || (hasSteps && hasFolded(fold, "finishedSteps"))) return null;
  const { place, state, since, lastWords } = activity;
  return (
    <section className="activity" aria-label="Session">
      <p className="row caption">
        {place && <Ornament name="git-branch" />}
        {place && <span className="label place" title={place}>{`${place} ·`}</span>}
        <span className="aside">
          {state} {since !== null && <Age since={since} />}
        </span>
      </p>
      {lastWords && !hasFolded(fold, "pulls") && <p className="two-lines" title={lastWords}>{`“${lastWords}”`}</p>}
    </section>
  );
}
