import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, type RefObject, useCallback, useEffect, useState } from "react";
import type { ListPage } from "../../src/core/view/listPage";
import type { ListRow } from "../../src/core/view/sessions/listModel";
import { setCollapsed } from "../collapsed";
import { post } from "../host";
import { Cells, COLUMNS, GridCell, GroupLine, TwoLines } from "./cells";
import { groupId, type Line, menuContext } from "./lines";

const HEIGHTS: Record<Line["kind"], number> = { group: 22, row: 36, more: 22 };
const HEADER_HEIGHT = 24;
/** A pointer that only passes over a row has no receipt read. */
const HOVER_MS = 200;

const elementId = ({ id }: Line): string => encodeURIComponent(id);

function activate(line: Line): void {
  if (line.kind === "group") setCollapsed(line.id, line.isOpen);
  else if (line.kind === "more") post({ kind: "more", group: line.group.name });
  else post({ kind: "select", row: line.id });
}

/** The editor opens the menu of the element that the event comes from, at the event's place. */
function openMenu(line: Line): void {
  const element = document.getElementById(elementId(line));
  if (!element) return;
  const { left, bottom } = element.getBoundingClientRect();
  const place = { clientX: left + HEIGHTS.row, clientY: bottom };
  element.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true, ...place }));
}

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  page: ListPage;
  lines: Line[];
  isTable: boolean;
  isFiltered: boolean;
}

/** Draws the lines in sight. The focus stays on the tree, so it outlasts a row that moves or scrolls away. */
export function Tree({ ref, page, lines, isTable, isFiltered }: Props): ReactNode {
  const [cursor, setCursor] = useState({ id: "", index: 0 });
  const [hovered, setHovered] = useState<string | null>(null);
  const found = lines.findIndex(({ id }) => id === cursor.id);
  // A line that has gone leaves the cursor at its place. A search puts the cursor on the first match.
  const active = found >= 0 ? found : Math.min(isFiltered ? 1 : cursor.index, lines.length - 1);
  const activeLine = lines[active];
  const header = isTable ? HEADER_HEIGHT : 0;
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => ref.current,
    getItemKey: useCallback((index: number) => lines[index]?.id ?? index, [lines]),
    estimateSize: (index) => HEIGHTS[lines[index]?.kind ?? "row"],
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
      [active],
    ),
    overscan: 10,
    scrollMargin: header,
    scrollPaddingStart: header,
  });
  const isOnePlace = new Set(page.groups.flatMap(({ rows }) => rows.map(({ place }) => place))).size === 1;

  useEffect(() => {
    if (hovered === null) return;
    const timer = setTimeout(() => post({ kind: "hover", row: hovered }), HOVER_MS);
    return () => clearTimeout(timer);
  }, [hovered]);

  function moveTo(wanted: number): void {
    const index = Math.max(0, Math.min(wanted, lines.length - 1));
    setCursor({ id: lines[index]?.id ?? "", index });
    virtualizer.scrollToIndex(index);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const line = activeLine;
    if (!line || event.ctrlKey || event.metaKey || event.altKey) return;
    const rowsInSight = Math.max(1, Math.floor(event.currentTarget.clientHeight / HEIGHTS.row) - 1);
    const keys: Record<string, () => unknown> = {
      ArrowDown: () => moveTo(active + 1),
      ArrowUp: () => moveTo(active - 1),
      PageDown: () => moveTo(active + rowsInSight),
      PageUp: () => moveTo(active - rowsInSight),
      Home: () => moveTo(0),
      End: () => moveTo(lines.length - 1),
      ArrowLeft: () =>
        line.kind === "group"
          ? setCollapsed(line.id, true)
          : moveTo(lines.findIndex(({ id }) => id === groupId(line.group))),
      ArrowRight: () => line.kind === "group" && (line.isOpen ? moveTo(active + 1) : activate(line)),
      Enter: () => activate(line),
      " ": () => activate(line),
      ContextMenu: () => openMenu(line),
    };
    const act = keys[event.shiftKey && event.key === "F10" ? "ContextMenu" : event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  const hoverOf = ({ id, hover }: ListRow): string =>
    page.receipt?.row === id ? `${hover}\n${page.receipt.line}` : hover;

  function contentOf(line: Line): ReactNode {
    if (line.kind !== "row") {
      const content = <GroupLine line={line} />;
      return isTable ? <GridCell>{content}</GridCell> : content;
    }
    const { row, group } = line;
    if (isTable) return <Cells row={row} />;
    return <TwoLines row={row} place={(isOnePlace && row.branch) || row.place} showsPlan={group.name === "working"} />;
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the linter cannot read a role that is chosen at run time
    // biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles support these attributes
    <div
      ref={ref}
      className="list-tree"
      role={isTable ? "treegrid" : "tree"}
      tabIndex={0}
      hidden={lines.length === 0}
      aria-label="Sessions"
      aria-activedescendant={activeLine && elementId(activeLine)}
      data-vscode-context='{"preventDefaultContextMenuItems":true}'
      onKeyDown={onKeyDown}
    >
      {isTable && (
        // biome-ignore lint/a11y/useFocusableInteractive: the focus stays on the tree
        // biome-ignore lint/a11y/useSemanticElements: the tree is no table element, so it cannot hold a tr
        <div role="row" className="list-header" style={{ height: header }}>
          {COLUMNS.map((column) => (
            <GridCell key={column} column={column} isHeader>
              {column}
            </GridCell>
          ))}
        </div>
      )}
      <div className="list-lines" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start, size }) => {
          const line = lines[index];
          if (!line) return null;
          const row = line.kind === "row" ? line.row : null;
          const point = (): void => setCursor({ id: line.id, index });
          return (
            // biome-ignore lint/a11y/noStaticElementInteractions: the linter cannot read a role that is chosen at run time
            // biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles support these attributes
            // biome-ignore lint/a11y/useKeyWithClickEvents: the tree handles the keys of every line
            <div
              key={line.id}
              id={elementId(line)}
              className="list-line"
              style={{ top: start - header, height: size }}
              role={isTable ? "row" : "treeitem"}
              title={row ? hoverOf(row) : undefined}
              aria-level={line.kind === "group" ? 1 : 2}
              aria-posinset={line.position}
              aria-setsize={line.siblings}
              aria-expanded={line.kind === "group" ? line.isOpen : undefined}
              aria-selected={line.id === page.shown}
              data-kind={line.kind}
              data-active={index === active}
              data-vscode-context={menuContext(line)}
              onPointerEnter={() => setHovered(row?.id ?? null)}
              onPointerLeave={() => setHovered(null)}
              onContextMenu={point}
              onClick={() => {
                point();
                activate(line);
              }}
            >
              {contentOf(line)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
