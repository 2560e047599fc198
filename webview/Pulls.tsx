import type { ReactNode } from "react";
import type { PanelView, PullRow } from "../src/core/view/viewModel";
import { Age, AsOf, Countdown } from "./Age";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Links, Tools, Words } from "./controls";
import { Section } from "./Section";

const keyOf = (pull: PullRow): string => JSON.stringify(pull.link.intent);

export function Pulls({
  pulls: { rows, caption, polledAt },
  ...folding
}: { pulls: PanelView["pulls"] } & Folding): ReactNode {
  // The folded section names one pull request, and a ready one has its card already.
  const first = rows.find(({ icon }) => icon.tone === "bad") ?? rows[0];
  if (!first) return null;
  const more = rows.filter(({ over }) => first.over || !over).length - 1;
  const Row = folding.folded.includes("pullDetails") ? PullLine : Pull;
  const summary = (
    <>
      <Glyph icon={first.icon} /> {first.link.label}{" "}
      <span className="when-wide">
        <Need pull={first} />
        {more > 0 && ` +${more}`}
      </span>
    </>
  );
  const aside = (
    <span className="aside">
      <span className="when-wide">
        {caption}
        {polledAt !== null && " · "}
      </span>
      {polledAt !== null && (
        <span title="Last poll">
          <Age since={polledAt} /> ago
        </span>
      )}
    </span>
  );
  return (
    <Section name="Pull requests" part="pulls" summary={summary} aside={aside} {...folding}>
      <ul>
        {rows.map((pull) => (
          <Row key={keyOf(pull)} pull={pull} />
        ))}
      </ul>
    </Section>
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

/** The buttons go to a second line rather than cut the need or its cause. */
function PullLine({ pull }: { pull: PullRow }): ReactNode {
  return (
    <li className="row wrapping pull">
      <Glyph icon={pull.icon} />
      <Label hint={pull.title} intent={pull.link.intent}>
        <span className="clipped">
          <span className="link">{pull.link.label}</span> <Need pull={pull} />
          {pull.cause && `${pull.staleSince === null ? "" : " ·"} ${pull.cause}`}
          <Resumption pull={pull} />
        </span>
      </Label>
      <span className="facts">
        <Links actions={pull.actions} />
      </span>
    </li>
  );
}

function Need({ pull }: { pull: PullRow }): ReactNode {
  return (
    <>
      <span className="toned" data-tone={pull.icon.tone}>
        {pull.need}
      </span>
      {pull.staleSince !== null && <AsOf since={pull.staleSince} />}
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
