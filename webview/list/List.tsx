import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { ListPage, Welcome } from "../../src/core/view/listPage";
import { useCollapsed } from "../collapsed";
import { Ornament } from "../controls";
import { post } from "../host";
import { linesOf, matching } from "./lines";
import { Tree } from "./Tree";

function WelcomeText({ welcome: { text, button } }: { welcome: Welcome }): ReactNode {
  return (
    <div className="list-welcome">
      <p>{text}</p>
      {button && (
        <div className="buttons">
          <button type="button" onClick={() => post({ kind: "run", command: button.command })}>
            {button.label}
          </button>
        </div>
      )}
    </div>
  );
}

/** The list of sessions with its find box, as two-line rows or as a table. */
export function List({ page, isTable }: { page: ListPage; isTable: boolean }): ReactNode {
  /** Null while the find box is closed. */
  const [query, setQuery] = useState<string | null>(null);
  const box = useRef<HTMLInputElement>(null);
  const tree = useRef<HTMLDivElement>(null);
  const collapsed = useCollapsed<string>();
  const lines = useMemo(
    () => linesOf(matching(page.groups, query ?? ""), query ? [] : collapsed),
    [page.groups, query, collapsed],
  );
  const isFinding = query !== null;

  useEffect(() => {
    if (page.isFinding) setQuery((typed) => typed ?? "");
  }, [page.isFinding]);
  useEffect(() => {
    if (isFinding) box.current?.focus();
  }, [isFinding]);
  // The editor gives the focus to the page as a whole.
  useEffect(() => {
    const passOn = (): void => {
      if (document.activeElement === document.body) (box.current ?? tree.current)?.focus();
    };
    if (document.hasFocus()) passOn();
    window.addEventListener("focus", passOn);
    return () => window.removeEventListener("focus", passOn);
  }, []);

  function find(text: string | null): void {
    // The focus can go only to what is drawn.
    flushSync(() => setQuery(text));
    if (isFinding !== (text !== null)) post({ kind: "find", isFinding: text !== null });
    (text === null ? tree : box).current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, target } = event;
    const isInBox = target === box.current;
    const isCommand = ctrlKey || metaKey;
    if (key === "Escape" && isFinding) find(null);
    else if (key === "F3" || (isCommand && !event.shiftKey && event.code === "KeyF")) find(query ?? "");
    else if (isInBox && (key === "ArrowDown" || key === "Enter")) tree.current?.focus();
    else if (target === tree.current && /^\S$/u.test(key) && !isCommand && !altKey) find((query ?? "") + key);
    else return;
    event.preventDefault();
    // The editor would act on the key too.
    event.stopPropagation();
  }

  return (
    <main className="list" data-table={isTable} onKeyDown={onKeyDown}>
      <h1 className="unseen">Sessions</h1>
      {isFinding && (
        <div className="list-find">
          <input
            ref={box}
            type="text"
            aria-label="Find a session"
            placeholder="Find by title, state or branch"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
          />
          <button
            type="button"
            className="tool"
            aria-label="Close Find"
            title="Close (Escape)"
            onClick={() => find(null)}
          >
            <Ornament name="close" />
          </button>
        </div>
      )}
      {page.groups.length === 0 && <WelcomeText welcome={page.welcome} />}
      <p className="list-welcome" role="status">
        {page.groups.length > 0 && lines.length === 0 && "No session matches."}
      </p>
      <Tree ref={tree} page={page} lines={lines} isTable={isTable} isFiltered={Boolean(query)} />
    </main>
  );
}
