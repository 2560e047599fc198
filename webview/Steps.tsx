import type { ReactNode } from "react";
import { fraction } from "../src/core/view/tally";
import type { FindingRow, StepRow } from "../src/core/view/viewModel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Glyph, Label, Lines, Links, Ornament, TickBox, Tools, Unfold } from "./controls";
import { Findings, findingsOn } from "./Findings";
import { STEP_PARTS, type StepLine, stepLines } from "./fold";
import { post } from "./host";

interface Props extends Folding {
  steps: StepRow[];
  findings: FindingRow[];
}

/** Under the steps are the findings on the whole work, and on steps that are folded away. */
export function Steps({ steps, findings, ...folding }: Props): ReactNode {
  const { folded, unfold } = folding;
  const alone = folded.includes("steps") && steps.length > 1;
  const showAll = (): void => unfold(...STEP_PARTS);
  const lines = stepLines(steps, folded);
  const hasRow = (position: number): boolean =>
    lines.some((line) => line.kind === "step" && line.position === position);
  const loose = findings.filter(({ place }) => place === null || (place.list === "steps" && !hasRow(place.position)));
  return (
    <>
      {steps.length > 0 && (
        <section className="steps" data-alone={alone} aria-label="Steps">
          <ol>
            {lines.map((line) =>
              line.kind === "step" ? (
                <Step
                  key={line.position}
                  step={line.step}
                  findings={findingsOn(findings, "steps", line.position)}
                  {...folding}
                >
                  {alone && line.step.current && <Unfold what="all steps" hidden={0} unfold={showAll} />}
                </Step>
              ) : (
                <FoldedSteps key={line.kind} line={line} unfold={showAll} />
              ),
            )}
          </ol>
        </section>
      )}
      <Findings findings={loose} {...folding} />
    </>
  );
}

interface StepProps extends Folding {
  step: StepRow;
  findings: FindingRow[];
  children: ReactNode;
}

function Step({ step, findings, children, ...folding }: StepProps): ReactNode {
  const { folded } = folding;
  const showItems = !folded.includes("items");
  const wraps = !folded.includes(step.current ? "stepTitle" : "details");
  return (
    <li className="step" data-status={step.status} aria-current={step.current ? "step" : undefined}>
      <div className={wraps ? "row wrapping" : "row"}>
        <Glyph icon={step.icon} />
        <Label hint={`${step.label} ${step.title}`.trim()} intent={step.open}>
          {step.label && <span className="step-label">{step.label}</span>} <span className="title">{step.title}</span>
        </Label>
        <span className="facts">
          <Tools tools={step.tools} subject={`${step.label} ${step.title}`.trim()} />
          {step.pulls.length > 0 && (
            <span className="aside step-pulls">
              <Links actions={step.pulls} />
            </span>
          )}
          {step.files && (step.current || !step.changes) && <span className="aside">{step.files}</span>}
          {step.tally && (
            <span className="aside" title="Items ticked">
              {fraction(step.tally)}
            </span>
          )}
          {step.changes && <StepChanges changes={step.changes} />}
          {step.changes && (
            <TickBox meaning="Reviewed" tick={step.changes.tick} subject={`${step.label} ${step.title}`.trim()} />
          )}
          {children}
        </span>
      </div>
      <Findings findings={findings} {...folding} />
      {showItems && step.latest && (
        <div className="items row muted">
          <Glyph icon={step.latest.icon} />
          <Label hint={step.latest.text} intent={step.latest.open} />
          <span className="aside">
            <Age since={step.latest.at} />
          </span>
        </div>
      )}
      {showItems && step.items.length > 0 && (
        <ul className="items" aria-label="Items">
          {step.items.map((item, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two items may have the same text
            <Item key={position} item={item} />
          ))}
        </ul>
      )}
    </li>
  );
}

function StepChanges({ changes }: { changes: NonNullable<StepRow["changes"]> }): ReactNode {
  return (
    <button
      type="button"
      className="tool step-changes"
      title="Open this step's diff"
      onClick={() => post(changes.open)}
    >
      <Lines lines={changes} />
    </button>
  );
}

function Item({ item }: { item: StepRow["items"][number] }): ReactNode {
  return (
    <li className="row" data-checked={item.checked}>
      {item.checked ? (
        <Glyph icon={{ name: "check", tone: "good", meaning: "ticked" }} />
      ) : (
        <Glyph icon={{ name: "circle-small", tone: "muted", meaning: "not ticked" }} />
      )}
      <Label hint={item.text} intent={item.open} />
    </li>
  );
}

function FoldedSteps({ line, unfold }: { line: Exclude<StepLine, { kind: "step" }>; unfold: () => void }): ReactNode {
  // The row is only as sure as the least sure of its steps.
  const done = line.steps.find((step) => step.guessed) ?? line.steps.find((step) => step.status === "done");
  return (
    <li className="row muted">
      {line.kind === "done" && done ? <Glyph icon={done.icon} /> : <Ornament name="ellipsis" />}
      <button type="button" className="label" title="Show all steps" aria-expanded={false} onClick={unfold}>
        {`${line.steps.length} ${line.kind}`}
      </button>
    </li>
  );
}
