import type { ReactNode } from "react";
import type { Intent } from "../src/core/view/intent";
import type { Action, Icon, LineCounts, Phrase, Tick, Tool } from "../src/core/view/viewModel";
import { perform } from "./fields";
import { post } from "./host";

export function Glyph({ icon }: { icon: Icon }): ReactNode {
  const className = `codicon codicon-${icon.name}`;
  return <span className={className} data-tone={icon.tone} role="img" aria-label={icon.meaning} title={icon.meaning} />;
}

/** An icon that says nothing that the words beside it do not. */
export function Ornament({ name }: { name: string }): ReactNode {
  return <span className={`codicon codicon-${name}`} aria-hidden />;
}

/** Links are buttons too: the page holds no address to follow, and the host decides what opens. */
export function Link({ action }: { action: Action }): ReactNode {
  return (
    <button type="button" className="link" title={action.hint} onClick={() => perform(action)}>
      {action.label}
    </button>
  );
}

export function Links({ actions }: { actions: Action[] }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and a link has no state
  return actions.map((action, position) => <Link key={position} action={action} />);
}

export function Words({ phrase }: { phrase: Phrase }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: a part has no identity but its place
  return phrase.map((part, position) => (typeof part === "string" ? part : <Link key={position} action={part} />));
}

export function Buttons({ actions }: { actions: Action[] }): ReactNode {
  if (actions.length === 0) return null;
  return (
    <div className="buttons">
      {actions.map((action) => (
        <button key={action.label} type="button" title={action.hint} onClick={() => perform(action)}>
          {action.label}
        </button>
      ))}
    </div>
  );
}

interface LabelProps {
  /** The text in full, for when the row cuts it short. */
  hint: string;
  intent: Intent | null;
  children?: ReactNode;
}

/** The main text of a row. With an intent, a click anywhere on the row sends it. */
export function Label({ hint, intent, children = hint }: LabelProps): ReactNode {
  return intent ? (
    <button type="button" className="label" title={hint} onClick={() => post(intent)}>
      {children}
    </button>
  ) : (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus shows a label that is cut short in full
    <span className="label" title={hint} tabIndex={0}>
      {children}
    </span>
  );
}

interface UnfoldProps {
  /** What a click brings back, such as `pull requests`. */
  what: string;
  hidden: number;
  unfold: () => void;
}

/** The `+2` at the end of a line that stands for more. */
export function Unfold({ what, hidden, unfold }: UnfoldProps): ReactNode {
  const count = hidden > 0 ? `+${hidden}` : "";
  const name = `${count} Show ${what}`.trim();
  return (
    <button type="button" className="aside unfold" aria-label={name} title={`Show ${what}`} onClick={unfold}>
      {count || <Ornament name="unfold" />}
    </button>
  );
}

/** `subject` tells a screen reader which row a button belongs to. */
export function Tools({ tools, subject }: { tools: Tool[]; subject: string }): ReactNode {
  return tools.map(({ icon, label, intent }) => (
    <button
      key={icon}
      type="button"
      className="tool on-hover"
      aria-label={`${label} ${subject}`}
      title={label}
      onClick={() => post(intent)}
    >
      <Ornament name={icon} />
    </button>
  ));
}

/** The row that stands for those left out of a list. */
export function More({ text, hint, onClick }: { text: string; hint: string; onClick: (() => void) | null }): ReactNode {
  return (
    <li className="row muted">
      <Ornament name="ellipsis" />
      {onClick ? (
        <button type="button" className="label" title={hint} onClick={onClick}>
          {text}
        </button>
      ) : (
        text
      )}
    </li>
  );
}

export function Lines({ lines: { added, removed } }: { lines: LineCounts }): ReactNode {
  return (
    <span className="aside lines">
      <span className="toned" data-tone="good">{`+${added}`}</span>{" "}
      <span className="toned" data-tone="bad">{`−${removed}`}</span>
    </span>
  );
}

interface TickBoxProps {
  tick: Tick;
  meaning: "Reviewed" | "Checked";
  /** Tells a screen reader which row it belongs to. */
  subject: string;
}

export function TickBox({ tick: { checked, toggle }, meaning, subject }: TickBoxProps): ReactNode {
  return (
    <input
      type="checkbox"
      className="tick codicon codicon-check"
      aria-label={`${meaning} ${subject}`}
      title={checked ? meaning : `Mark as ${meaning.toLowerCase()}`}
      checked={checked}
      onChange={() => post(toggle)}
    />
  );
}
