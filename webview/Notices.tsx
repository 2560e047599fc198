import type { ReactNode } from "react";
import type { PanelView } from "../src/core/view/viewModel";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Link, Links, Ornament, Unfold } from "./controls";

export function Empty({ view: { empty } }: { view: PanelView }): ReactNode {
  if (!empty) return null;
  return (
    <section className="empty" aria-label="No steps">
      <p>{empty.reason}</p>
      {empty.lookedIn.length > 0 && (
        <div className="muted">
          Looked in
          <ul className="paths">
            {[...new Set(empty.lookedIn)].map((place) => (
              <li key={place}>{place}</li>
            ))}
          </ul>
        </div>
      )}
      <p className="muted">{empty.advice}</p>
      <Buttons actions={empty.actions} />
    </section>
  );
}

export function Reading({ view: { reading } }: { view: PanelView }): ReactNode {
  if (!reading) return null;
  return (
    <div className="row muted">
      <Glyph icon={{ name: "history", tone: "muted", meaning: "reading" }} />
      <Label hint={reading} intent={null} />
    </div>
  );
}

export function Problems({ problems, ...folding }: { problems: string[] } & Folding): ReactNode {
  if (problems.length === 0) return null;
  const folded = folding.folded.includes("details");
  const distinct = [...new Set(problems)];
  return (
    <section className="muted ruled" data-open={!folded} aria-label="Problems">
      <ul>
        {distinct.slice(0, folded ? 1 : distinct.length).map((problem) => (
          <li key={problem} className={folded ? "row" : "row wrapping"}>
            <Glyph icon={{ name: "warning", tone: "attention", meaning: "problem" }} />
            <Label hint={problem} intent={null} />
            {folded && (
              <Unfold what="all problems" hidden={distinct.length - 1} unfold={() => folding.unfold("details")} />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Stands outside the columns, so that it shows however short the panel is. */
export function Elsewhere({ action }: { action: PanelView["elsewhere"] }): ReactNode {
  if (!action) return null;
  return (
    <div className="row elsewhere">
      <Glyph icon={{ name: "bell-dot", tone: "attention", meaning: "waiting" }} />
      <Label hint={action.hint ?? action.label} intent={action.intent}>
        {action.label}
      </Label>
      <Ornament name="arrow-right" />
    </div>
  );
}

export function Offers({ offers }: { offers: PanelView["offers"] }): ReactNode {
  if (offers.length === 0) return null;
  return (
    <section className="muted" aria-label="Pull requests that the session looked at">
      <ul>
        {offers.map(({ link, repository, actions }) => (
          <li key={repository + link.label} className="row">
            <Ornament name="eye" />
            <Link action={link} />
            <Label hint={`looked at in ${repository}`} intent={null} />
            <Links actions={actions} />
          </li>
        ))}
      </ul>
    </section>
  );
}
