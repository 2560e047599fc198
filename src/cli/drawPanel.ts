import { oneLine } from "../core/base/text";
import { age, fromNow } from "../core/base/time";
import { isSettled } from "../core/plan/plan";
import { fraction } from "../core/view/tally";
import type { Headline, Icon, NowLine, PanelView, Phrase, PullRow, StepRow, WaitCard } from "../core/view/viewModel";
import { painted, row, type Span, wrap } from "./columns";

const NARROWEST = 48;
/** Any wider, and the eye loses its way between a row's two ends. */
const WIDEST = 100;

const STEP_STYLES: Record<StepRow["status"], { sign: string; fill: string }> = {
  done: { sign: "✓", fill: "█" },
  skipped: { sign: "-", fill: "█" },
  active: { sign: "▸", fill: "▒" },
  blocked: { sign: "!", fill: "▒" },
  pending: { sign: "○", fill: "░" },
};
const TONE_SIGNS: Record<Icon["tone"], string> = { good: "✓", bad: "✗", attention: "!", busy: "▸", muted: "○" };
const GUESSED_FILL = "▚";

export const widthFor = (columns: number): number => Math.min(Math.max(columns, NARROWEST), WIDEST);

export const sign = ({ tone }: Icon): Span => [TONE_SIGNS[tone], tone];
const plain = (phrase: Phrase): string => phrase.map((part) => (typeof part === "string" ? part : part.label)).join("");
const indent = (line: string): string => `  ${line}`;

/** Wrapped text after a sign, with its later lines hanging under the first. */
const hanging = (mark: Span, text: string, width: number): string[] =>
  wrap(text, width - 2).map((line, position) => (position === 0 ? `${painted([mark])} ${line}` : indent(line)));

/** The panel as lines of a terminal, with no final line break. */
export function drawPanel(view: PanelView, columns: number, now: number): string {
  const width = widthFor(columns);
  const blocks = [
    view.headline ? drawHeadline(view.headline, view.steps, width) : [],
    ...view.waits.map((wait) => drawWait(wait, width, now)),
    view.now ? [drawNow(view.now, width, now)] : [],
    view.steps.flatMap((step) => drawStep(step, width)),
    drawEmpty(view.empty, width),
    drawVerification(view.verification, width),
    drawFindings(view.findings, width),
    drawPulls(view.pulls, width, now),
    view.reading ? hanging(["…", "muted"], view.reading, width) : [],
    view.problems.flatMap((problem) => hanging(["!", "attention"], problem, width)),
    drawPlanFile(view.planFile, width, now),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function drawHeadline({ title, pinned, caption, progress }: Headline, steps: StepRow[], width: number): string[] {
  return [
    row([[title, "strong"]], [[pinned ? "pinned" : "", "muted"]], width),
    ...(progress ? [drawBar(steps, width)] : []),
    row([[caption, "muted"]], [[progress ? `${progress.percent}%` : "", "muted"]], width),
  ];
}

function drawBar(steps: StepRow[], width: number): string {
  const gap = steps.length * 4 <= width ? 1 : 0;
  const edge = (position: number): number => Math.round((position * (width + gap)) / steps.length);
  const segments = steps.map((step, position) => {
    const cells = edge(position + 1) - edge(position) - gap;
    const { fill } = STEP_STYLES[step.status];
    const share = step.current && step.tally?.done ? Math.floor((cells * step.tally.done) / step.tally.total) : 0;
    const rest = step.guessed ? GUESSED_FILL : fill;
    return painted([["█".repeat(share) + rest.repeat(cells - share), step.icon.tone]]);
  });
  return segments.join(" ".repeat(gap));
}

const asOf = (since: number, now: number): string => `as of ${age(now - since)} ago`;

function drawWait(wait: WaitCard, width: number, now: number): string[] {
  const inner = width - 2;
  const edge = painted([wait.certainty === "guessed" ? ["┆", "muted"] : ["┃", "attention"]]);
  return [
    row([[wait.heading, "strong"]], [[age(now - wait.since), "muted"]], inner),
    ...(wait.source ? [row([[wait.source, "muted"]], [], inner)] : []),
    ...wrap(plain(wait.text), inner),
    ...(wait.stale ? [row([[`${asOf(wait.stale.since, now)} · ${wait.stale.cause}`, "muted"]], [], inner)] : []),
    ...hanging(["$", "muted"], wait.code ?? "", inner),
    ...wait.lines.flatMap(({ icon, text, tag }) =>
      hanging(["•", icon.tone], tag ? `${plain(text)} (${tag})` : plain(text), inner),
    ),
  ].map((line) => `${edge} ${line}`);
}

function drawNow({ icon, text, subagents, since, tokens }: NowLine, width: number, now: number): string {
  const facts = [subagents, since !== null && age(now - since), tokens].filter(Boolean).join(" · ");
  return row([sign(icon), [text]], [[facts, "muted"]], width);
}

function drawStep(step: StepRow, width: number): string[] {
  const mark: Span = [STEP_STYLES[step.status].sign, step.icon.tone];
  const finished = isSettled(step);
  const title: Span = [step.title, step.current ? "strong" : finished ? "muted" : undefined];
  const notes = [
    step.guessed ? "guessed" : "",
    step.files ?? "",
    ...step.pulls.map((pull) => pull.label),
    step.tally ? fraction(step.tally) : "",
  ];
  const items = step.items.map(({ text, checked }) =>
    row([checked ? ["✓", "good"] : ["·", "muted"], [text, checked ? "muted" : undefined]], [], width - 2),
  );
  return [
    row([mark, [step.label, "muted"], title], [[notes.filter(Boolean).join(" "), "muted"]], width),
    ...items.map(indent),
  ];
}

function drawVerification(verification: PanelView["verification"], width: number): string[] {
  if (verification === null) return [];
  return [
    row([["VERIFICATION", "strong"]], [[verification.progress, "muted"]], width),
    ...verification.rows.map(({ icon, text, note, tick }) =>
      row([sign(icon), [text]], [[tick?.checked === false ? "for you" : note, "muted"]], width),
    ),
  ];
}

function drawFindings(findings: PanelView["findings"], width: number): string[] {
  if (findings.length === 0) return [];
  return [
    row([["WORTH A LOOK", "strong"]], [[String(findings.length), "muted"]], width),
    ...findings.flatMap(({ icon, message, proof }) => [
      ...hanging(sign(icon), message, width),
      ...wrap(proof, width - 2).map((line) => indent(painted([[line, "muted"]]))),
    ]),
  ];
}

function drawPulls({ rows, caption, polledAt }: PanelView["pulls"], width: number, now: number): string[] {
  if (rows.length === 0) return [];
  const polled = polledAt === null ? "" : `· ${age(now - polledAt)} ago`;
  return [
    row([["PULL REQUESTS", "strong"]], [[`${caption} ${polled}`, "muted"]], width),
    ...rows.flatMap((pull) => drawPull(pull, width, now)),
  ];
}

function drawPull(pull: PullRow, width: number, now: number): string[] {
  const stale = pull.staleSince === null ? "" : asOf(pull.staleSince, now);
  const resumes = pull.resumesAt === null ? "" : `polling resumes ${fromNow(pull.resumesAt - now)}`;
  const detail = [stale, plain(pull.detail), resumes].filter(Boolean).join(" · ");
  return [
    row([sign(pull.icon), [pull.link.label], [pull.title]], [[pull.need, pull.icon.tone]], width),
    ...wrap(detail, width - 2).map((line) => indent(painted([[line, "muted"]]))),
  ];
}

function drawEmpty(empty: PanelView["empty"], width: number): string[] {
  if (!empty) return [];
  const places = empty.lookedIn.flatMap((place) => wrap(place, width - 2).map(indent));
  return [
    ...wrap(empty.reason, width),
    ...(places.length > 0 ? ["Looked in", ...places] : []),
    ...wrap(empty.advice, width),
  ];
}

/** The path is wrapped and never cut, since it is there to be opened. */
function drawPlanFile(file: PanelView["planFile"], width: number, now: number): string[] {
  if (!file) return [];
  const text = `${oneLine(file.path)} · changed ${age(now - file.changedAt)} ago`;
  return wrap(text, width).map((line) => painted([[line, "muted"]]));
}
