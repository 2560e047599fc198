import type { ReactNode } from "react";
import type { VerificationView } from "../src/core/view/viewModel";
import { Check } from "./Checks";
import type { Folding } from "./Column";
import { Glyph, More, TickBox } from "./controls";
import { firstRows } from "./fold";
import { Section } from "./Section";

const FEW_ITEMS = 4;

export function Verification({
  verification,
  ...folding
}: { verification: VerificationView | null } & Folding): ReactNode {
  if (verification === null) return null;
  const { progress, rows } = verification;
  const failed = rows.filter(({ icon }) => icon.tone === "bad");
  const first = firstRows(rows, FEW_ITEMS, folding.folded);
  const shown = rows.filter((row) => first.includes(row) || failed.includes(row));
  const hidden = rows.length - shown.length;
  const summary = (
    <>
      {failed[0] && <Glyph icon={failed[0].icon} />} {progress}
    </>
  );
  return (
    <Section
      name="Verification"
      part="verification"
      summary={summary}
      aside={<span className="aside">{progress}</span>}
      {...folding}
    >
      <ul>
        {shown.map(({ tick, ...row }) => (
          <Check key={`${row.isCommand} ${row.text}`} {...row}>
            {tick && <TickBox tick={tick} meaning="Checked" subject={row.text} />}
          </Check>
        ))}
        {hidden > 0 && (
          <More text={`${hidden} more`} hint="Show the whole list" onClick={() => folding.unfold("longLists")} />
        )}
      </ul>
    </Section>
  );
}
