import type { ReactNode } from "react";
import { fraction } from "../src/core/view/tally";
import type { Headline, Layout, PanelView, StepRow } from "../src/core/view/viewModel";
import { Glyph, Label, Link, Ornament } from "./controls";
import { post } from "./host";

/** Past this many steps, the gaps would take more of the bar than the steps. */
const MOST_SPACED_SEGMENTS = 24;
const CHOOSE = "Choose a plan or session";

export function Header({ view, layout }: { view: PanelView; layout: Layout }): ReactNode {
  const { headline } = view;
  if (!headline) return <h1 className="unseen">Waypoint</h1>;
  const { title, caption, why, progress } = headline;
  // The branch line gives the state of a session that has nothing else to count.
  const hasCaption = progress !== null || view.planFile !== null || !view.activity;
  const percent = progress && `${progress.percent}%`;
  return (
    <header>
      <div className="row">
        <h1 className="label" title={title}>
          {title}
        </h1>
        {layout === "wide" && hasCaption && (
          <span className="aside">{percent ? `${caption} · ${percent}` : caption}</span>
        )}
        {layout === "compact" && progress && <span className="aside">{fraction(progress)}</span>}
        {layout !== "sidebar" && why && <Link action={why} />}
        {headline.pinned && <Glyph icon={{ name: "pinned", tone: "muted", meaning: "Pinned" }} />}
        <button
          type="button"
          className="tool"
          aria-label={CHOOSE}
          title={CHOOSE}
          onClick={() => post({ kind: "command", name: "pin" })}
        >
          <Ornament name="chevron-down" />
        </button>
      </div>
      <Bar headline={headline} steps={view.steps} />
      {hasCaption && (layout === "sidebar" || (layout === "compact" && !progress)) && (
        <p className="row caption">
          <Label hint={caption} intent={null} /> {why ? <Link action={why} /> : <span>{percent}</span>}
        </p>
      )}
    </header>
  );
}

function Bar({ headline: { progress, caption }, steps }: { headline: Headline; steps: StepRow[] }): ReactNode {
  if (!progress) return null;
  return (
    <div
      className="bar"
      data-dense={steps.length > MOST_SPACED_SEGMENTS}
      role="progressbar"
      aria-label="Progress"
      aria-valuenow={progress.percent}
      aria-valuetext={`${progress.percent}%, ${caption}`}
    >
      {steps.map((step, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a segment is its place in the bar
        <Segment key={position} step={step} />
      ))}
    </div>
  );
}

function Segment({ step }: { step: StepRow }): ReactNode {
  return (
    <span
      className="segment"
      data-status={step.status}
      data-guessed={step.guessed}
      title={`${step.label} ${step.title}: ${step.icon.meaning}`}
    >
      {/* An attribute gives the width, since the page's policy allows no inline style. */}
      {step.current && step.tally && step.tally.done > 0 && (
        <svg aria-hidden="true">
          <rect width={`${(100 * step.tally.done) / step.tally.total}%`} height="100%" />
        </svg>
      )}
    </span>
  );
}
