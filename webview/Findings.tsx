import type { ReactNode } from "react";
import type { FindingRow } from "../src/core/view/viewModel";
import type { Folding } from "./Column";
import { Glyph, Label, Link, Tools, Unfold } from "./controls";

type List = NonNullable<FindingRow["place"]>["list"];

/** The findings on one row of a list, or with no position on any of its rows. */
export const findingsOn = (findings: FindingRow[], list: List, position?: number): FindingRow[] =>
  findings.filter(({ place }) => place?.list === list && (position ?? place.position) === place.position);

/** With no room, the first finding stands for all, on one line. */
export function Findings({ findings, folded, unfold }: { findings: FindingRow[] } & Folding): ReactNode {
  if (findings.length === 0) return null;
  const isFolded = folded.includes("findings");
  return (
    <div className="findings">
      {findings.slice(0, isFolded ? 1 : findings.length).map(({ key, icon, message, proof, show, tools }) => (
        <div key={key} role="note" aria-label="Worth a look">
          <div className={isFolded ? "row" : "row wrapping finding"}>
            <Glyph icon={icon} />
            <Label hint={`${message}\n${proof}`} intent={null}>
              <span className="toned" data-tone={icon.tone}>
                {message}
              </span>
            </Label>
            {isFolded ? (
              <Unfold what="all findings" hidden={findings.length - 1} unfold={() => unfold("findings")} />
            ) : (
              <span className="facts">
                <Tools tools={tools} subject={message} />
                <Link action={show} />
              </span>
            )}
          </div>
          {!isFolded && !folded.includes("details") && <p className="detail">{proof}</p>}
        </div>
      ))}
    </div>
  );
}

/** A file's or check's findings, within the label of its row. */
export const FindingWords = ({ findings }: { findings: FindingRow[] }): ReactNode =>
  findings.map(({ key, icon, message, brief, proof }, position) => (
    <span key={key} className="toned" data-tone={icon.tone} title={`${message}\n${proof}`}>
      {position > 0 && ", "}
      {brief}
    </span>
  ));

export const FindingTools = ({ findings }: { findings: FindingRow[] }): ReactNode =>
  findings.map(({ key, tools, message }) => <Tools key={key} tools={tools} subject={message} />);

/** Tells of the findings inside a closed section. */
export function FindingsMark({ findings }: { findings: FindingRow[] }): ReactNode {
  const [first] = findings;
  if (!first) return null;
  return (
    <>
      <Glyph
        icon={{ ...first.icon, name: "warning", meaning: findings.map(({ message }) => message).join("\n") }}
      />{" "}
    </>
  );
}
