import { isStillReading, type Snapshot } from "../core/queue/snapshot";
import type { Tracker } from "../tracker/tracker";
import { print, warn } from "./output";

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
export async function watch(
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
