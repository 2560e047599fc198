import type { ReactNode } from "react";
import type { PanelView, VerificationRow } from "../src/core/view/panel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Glyph, Label, More, Unfold } from "./controls";
import { firstRows, hasFolded } from "./fold";
import { post } from "./host";

const FEW_ITEMS = 4;

/** In a short panel only its heading stays, with the count. */
export function Verification({ view: { verification }, fold, unfold }: { view: PanelView } & Folding): ReactNode {
  if (verification === null || hasFolded(fold, "steps")) return null;
  const { progress, rows } = verification;
  const folded = hasFolded(fold, "checks") || (hasFolded(fold, "items") && rows.every(({ at }) => at === null));
  const first = firstRows(rows, FEW_ITEMS, fold);
  const shown = rows.filter((row) => first.includes(row) || row.icon.tone === "bad");
  const hidden = rows.length - shown.length;
  return (
    <section className="ruled" aria-label="Verification">
      <div className="row">
        <h2 className="label">Verification</h2>
        <span className="aside">{progress}</span>
        {folded && <Unfold what="the verification list" hidden={0} unfold={unfold} />}
      </div>
      {!folded && (
        <ul>
          {shown.map((row) => (
            <Item key={`${row.isCommand} ${row.text}`} row={row} />
          ))}
          {hidden > 0 && <More text={`${hidden} more`} hint="Show the whole list" onClick={unfold} />}
        </ul>
      )}
    </section>
  );
}

function Item({ row: { icon, text, isCommand, note, at, open, tick } }: { row: VerificationRow }): ReactNode {
  return (
    <li className="row check">
      <Glyph icon={icon} />
      <Label hint={at === null ? text : `Show the output of ${text}`} intent={open}>
        {isCommand ? <code>{text}</code> : text}
      </Label>
      {note && (
        <span className="aside" title={note}>
          {note}
        </span>
      )}
      {at !== null && (
        <span className="aside age">
          <Age since={at} />
        </span>
      )}
      {tick && (
        <input
          type="checkbox"
          className="tick codicon codicon-check"
          aria-label={`Checked ${text}`}
          title={tick.checked ? "Checked" : "Mark as checked"}
          checked={tick.checked}
          onChange={() => post(tick.toggle)}
        />
      )}
    </li>
  );
}
