import { homedir } from "node:os";
import { parseArgs } from "node:util";
import { masked } from "../core/base/secrets";
import type { Snapshot } from "../core/queue/snapshot";
import type { Reviewed } from "../core/receipt/review/reviewed";
import { type Focus, focusOf } from "../core/view/focus";
import { statusMarkdown } from "../core/view/markdown";
import { panelView } from "../core/view/panel/panelView";
import { statusOf } from "../core/view/status";
import { openStore } from "../store/store";
import { ignore } from "../system/errors";
import { type Command, UsageError } from "./command";
import { drawPanel } from "./drawPanel";
import { jsonOf, print, terminalColumns } from "./output";
import { readOnce, TRACKING_OPTIONS, TRACKING_USAGE, trackerFor } from "./tracking";
import { watch } from "./watch";

const OPTIONS = {
  json: { type: "boolean" },
  markdown: { type: "boolean" },
  watch: { type: "boolean" },
  refresh: { type: "boolean" },
  ...TRACKING_OPTIONS,
} as const;

const focusIn = (snapshot: Snapshot): Focus => focusOf(snapshot, { pinned: null, inTerminal: null });

/** The scan reports a damaged record. */
function ticksIn({ search }: Snapshot): Reviewed {
  const configDir = search?.configDirs[0]?.path;
  const ticks = configDir === undefined ? [] : openStore(configDir).reviewed.read(ignore);
  return new Map(ticks.map(({ key, changedAt }) => [key, changedAt]));
}

function rendererFor(flags: { json?: boolean; markdown?: boolean; watch?: boolean }): (snapshot: Snapshot) => string {
  if (flags.json) return (snapshot) => jsonOf(statusOf(snapshot, ticksIn(snapshot)), flags.watch ? 0 : 2);
  if (flags.markdown) return (snapshot) => statusMarkdown(snapshot, focusIn(snapshot), ticksIn(snapshot));
  return (snapshot) => {
    const review = { reviewed: ticksIn(snapshot), comments: [] };
    const view = panelView(snapshot, focusIn(snapshot), { layout: "auto", home: homedir(), review });
    return drawPanel(view, terminalColumns(), Date.now());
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
    const tracker = trackerFor(flags, flags.watch ? "watch" : "once");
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
