import type { ReactNode } from "react";
import type { FindingRow } from "../src/core/view/panel";
import type { Folding } from "./Column";
import { Glyph, Label, Link, Tools, Unfold } from "./controls";
import { hasFolded } from "./fold";

export function Findings({ findings, fold, unfold }: { findings: FindingRow[] } & Folding): ReactNode {
  if (findings.length === 0 || hasFolded(fold, "waits")) return null;
  const folded = hasFolded(fold, "sessions");
  const roomy = !hasFolded(fold, "items");
  return (
    <section className={folded ? undefined : "ruled"} aria-label="Worth a look">
      {!folded && (
        <div className="row">
          <h2 className="label">Worth a look</h2>
          <span className="aside">{findings.length}</span>
        </div>
      )}
      <ul>
        {findings.slice(0, folded ? 1 : findings.length).map(({ key, icon, message, proof, show, tools }) => (
          <li key={key}>
            <div className={roomy ? "row wrapping" : "row"}>
              <Glyph icon={icon} />
              <Label hint={`${message}\n${proof}`} intent={null}>
                {message}
              </Label>
              <Tools tools={tools} subject={message} />
              <Link action={show} />
              {folded && <Unfold what="all findings" hidden={findings.length - 1} unfold={unfold} />}
            </div>
            {roomy && <p className="detail">{proof}</p>}
          </li>
        ))}
      </ul>
    </section>
  );
}
