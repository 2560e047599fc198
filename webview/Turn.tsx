import { type MouseEvent, type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import type { Fact, TurnView } from "../src/core/view/sessionPage";
import { Lines } from "./controls";
import { post, savedReading, saveReading } from "./host";

const FOLDED_LINES = 6;
const FOLDED_LETTERS = 400;
/** A rest that is shorter is not worth a click. */
const SHORTEST_REST = 100;
/** A fenced block, which the fold may have left open, a code span, a bold span and a heading. */
const MARKED = /^ *```.*\n([\s\S]*?)(?:\n *```$|(?![\s\S]))|`([^`\n]+)`|\*\*([^\s*][^*\n]*)\*\*|^#{1,6} (.+)/gm;
export const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function FactItem({ fact: { label, intent, note, hint, tone, lines } }: { fact: Fact }): ReactNode {
  return (
    <li>
      {intent ? (
        <button
          type="button"
          className={tone ? "link toned" : "link"}
          data-tone={tone}
          title={hint}
          onClick={() => post(intent)}
        >
          {label}
        </button>
      ) : (
        <span className="toned" data-tone={tone} title={hint}>
          {label}
        </span>
      )}
      {note && ` ${note}`} {lines && <Lines lines={lines} />}
    </li>
  );
}

function Facts({ facts, className = "turn-facts" }: { facts: Fact[]; className?: string }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and a fact has no state
  const items = facts.map((fact, position) => <FactItem key={position} fact={fact} />);
  return items.length > 0 && <ul className={className}>{items}</ul>;
}

/** Sets off Markdown's code and emphasis. Links, images and tags stay as they were written. */
function Marked({ text }: { text: string }): ReactNode {
  let end = 0;
  const parts = [...text.matchAll(MARKED)].flatMap(({ 0: whole, 1: block, 2: span, 3: bold, 4: heading, index }) => {
    const [before, strong] = [text.slice(end, index), bold ?? heading];
    end = index + whole.length;
    return [
      before,
      strong ? (
        <strong key={index}>
          <Marked text={strong.replace(/^(?:#+ )+/, "")} />
        </strong>
      ) : (
        <code key={index}>{block ?? span}</code>
      ),
    ];
  });
  return [...parts, text.slice(end)];
}

/** Ends with a line where one ends late enough, and else with a word. */
function startOf(text: string): string {
  const lines = text
    .slice(0, 2 * FOLDED_LETTERS)
    .split("\n", FOLDED_LINES)
    .join("\n");
  const letters = [...lines].slice(0, FOLDED_LETTERS).join("");
  const start = letters === lines ? lines : letters.replace(/\n.{0,200}$|\s\S{0,30}$/, "");
  const restLines = text.slice(start.length).split("\n", FOLDED_LINES).length;
  return text.length - start.length < SHORTEST_REST && restLines < FOLDED_LINES ? text : `${start.trimEnd()} …`;
}

/** Shows the start of a text's gist, and the whole text on a click. */
function Folded({
  id,
  text,
  gist = text,
  className,
}: {
  id: string;
  text: string;
  gist?: string;
  className: string;
}): ReactNode {
  const [isOpen, setOpen] = useState(() => savedReading().unfolded?.includes(id) ?? false);
  const start = startOf(gist);
  function toggle({ currentTarget }: MouseEvent): void {
    const others = savedReading().unfolded?.filter((one) => one !== id) ?? [];
    saveReading({ unfolded: isOpen ? others : [...others, id] });
    flushSync(() => setOpen(!isOpen));
    if (isOpen) currentTarget.scrollIntoView({ block: "nearest" });
  }
  return (
    <p className={className} dir="auto">
      <Marked text={isOpen ? text : start} />
      {start !== text && (
        <button type="button" className="link" aria-expanded={isOpen} onClick={toggle}>
          {isOpen ? "Show less" : "Show more"}
        </button>
      )}
    </p>
  );
}

export function Turn({
  turn: { number, at, prompt, ownWords, lastWords, facts, files, commits },
}: {
  turn: TurnView;
}): ReactNode {
  return (
    <>
      <h2 className="turn-number muted" aria-label={`Turn ${number}`} title={TIMES.format(at)}>
        {number}
      </h2>
      <div>
        <Folded id={`prompt ${number}`} text={prompt} gist={ownWords} className="turn-prompt" />
        {lastWords && <Folded id={`words ${number}`} text={lastWords} className="turn-words muted" />}
        <Facts facts={facts} />
        <Facts facts={files} />
        <Facts facts={commits} className="turn-facts stacked" />
      </div>
    </>
  );
}
