// What stands in a line of the list: two lines of text in the side bar, or the overview's cells.

import type { ReactNode } from "react";
import type { ListCommand } from "../../src/core/view/listPage";
import type { Cell, ListRow, Segment, StateWords } from "../../src/core/view/sessions/listModel";
import { doneText, tallyOf } from "../../src/core/view/tally";
import { Glyph, Ornament } from "../controls";
import { post } from "../host";
import type { Line } from "./lines";

export const COLUMNS = ["Session", "Now", "Plan", "Changes", "Checks", "Pull request", "Age"];
/** Past this many steps, the gaps would take more of the bar than the steps. */
const MOST_SPACED_SEGMENTS = 10;

const TOOLS = {
  pull: ["link-external", "Open Pull Request", "waypoint.sessions.openPull"],
  session: ["diff-multiple", "Review Session's Changes", "waypoint.sessions.reviewChanges"],
  live: ["terminal", "Go to Session", "waypoint.sessions.goToTerminal"],
  ended: ["debug-continue", "Resume Session", "waypoint.sessions.resume"],
  unreadGroup: ["check-all", "Mark All as Read", "waypoint.sessions.markAllRead"],
} satisfies Record<string, [icon: string, label: string, command: ListCommand]>;

/** A shortcut for the pointer. Keys and screen readers have the context menu. */
function Tool({ name, row }: { name: keyof typeof TOOLS; row?: string }): ReactNode {
  const [icon, label, command] = TOOLS[name];
  return (
    <button
      type="button"
      className="tool"
      tabIndex={-1}
      title={label}
      onMouseDown={(event) => event.preventDefault()}
      onClick={(event) => {
        event.stopPropagation();
        post({ kind: "run", command, row });
      }}
    >
      <Ornament name={icon} />
    </button>
  );
}

function RowTools({ row: { id, context, pulls } }: { row: ListRow }): ReactNode {
  const names = (["session", "live", "ended"] as const).filter((name) => context.split(" ").includes(name));
  return (
    <span className="list-tools" aria-hidden>
      {pulls.length > 0 && <Tool name="pull" row={id} />}
      {names.map((name) => (
        <Tool key={name} name={name} row={id} />
      ))}
    </span>
  );
}

function State({ words: { lead, short = lead, tone, joiner, detail, isCode } }: { words: StateWords }): ReactNode {
  return (
    <>
      <span className="list-lead toned" data-tone={tone ?? undefined}>
        {short}
        <span className="list-long">{lead.slice(short.length)}</span>
      </span>{" "}
      {detail && (
        <span className="list-detail">
          {joiner && `${joiner} `}
          {isCode ? <code>{detail}</code> : detail}
        </span>
      )}
    </>
  );
}

function PlanBar({ segments }: { segments: Segment[] }): ReactNode {
  if (segments.length === 0) return null;
  return (
    <span
      className="bar"
      data-dense={segments.length > MOST_SPACED_SEGMENTS}
      role="img"
      aria-label={doneText(tallyOf(segments))}
    >
      {segments.map(({ status, guessed }, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a segment is its place in the bar
        <span key={position} className="segment" data-status={status} data-guessed={guessed} />
      ))}
    </span>
  );
}

function Fact({ cell }: { cell: Cell | null }): ReactNode {
  return (
    cell && (
      <span className="list-fact toned" data-tone={cell.tone} title={cell.text}>
        {cell.icon && <Ornament name={cell.icon} />}
        {cell.short && (
          <span className="list-short" aria-hidden>
            {cell.short}
          </span>
        )}
        <span>{cell.text}</span>
      </span>
    )
  );
}

/** `place` is the repository, or the branch where that tells rows apart. */
export function TwoLines({ row, place, showsPlan }: { row: ListRow; place: string; showsPlan: boolean }): ReactNode {
  // Both lines have these, and the list's width decides which line shows them.
  const marks = (row.otherPull || row.comments) && (
    <span className="list-marks">
      <Fact cell={row.otherPull} /> <Fact cell={row.comments} />
    </span>
  );
  return (
    <>
      <div className="list-text">
        <div className="list-first">
          <span className="list-title">{row.title}</span> {marks} <span className="list-age">{row.age}</span>
          <RowTools row={row} />
        </div>
        <div className="list-second">
          {showsPlan && <PlanBar segments={row.segments} />}
          <State words={row.state} /> {marks} <span className="list-place">{place}</span>
        </div>
      </div>
      <Glyph icon={row.icon} />
    </>
  );
}

/** A row has two lines, so a third pull request is only counted. */
function PullLines({ pulls: [first, second, ...others] }: { pulls: Cell[] }): ReactNode {
  return (
    <div className="list-text">
      <Fact cell={first ?? null} />
      {second && (
        <div className="list-second">
          <Fact cell={second} /> {others.length > 0 && <span className="list-lead">{`+${others.length}`}</span>}
        </div>
      )}
    </div>
  );
}

export function Cells({ row }: { row: ListRow }): ReactNode {
  const cells = [
    <>
      <div className="list-text">
        <div className="list-title">{row.title}</div>
        <div className="list-second">
          <span className="list-place">{[row.place, row.branch].filter(Boolean).join(" · ")}</span>
          <Fact cell={row.comments} />
        </div>
      </div>
      <Glyph icon={row.icon} />
      <RowTools row={row} />
    </>,
    <State key="now" words={row.now} />,
    <PlanBar key="plan" segments={row.segments} />,
    row.changes,
    <Fact key="checks" cell={row.checks} />,
    <PullLines key="pulls" pulls={row.pulls} />,
    row.age,
  ];
  return COLUMNS.map((column, at) => (
    <GridCell key={column} column={column}>
      {cells[at]}
    </GridCell>
  ));
}

interface GridCellProps {
  column?: string;
  isHeader?: boolean;
  children: ReactNode;
}

export function GridCell({ column, isHeader, children }: GridCellProps): ReactNode {
  return (
    <div role={isHeader ? "columnheader" : "gridcell"} data-column={column}>
      {children}
    </div>
  );
}

/** A group's heading, or the line that stands for its folded rows. */
export function GroupLine({ line }: { line: Exclude<Line, { kind: "row" }> }): ReactNode {
  const { name, title, count, more } = line.group;
  if (line.kind === "more")
    return (
      <>
        <Ornament name="ellipsis" />
        <span className="list-title">{`${more} more`}</span>
      </>
    );
  return (
    <>
      <Ornament name={line.isOpen ? "chevron-down" : "chevron-right"} />
      <span className="list-title">{title}</span> <span className="list-count">{count}</span>
      <span className="list-tools" aria-hidden>
        {name === "unread" && <Tool name="unreadGroup" />}
      </span>
    </>
  );
}
