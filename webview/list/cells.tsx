// What stands in a line of the list: two lines of text in the side bar, or the overview's cells.

import type { ReactNode } from "react";
import type { ListCommand } from "../../src/core/view/listPage";
import type { Cell, ListRow, Segment, StateWords } from "../../src/core/view/sessions/listModel";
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

function RowTools({ row: { id, context, pull } }: { row: ListRow }): ReactNode {
  const names = (["session", "live", "ended"] as const).filter((name) => context.split(" ").includes(name));
  return (
    <span className="list-tools" aria-hidden>
      {pull && <Tool name="pull" row={id} />}
      {names.map((name) => (
        <Tool key={name} name={name} row={id} />
      ))}
    </span>
  );
}

function State({ words: { lead, tone, joiner, detail, isCode } }: { words: StateWords }): ReactNode {
  return (
    <>
      <span className="list-lead toned" data-tone={tone ?? undefined}>
        {lead}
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
  const done = segments.filter(({ status }) => status === "done").length;
  return (
    <span
      className="bar"
      data-dense={segments.length > MOST_SPACED_SEGMENTS}
      role="img"
      aria-label={`${done} of ${segments.length} done`}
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
        <span>{cell.text}</span>
      </span>
    )
  );
}

const commentsOf = ({ comments }: ListRow): Cell | null =>
  comments === null ? null : { text: comments, tone: "attention", icon: "comment" };

/** `place` is the repository, or the branch where that tells rows apart. */
export function TwoLines({ row, place, showsPlan }: { row: ListRow; place: string; showsPlan: boolean }): ReactNode {
  const { state, pull } = row;
  const isUnsaid = (text: string): boolean => !`${state.lead} ${state.detail}`.includes(text);
  return (
    <>
      <div className="list-text">
        <div className="list-first">
          <span className="list-title">{row.title}</span> <span className="list-age">{row.age}</span>
          <RowTools row={row} />
        </div>
        <div className="list-second">
          {showsPlan && <PlanBar segments={row.segments} />}
          <State words={state} />{" "}
          <span className="list-rest">
            {pull && isUnsaid(pull.text) && <Fact cell={{ ...pull, icon: "git-pull-request" }} />}
            {row.comments && isUnsaid(row.comments) && <Fact cell={commentsOf(row)} />}
            <span className="list-place">{place}</span>
          </span>
        </div>
      </div>
      <Glyph icon={row.icon} />
    </>
  );
}

export function Cells({ row }: { row: ListRow }): ReactNode {
  const cells = [
    <>
      <div className="list-text">
        <div className="list-title">{row.title}</div>
        <div className="list-second">
          <span className="list-place">{[row.place, row.branch].filter(Boolean).join(" · ")}</span>
          <Fact cell={commentsOf(row)} />
        </div>
      </div>
      <Glyph icon={row.icon} />
      <RowTools row={row} />
    </>,
    <State key="now" words={row.now} />,
    <PlanBar key="plan" segments={row.segments} />,
    row.changes,
    <Fact key="checks" cell={row.checks} />,
    <Fact key="pull" cell={row.pull} />,
    row.age,
  ];
  return COLUMNS.map((column, at) => (
    <GridCell key={column} column={column}>
      {cells[at]}
    </GridCell>
  ));
}

export function GridCell({ column, children }: { column?: string; children: ReactNode }): ReactNode {
  return (
    <div role="gridcell" data-column={column}>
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
