import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { SessionPage, SessionView } from "../src/core/view/sessionPage";
import { post, savedReading, saveReading } from "./host";
import { TIMES, Turn } from "./Turn";

const USUAL_TURN_PX = 96;
/** The page asks for more while this many turns are left on either side, so that a reader meets no placeholder. */
const TURNS_AROUND = 30;
/** A reader who is this close to the end is taken along as the session goes on. */
const NEAR_END_PX = 24;
const SCROLL_KEYS = /^(?:Home|End|(?:Page|Arrow)(?:Up|Down))$/;

function Turns({ turns, page: { session, target } }: { turns: SessionView["turns"]; page: SessionPage }): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const isAtEnd = useRef(false);
  const [saved] = useState(savedReading);
  const isNew = target !== null && target.request !== saved.request;
  const list = useVirtualizer({
    count: turns.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => USUAL_TURN_PX,
    overscan: 6,
    scrollPaddingStart: isNew ? 0 : -(saved.inset ?? 0),
  });
  const [request, height, top] = [target?.request, list.getTotalSize(), list.range?.startIndex];

  // A tab that was hidden loads anew, and goes back to where it was read.
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new request scrolls, and no new turn does
  useEffect(() => {
    const index = isNew ? turns.findLastIndex((turn, at) => (turn?.number ?? at + 1) <= target.turn) : (saved.top ?? 0);
    isAtEnd.current = false;
    if (isNew || index > 0 || saved.inset) list.scrollToIndex(Math.max(0, index), { align: "start" });
  }, [request]);
  useEffect(() => {
    const offset = list.scrollOffset ?? 0;
    saveReading({ session, request, top, inset: offset - (list.getVirtualItemForOffset(offset)?.start ?? 0) });
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: `top` tells of a scroll, but lags behind a jump
  useEffect(() => {
    const index = list.getVirtualItemForOffset(scroller.current?.scrollTop ?? 0)?.index ?? 0;
    if (turns.slice(Math.max(0, index - TURNS_AROUND), index + TURNS_AROUND).includes(null))
      post({ kind: "readNear", turn: index + 1 });
  }, [turns, top]);
  useLayoutEffect(() => {
    if (isAtEnd.current) scroller.current?.scrollTo({ top: height });
  }, [height]);

  useEffect(() => {
    function scrollByKey(event: KeyboardEvent): void {
      const element = scroller.current;
      if (element === null || !SCROLL_KEYS.test(event.key)) return;
      // The focus may be on nothing yet, or on a link that is about to be scrolled out of the page.
      element.focus();
      if (event.key !== "Home" && event.key !== "End") return;
      // The browser would glide to an end, and stop short once the turns on the way are measured.
      event.preventDefault();
      element.scrollTo({ top: event.key === "End" ? element.scrollHeight : 0 });
    }
    window.addEventListener("keydown", scrollByKey);
    return () => window.removeEventListener("keydown", scrollByKey);
  }, []);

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
        {list.getVirtualItems().map(({ index, start, size }) => {
          const turn = turns[index];
          // A placeholder is never measured, so that it moves nothing.
          if (!turn)
            return (
              <li key={-1 - index} className="turn" aria-busy style={{ top: start, height: size }}>
                <span className="turn-number muted">{index + 1}</span>
              </li>
            );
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
