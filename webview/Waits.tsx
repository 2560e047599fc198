import type { ReactNode } from "react";
import type { WaitCard } from "../src/core/view/panel";
import { Age } from "./Age";
import type { Folding } from "./Column";
import { Buttons, Glyph, Label, Links, Unfold, Words } from "./controls";
import { hasFolded } from "./fold";

export function Waits({ waits, fold, unfold }: { waits: WaitCard[] } & Folding): ReactNode {
  if (waits.length === 0) return null;
  const cards = hasFolded(fold, "waits") ? 0 : hasFolded(fold, "laterWaits") ? 1 : waits.length;
  const [next, ...hidden] = waits.slice(cards);
  return (
    <section className="waits" aria-label="Waiting on you">
      {waits.slice(0, cards).map((wait) => (
        <Card key={wait.key} wait={wait} fold={fold} unfold={unfold} />
      ))}
      {next && (
        <div className="row" data-certainty={next.certainty}>
          <Glyph icon={next.icon} />
          <Label hint={`${next.heading}: ${next.brief}`} intent={next.visit}>
            {next.brief}
          </Label>
          <Unfold what="everything waiting" hidden={hidden.length} unfold={unfold} />
        </div>
      )}
    </section>
  );
}

function Card({ wait, fold, unfold }: { wait: WaitCard } & Folding): ReactNode {
  const brief = hasFolded(fold, "waitDetails");
  return (
    <article className="card" data-certainty={wait.certainty}>
      <div className="row">
        <Glyph icon={wait.icon} />
        <h2 className="label">{wait.heading}</h2>
        <span className="aside">
          <Age since={wait.since} />
        </span>
        {brief && <Unfold what="everything waiting" hidden={0} unfold={unfold} />}
      </div>
      {brief ? <p className="prose two-lines">{wait.brief}</p> : <Details wait={wait} />}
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
      {wait.code && <pre>{wait.code}</pre>}
      {wait.lines.length > 0 && (
        <ul>
          {wait.lines.map((line, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
            <li key={position} className="row wrapping">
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
