import type { ReactNode } from "react";
import type { NowLine, PanelView, SummaryCard } from "../src/core/view/viewModel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Ornament, Unfold, Words } from "./controls";

export function Now({ now, folded }: { now: NowLine | null } & Folding): ReactNode {
  if (!now || folded.includes("now")) return null;
  const { icon, text, subagents, since, tokens } = now;
  return (
    <section className="row wrapping caption" aria-label="Now">
      <Glyph icon={icon} />
      <Label hint={text} intent={null}>
        <span className="clipped toned" data-tone={icon.tone === "attention" ? icon.tone : undefined}>
          {text} {subagents && <span className="whole">{`· ${subagents}`}</span>}
        </span>
      </Label>
      <span className="aside">
        {since !== null && <Age since={since} />}
        {tokens && <span className="when-wide">{since === null ? tokens : ` · ${tokens}`}</span>}
      </span>
    </section>
  );
}

/** The branch line gives way to the steps when there is no room, or while the line above says what the session does. */
export function Activity({ view: { activity, now, steps }, folded }: { view: PanelView } & Folding): ReactNode {
  const isFolded = folded.includes("activity");
  if (!activity || ((isFolded || (now && !activity.lastWords)) && steps.length > 0)) return null;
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
