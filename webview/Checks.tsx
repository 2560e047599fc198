import { type ReactNode, useState } from "react";
import type { CheckRow, PanelView, VerificationView } from "../src/core/view/viewModel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Glyph, Label, More, Ornament, TickBox } from "./controls";
import { openReply } from "./fields";
import { firstRows } from "./fold";
import { Section } from "./Section";

export function Checks({
  checks,
  earlierRuns,
  ...folding
}: Pick<PanelView, "checks" | "earlierRuns"> & Folding): ReactNode {
  const [showsEarlier, setShowsEarlier] = useState(false);
  const worst = checks.find(({ icon }) => icon.tone !== "good") ?? checks[0];
  if (!worst) return null;
  const { count, rows } = earlierRuns;
  const summary = (
    <>
      <Glyph icon={worst.icon} /> {worst.note || worst.icon.meaning}
    </>
  );
  return (
    <Section name="Checks" part="checks" summary={summary} {...folding}>
      <ul>
        {rowsOf(checks)}
        {count > 0 && (
          <li className="row muted">
            <Ornament name={showsEarlier ? "chevron-down" : "chevron-right"} />
            <button
              type="button"
              className="label"
              aria-expanded={showsEarlier}
              onClick={() => setShowsEarlier(!showsEarlier)}
            >
              {count === 1 ? "1 earlier run" : `${count} earlier runs`}
            </button>
          </li>
        )}
        {showsEarlier && rowsOf(rows)}
        {showsEarlier && count > rows.length && <More text={`${count - rows.length} more`} hint="" onClick={null} />}
      </ul>
    </Section>
  );
}

const rowsOf = (checks: CheckRow[]): ReactNode =>
  // biome-ignore lint/suspicious/noArrayIndexKey: one command may have run many times
  checks.map(({ command, ...check }, position) => <Check key={position} {...check} text={command} isCommand />);

interface Props extends Omit<CheckRow, "command"> {
  text: string | null;
  isCommand: boolean;
  children?: ReactNode;
}

/** The note goes to a second line rather than cut the command. */
function Check({ icon, kinds, text, isCommand, note, at, open, reply, children }: Props): ReactNode {
  const hint = text === null ? icon.meaning : at === null ? text : `Show the output of ${text}`;
  return (
    <li className="row wrapping check">
      <Glyph icon={icon} />
      <Label hint={hint} intent={open}>
        {kinds && <span>{kinds} </span>}
        {text === null ? (
          note
        ) : isCommand ? (
          <code className="clipped">{text}</code>
        ) : (
          <span className="clipped">{text}</span>
        )}{" "}
        {text !== null && note && <span className="note">{note}</span>}
      </Label>
      {at !== null && (
        <span className="aside when-wide">
          <Age since={at} />
        </span>
      )}
      {reply && (
        <button
          type="button"
          className="tool"
          aria-label={`Send to agent: ${text}`}
          title="Send to agent"
          onClick={() => openReply(reply)}
        >
          <Ornament name="reply" />
        </button>
      )}
      {children}
    </li>
  );
}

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
