import type { ReactNode } from "react";
import type { CheckRow, VerificationView } from "../src/core/view/viewModel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Glyph, Label, More, Ornament, TickBox } from "./controls";
import { openReply } from "./fields";
import { firstRows } from "./fold";
import { Section } from "./Section";

const FEW_CHECKS = 3;

export function Checks({ checks, ...folding }: { checks: CheckRow[] } & Folding): ReactNode {
  const worst = checks.find(({ icon }) => icon.tone !== "good") ?? checks[0];
  if (!worst) return null;
  const shown = firstRows(checks, FEW_CHECKS, folding.folded);
  const hidden = checks.length - shown.length;
  const summary = (
    <>
      <Glyph icon={worst.icon} /> {worst.note || worst.icon.meaning}
    </>
  );
  return (
    <Section name="Checks" part="checks" summary={summary} {...folding}>
      <ul>
        {shown.map(({ command, ...check }, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: one command may have run in two folders
          <Check key={position} {...check} text={command} isCommand />
        ))}
        {hidden > 0 && (
          <More text={`${hidden} more`} hint="Show all checks" onClick={() => folding.unfold("longLists")} />
        )}
      </ul>
    </Section>
  );
}

interface Props extends Omit<CheckRow, "command"> {
  text: string | null;
  isCommand: boolean;
  children?: ReactNode;
}

/** The note goes to a second line rather than cut the command. */
function Check({ icon, text, isCommand, note, at, open, reply, children }: Props): ReactNode {
  const hint = text === null ? icon.meaning : at === null ? text : `Show the output of ${text}`;
  return (
    <li className="row wrapping check">
      <Glyph icon={icon} />
      <Label hint={hint} intent={open}>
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
