import type { ReactNode } from "react";
import type { PanelView, PullRow } from "../src/core/view/panel";
import { Age, Countdown } from "./Age";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Link, Links, Tools, Unfold, Words } from "./controls";
import { hasFolded } from "./fold";

interface Props extends Folding {
  pulls: PanelView["pulls"];
  /** One line for each, and no heading. */
  dense?: boolean;
}

const keyOf = (pull: PullRow): string => JSON.stringify(pull.link.intent);

export function Pulls({ pulls: { rows, caption, polledAt }, dense = false, fold, unfold }: Props): ReactNode {
  if (rows.length === 0) return null;
  const folded = hasFolded(fold, "pulls");
  const polled = polledAt !== null && (
    <span title="Last poll">
      <Age since={polledAt} /> ago
    </span>
  );
  if (folded || dense) {
    const ending = folded ? (
      <Unfold what="all pull requests" hidden={rows.length - 1} unfold={unfold} />
    ) : (
      <span className="aside">{polled}</span>
    );
    return (
      <section aria-label="Pull requests">
        <ul>
          {rows.slice(0, folded ? 1 : rows.length).map((pull, position) => (
            <PullLine key={keyOf(pull)} pull={pull} ending={position === 0 && ending} />
          ))}
        </ul>
      </section>
    );
  }
  return (
    <section className="ruled" aria-label="Pull requests">
      <div className="row">
        <h2 className="label">Pull requests</h2>
        <span className="aside">
          {caption}
          {polled && " · "}
          {polled}
        </span>
      </div>
      <ul>
        {rows.map((pull) => (
          <Pull key={keyOf(pull)} pull={pull} />
        ))}
      </ul>
    </section>
  );
}

function Pull({ pull }: { pull: PullRow }): ReactNode {
  return (
    <li>
      <div className="row">
        <Glyph icon={pull.icon} />
        <Label hint={pull.title} intent={pull.link.intent}>
          <span className="link">{pull.link.label}</span> {pull.title}
        </Label>
        <Tools tools={pull.tools} subject={pull.link.label} />
        {pull.over && <span className="aside">{pull.need}</span>}
      </div>
      {!pull.over && (
        <div className="detail">
          <p>
            <Need pull={pull} />
            {pull.detail.length > 0 && " · "}
            <Words phrase={pull.detail} />
            <Resumption pull={pull} />
          </p>
          <Buttons actions={pull.actions} />
        </div>
      )}
    </li>
  );
}

function PullLine({ pull, ending }: { pull: PullRow; ending: ReactNode }): ReactNode {
  return (
    <li className="row">
      <Glyph icon={pull.icon} />
      <Link action={pull.link} />
      <Label hint={pull.title} intent={null}>
        <Need pull={pull} />
        <Resumption pull={pull} />
      </Label>
      <Links actions={pull.actions} />
      {ending}
    </li>
  );
}

function Need({ pull }: { pull: PullRow }): ReactNode {
  return (
    <>
      <span className="toned" data-tone={pull.icon.tone}>
        {pull.need}
      </span>
      {pull.staleSince !== null && (
        <span className="muted">
          {" as of "}
          <Age since={pull.staleSince} /> ago
        </span>
      )}
    </>
  );
}

function Resumption({ pull: { resumesAt } }: { pull: PullRow }): ReactNode {
  if (resumesAt === null) return null;
  return (
    <span className="muted">
      {" · polling resumes "}
      <Countdown until={resumesAt} />
    </span>
  );
}
