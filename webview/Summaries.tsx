import type { ReactNode } from "react";
import type { SummaryCard } from "../src/core/view/viewModel";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Unfold, Words } from "./controls";

export function Summaries({ summaries, ...folding }: { summaries: SummaryCard[] } & Folding): ReactNode {
  const folded = folding.folded.includes("summaries");
  return summaries.map(({ icon, heading, lines, actions }) => (
    <section key={icon.name} className={folded ? undefined : "card summary"} aria-label={heading}>
      <div className="row">
        <Glyph icon={icon} />
        <Label hint={heading} intent={null}>
          <strong>{heading}</strong>
        </Label>
        {folded && <Unfold what="the whole summary" hidden={lines.length} unfold={() => folding.unfold("summaries")} />}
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
  ));
}
