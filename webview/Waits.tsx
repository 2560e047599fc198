import type { ReactNode } from "react";
import type { WaitCard } from "../src/core/view/panel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Command } from "./Command";
import { Buttons, Glyph, Label, Links, Unfold, Words } from "./controls";
import { cardPart } from "./fold";

export function Waits({ waits, folded, unfold }: { waits: WaitCard[] } & Folding): ReactNode {
  if (waits.length === 0) return null;
  const shown = folded.includes("laterWaits") ? waits.slice(0, 1) : waits;
  const hidden = waits.length - shown.length;
  const showAll = (): void => unfold("laterWaits", ...waits.map(cardPart));
  const more = <Unfold what="everything waiting" hidden={hidden} unfold={showAll} />;
  return (
    <section className="waits" aria-label="Waiting on you">
      {shown.map((wait, position) => {
        const part = cardPart(wait, position);
        return folded.includes(part) ? (
          <BriefCard key={wait.key} wait={wait} wraps={!folded.includes("waitText")}>
            {hidden > 0 ? more : <Unfold what="the whole card" hidden={0} unfold={() => unfold(part)} />}
          </BriefCard>
        ) : (
          <Card key={wait.key} wait={wait}>
            {hidden > 0 && more}
          </Card>
        );
      })}
    </section>
  );
}

function BriefCard({ wait, wraps, children }: { wait: WaitCard; wraps: boolean; children: ReactNode }): ReactNode {
  const { icon, heading, certainty, owner, brief, visit } = wait;
  return (
    <article className="card brief" data-certainty={certainty}>
      <div className={wraps ? "row wrapping" : "row"}>
        <Glyph icon={icon} />
        <Label hint={[heading, owner, brief].filter(Boolean).join(": ")} intent={visit}>
          {owner && <span className="owner">{owner}</span>} <span className="clipped">{brief}</span>
        </Label>
        {children}
      </div>
    </article>
  );
}

function Card({ wait, children }: { wait: WaitCard; children: ReactNode }): ReactNode {
  return (
    <article className="card" data-certainty={wait.certainty}>
      <div className="row wrapping">
        <Glyph icon={wait.icon} />
        <h2 className="label">{wait.heading}</h2>
        <span className="aside">
          <Age since={wait.since} />
        </span>
        {children}
      </div>
      <Details wait={wait} />
      <Buttons actions={wait.actions} />
    </article>
  );
}

function Details({ wait }: { wait: WaitCard }): ReactNode {
  return (
    <>
      {wait.source && <p className="source">{wait.source}</p>}
      {wait.text.length > 0 && (
        <p className="prose">
          <Words phrase={wait.text} />
        </p>
      )}
      {wait.code && <Command text={wait.code} />}
      {wait.lines.length > 0 && (
        <ul>
          {wait.lines.map((line, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
            <li key={position} className="row wrapping line">
              <Glyph icon={line.icon} />
              <span className="label">
                <Words phrase={line.text} />
              </span>
              <span className="aside">
                <Links actions={line.actions} />
                {line.tag}
              </span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
