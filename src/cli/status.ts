import { homedir } from "node:os";
import { parseArgs } from "node:util";
import { masked } from "../core/base/secrets";
import { isStillReading, type Snapshot } from "../core/queue/snapshot";
import { type Focus, focusOf } from "../core/view/focus";
import { statusMarkdown } from "../core/view/markdown";
import { panelView } from "../core/view/panel/panelView";
import { statusOf } from "../core/view/status";
import type { Tracker } from "../tracker/tracker";
import { type Command, jsonOf, print, terminalColumns, UsageError, warn } from "./command";
import { drawPanel } from "./drawPanel";
import { readOnce, TRACKING_OPTIONS, TRACKING_USAGE, trackerFor } from "./tracking";

/** The terminal's second screen, without a cursor. */
const ENTER = "\x1b[?1049h\x1b[?25l";
const LEAVE = "\x1b[?25h\x1b[?1049l";
const HOME = "\x1b[H";
const CLEAR_LINE = "\x1b[2K";
const CLEAR_BELOW = "\x1b[J";
/** Ages move on without a new snapshot. */
const TICK_MS = 1000;

/** Writes over the last frame, since clearing the screen first would flicker. */
function frameOf(text: string, rows: number): string {
  const all = text.split("\n");
  const lines = all.length < rows ? all : [...all.slice(0, Math.max(0, rows - 2)), "…"];
  return `${HOME}${lines.map((line) => `${CLEAR_LINE}${line}\n`).join("")}${CLEAR_BELOW}`;
}

/** Shows each change until it is interrupted: as a pane that is drawn again, or else one output after another. */
async function watch(
  tracker: Tracker,
  start: () => Promise<void>,
  render: (snapshot: Snapshot) => string,
  asPane: boolean,
): Promise<number> {
  const { stdout } = process;
  let shown = "";
  function show(): void {
    const { snapshot } = tracker;
    if (!asPane && snapshot.search === null) for (const { message } of snapshot.problems) warn(message);
    // A script must not take part of the history for all of it.
    if (!asPane && isStillReading(snapshot)) return;
    const text = asPane ? frameOf(render(snapshot), stdout.rows || 24) : render(snapshot);
    if (text === shown) return;
    shown = text;
    if (asPane) stdout.write(text);
    else print(text);
  }

  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  tracker.subscribe(show);
  if (asPane) {
    process.once("exit", () => stdout.write(LEAVE));
    stdout.on("resize", show).write(ENTER);
    setInterval(show, TICK_MS).unref();
  }
  await Promise.race([stopped, start().then(() => stopped)]);
  return 0;
}

const OPTIONS = {
  json: { type: "boolean" },
  markdown: { type: "boolean" },
  watch: { type: "boolean" },
  refresh: { type: "boolean" },
  ...TRACKING_OPTIONS,
} as const;

const focusIn = (snapshot: Snapshot): Focus => focusOf(snapshot, { pinned: null, inTerminal: null });

function rendererFor(flags: { json?: boolean; markdown?: boolean; watch?: boolean }): (snapshot: Snapshot) => string {
  if (flags.json) return (snapshot) => jsonOf(statusOf(snapshot, snapshot.reviewed), flags.watch ? 0 : 2);
  if (flags.markdown) return (snapshot) => statusMarkdown(snapshot, focusIn(snapshot), snapshot.reviewed);
  return (snapshot) => {
    const review = { reviewed: snapshot.reviewed, comments: [] };
    const time = Date.now();
    const view = panelView(snapshot, focusIn(snapshot), {
      layout: "auto",
      home: homedir(),
      time,
      review,
      everyWait: true,
    });
    return drawPanel(view, terminalColumns(), time);
  };
}

export const statusCommand: Command = {
  usage: `status [--json | --markdown] [--watch] [--refresh] ${TRACKING_USAGE}`,
  summary: "Show the plan, its pull requests and what waits on you",
  async run(args) {
    const { values: flags } = parseArgs({ args, options: OPTIONS });
    if (flags.json && flags.markdown) throw new UsageError("give either --json or --markdown, not both");
    if (flags.offline && flags.refresh) throw new UsageError("give either --offline or --refresh, not both");
    const draw = rendererFor(flags);
    const render = (snapshot: Snapshot): string => draw(masked(snapshot));
    const tracker = trackerFor(flags, flags.watch ? "watch" : "once", { skipsVerdicts: true });
    const start = (): Promise<void> => (flags.refresh ? tracker.refresh() : tracker.catchUp());
    try {
      if (flags.watch) return await watch(tracker, start, render, process.stdout.isTTY && !flags.json);
      print(render(await readOnce(tracker, start)));
      return 0;
    } finally {
      tracker.dispose();
    }
  },
};
