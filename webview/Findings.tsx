import type { ReactNode } from "react";
import type { FindingRow } from "../src/core/view/viewModel";
import type { Folding } from "./Column";
import { Glyph, Label, Link, Tools } from "./controls";
import { Section } from "./Section";

export function Findings({ findings, ...folding }: { findings: FindingRow[] } & Folding): ReactNode {
  const [first] = findings;
  if (!first) return null;
  const roomy = !folding.folded.includes("details");
  const summary = (
    <>
      <Glyph icon={first.icon} /> {findings.length}
    </>
  );
  return (
    <Section
      name="Worth a look"
      part="findings"
      summary={summary}
      aside={<span className="aside">{findings.length}</span>}
      {...folding}
    >
      <ul>
        {findings.map(({ key, icon, message, proof, show, tools }) => (
          <li key={key}>
            <div className="row wrapping finding">
              <Glyph icon={icon} />
              <Label hint={`${message}\n${proof}`} intent={null}>
                {message}
              </Label>
              <span className="facts">
                <Tools tools={tools} subject={message} />
                <Link action={show} />
              </span>
            </div>
            {roomy && <p className="detail">{proof}</p>}
          </li>
        ))}
      </ul>
    </Section>
  );
}
