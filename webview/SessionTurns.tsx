import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Fact, SessionPage, SessionView, TurnView } from "../src/core/view/sessionPage";
import { Lines } from "./controls";
import { post, savedReading, saveReading } from "./host";

const USUAL_TURN_PX = 96;
/** A reader who is this close to the end is taken along as the session goes on. */
const NEAR_END_PX = 24;
/** A longer prompt is a document, and would be hard to read in bold. */
const LONGEST_HEADING = 240;
const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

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

function Facts({ facts }: { facts: Fact[] }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and a fact has no state
  const items = facts.map((fact, position) => <FactItem key={position} fact={fact} />);
  return items.length > 0 && <ul className="turn-facts">{items}</ul>;
}

function Turn({ turn: { number, at, prompt, lastWords, facts, files } }: { turn: TurnView }): ReactNode {
  return (
    <>
      <h2 className="turn-number muted" aria-label={`Turn ${number}`} title={TIMES.format(at)}>
        {number}
      </h2>
      <div>
        <p className={prompt.length > LONGEST_HEADING ? "turn-prompt" : "turn-prompt short"} dir="auto">
          {prompt}
        </p>
        {lastWords && (
          <p className="turn-words muted" dir="auto">
            {lastWords}
          </p>
        )}
        <Facts facts={facts} />
        <Facts facts={files} />
      </div>
    </>
  );
}

function Turns({ turns, page: { session, target } }: { turns: TurnView[]; page: SessionPage }): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const isAtEnd = useRef(false);
  const [saved] = useState(savedReading);
  const list = useVirtualizer({
    count: turns.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => USUAL_TURN_PX,
    overscan: 6,
  });
  const [request, height, top] = [target?.request, list.getTotalSize(), list.range?.startIndex];

  // A tab that was hidden loads anew, and goes back to where it was read.
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new request scrolls, and no new turn does
  useEffect(() => {
    const isNew = target !== null && request !== saved?.request;
    const index = isNew ? turns.findLastIndex(({ number }) => number <= target.turn) : (saved?.top ?? 0);
    isAtEnd.current = false;
    if (isNew || index > 0) list.scrollToIndex(Math.max(0, index), { align: "start" });
  }, [request]);
  useEffect(() => {
    saveReading({ session, request, top });
  }, [session, request, top]);
  useLayoutEffect(() => {
    if (isAtEnd.current) scroller.current?.scrollTo({ top: height });
  }, [height]);

  function noteEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): void {
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
  }

  return (
    <section
      ref={scroller}
      className="turns"
      aria-label="Turns"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll it
      tabIndex={0}
      onScroll={(event) => noteEnd(event.currentTarget)}
    >
      <ol style={{ height }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const turn = turns[index] as TurnView;
          return (
            <li
              key={index}
              ref={list.measureElement}
              className="turn"
              data-index={index}
              aria-current={turn.number === target?.turn}
              aria-posinset={index + 1}
              aria-setsize={turns.length}
              style={{ top: start }}
            >
              <Turn turn={turn} />
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function Heading({ view: { title, places, from, to, resume, notice } }: { view: SessionView }): ReactNode {
  return (
    <header>
      <h1>{title}</h1>
      <p className="muted">
        {[...places, ...(from > 0 ? [TIMES.formatRange(from, Math.max(from, to))] : [])].join(" · ")}
        {resume && " · "}
        {resume && (
          <button type="button" className="link" onClick={() => post({ kind: "resumeSession" })}>
            {resume.label}
          </button>
        )}
      </p>
      {notice && <p className="muted">{notice}</p>}
    </header>
  );
}

/** A session, turn by turn. Only the turns in sight are drawn. */
export function SessionTurns({ page }: { page: SessionPage }): ReactNode {
  return (
    <main className="session-page">
      {page.view ? (
        <>
          <Heading view={page.view} />
          <Turns turns={page.view.turns} page={page} />
        </>
      ) : (
        <header>
          <p role="status">{page.status}</p>
        </header>
      )}
    </main>
  );
}
