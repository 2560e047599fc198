import type { ReactNode } from "react";
import type { VerdictCard } from "../src/core/view/viewModel";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Unfold } from "./controls";

export function Verdict({ verdict, folded, unfold }: { verdict: VerdictCard | null } & Folding): ReactNode {
  if (verdict === null) return null;
  const { icon, title, reason, action } = verdict;
  const isFolded = folded.includes("verdict");
  return (
    <section className={isFolded ? undefined : "card verdict"} data-verdict-tone={icon.tone} aria-label="Verdict">
      <div className="row">
        <Glyph icon={icon} />
        <Label hint={`${title}. ${reason}`} intent={null}>
          <strong>{title}</strong>
        </Label>
        {isFolded && <Unfold what="the reason" hidden={0} unfold={() => unfold("verdict")} />}
      </div>
      {!isFolded && <p className="prose muted">{reason}</p>}
      {!isFolded && <Buttons actions={[action]} />}
    </section>
  );
}
