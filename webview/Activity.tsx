import type { ReactNode } from "react";
import type { PanelView, SummaryCard } from "../src/core/view/viewModel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Ornament, Unfold, Words } from "./controls";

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

export function Away({ summary, ...folding }: { summary: SummaryCard | null } & Folding): ReactNode {
  if (!summary) return null;
  const { icon, heading, lines, actions } = summary;
  const folded = folding.folded.includes("away");
  return (
    <section className={folded ? undefined : "card summary"} aria-label={heading}>
      <div className="row">
        <Glyph icon={icon} />
        <Label hint={heading} intent={null}>
          <strong>{heading}</strong>
        </Label>
        {folded && <Unfold what="the whole summary" hidden={0} unfold={() => folding.unfold("away")} />}
      </div>
      {!folded &&
        lines.map((line, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
          <p key={position} className="prose">
            <Words phrase={line} />
          </p>
        ))}
      {!folded && <Buttons actions={actions} />}
    </section>
  );
}
