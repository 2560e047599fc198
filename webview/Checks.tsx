import { type ReactNode, useState } from "react";
import type { CheckRow, FindingRow, PanelView } from "../src/core/view/viewModel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Glyph, Label, More, Ornament, TickBox } from "./controls";
import { FindingTools, FindingWords, findingsOn } from "./Findings";
import { openReply } from "./fields";
import { firstRows } from "./fold";
import { Section } from "./Section";

const FEW_ITEMS = 4;

/** The checks that ran, and then what else the plan's verification asks for. */
export function Checks({ view, ...folding }: { view: PanelView } & Folding): ReactNode {
  const [showsEarlier, setShowsEarlier] = useState(false);
  const { checks, earlierRuns, verification } = view;
  const planned = verification?.rows ?? [];
  const all = [...checks, ...planned.filter(({ tick }) => tick?.checked !== false)];
  if (checks.length + planned.length === 0) return null;
  const worst = all.find(({ icon }) => icon.tone === "bad") ?? all.find(({ icon }) => icon.tone !== "good") ?? all[0];
  const forYou = verification?.forYou ? `${verification.forYou} for you to check` : "";
  const state = worst && !(forYou && worst.icon.tone === "good") ? worst : null;
  // Beside a verdict that the tests pass, a bare "failed" would read as its denial.
  const isMixed = state?.icon.tone !== "good" && checks.some(({ icon }) => icon.tone === "good");
  const kinds = isMixed && checks.find((check) => check === state)?.kinds;
  const notRun = planned.filter(({ isCommand, at, done }) => isCommand && at === null && !done);
  const subject = notRun.some((row) => row === state) ? notRun.length : kinds;
  const words = [subject, state?.note || state?.icon.meaning].filter(Boolean).join(" ");
  const summary = (
    <>
      {state && <Glyph icon={state.icon} />} {[words, forYou].filter(Boolean).join(" · ")}
    </>
  );
  const first = firstRows(planned, FEW_ITEMS, folding.folded);
  const shown = planned.filter((row) => first.includes(row) || row.icon.tone === "bad");
  const hidden = planned.length - shown.length;
  const { count, rows } = earlierRuns;
  return (
    <Section name="Checks" part="checks" summary={summary} aside={<span className="aside">{forYou}</span>} {...folding}>
      <ul>
        {rowsOf(checks, view.findings)}
        {shown.map(({ tick, ...row }) => (
          <li key={`${row.isCommand} ${row.text} ${row.note}`}>
            <Check {...row}>{tick && <TickBox tick={tick} meaning="Checked" subject={row.text} />}</Check>
          </li>
        ))}
        {hidden > 0 && (
          <More text={`${hidden} more`} hint="Show the whole list" onClick={() => folding.unfold("longLists")} />
        )}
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

const rowsOf = (checks: CheckRow[], findings: FindingRow[] = []): ReactNode =>
  checks.map(({ command, ...check }, position) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: one command may have run many times
    <li key={position}>
      <Check {...check} text={command} isCommand findings={findingsOn(findings, "checks", position)} />
    </li>
  ));

interface Props extends Omit<CheckRow, "command"> {
  text: string | null;
  isCommand: boolean;
  findings?: FindingRow[];
  children?: ReactNode;
}

/** The note goes to a second line rather than cut the command. */
function Check({ icon, kinds, text, isCommand, note, at, open, reply, findings = [], children }: Props): ReactNode {
  const hint = text === null ? icon.meaning : at === null ? text : `Show the output of ${text}`;
  return (
    <div className="row wrapping check">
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
        {/* A red row has said it already. */}
        {icon.tone !== "bad" && findings.length > 0 && (
          <span className="note">
            {" "}
            · <FindingWords findings={findings} />
          </span>
        )}
      </Label>
      <FindingTools findings={findings} />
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
    </div>
  );
}
