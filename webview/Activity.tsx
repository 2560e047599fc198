import type { ReactNode } from "react";
import type { PanelView } from "../src/core/view/viewModel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Label, Ornament } from "./controls";

/** With no room, only a session without steps keeps its branch line. */
export function Activity({ view: { activity, steps }, folded }: { view: PanelView } & Folding): ReactNode {
  const isFolded = folded.includes("activity");
  if (!activity || (isFolded && steps.length > 0)) return null;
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
      {lastWords && !isFolded && (
        <p className="row wrapping">
          <Label hint={lastWords} intent={null}>
            <span className="clipped">{`“${lastWords}”`}</span>
          </Label>
        </p>
      )}
    </section>
  );
}
