import type { ReactNode } from "react";
import type { CheckRow, PanelView } from "../src/core/view/panel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Glyph, Label, More, Unfold } from "./controls";
import { firstRows, hasFolded } from "./fold";

const FEW_CHECKS = 3;

export function Checks({ view: { checks, steps, waits }, fold, unfold }: { view: PanelView } & Folding): ReactNode {
  const isCrowdedOut = hasFolded(fold, "waits") && steps.length > 0 && waits.length > 0;
  if (checks.length === 0 || isCrowdedOut) return null;
  const folded = hasFolded(fold, "checks");
  const shown = folded ? checks.slice(0, 1) : firstRows(checks, FEW_CHECKS, fold);
  const hidden = checks.length - shown.length;
  return (
    <section className={folded ? undefined : "ruled"} aria-label="Checks">
      {!folded && (
        <div className="row">
          <h2 className="label">Checks</h2>
        </div>
      )}
      <ul>
        {shown.map((check, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: one command may have run in two folders
          <Check key={position} check={check}>
            {folded && hidden > 0 && <Unfold what="all checks" hidden={hidden} unfold={unfold} />}
          </Check>
        ))}
        {!folded && hidden > 0 && <More text={`${hidden} more`} hint="Show all checks" onClick={unfold} />}
      </ul>
    </section>
  );
}

function Check({ check, children }: { check: CheckRow; children: ReactNode }): ReactNode {
  const { icon, command, note, at, open } = check;
  return (
    <li className="row check">
      <Glyph icon={icon} />
      <Label hint={command === null ? icon.meaning : `Show the output of ${command}`} intent={open}>
        {command === null ? note : <code>{command}</code>}
      </Label>
      {command !== null && note && (
        <span className="aside" title={note}>
          {note}
        </span>
      )}
      {at !== null && (
        <span className="aside age">
          <Age since={at} />
        </span>
      )}
      {children}
    </li>
  );
}
