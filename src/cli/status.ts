import { homedir } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { allowedHosts, parseHostFlag } from "../core/pulls/hosts";
import { USUAL_PACE } from "../core/pulls/schedule";
import { type Focus, focusOf } from "../core/view/focus";
import { statusMarkdown } from "../core/view/markdown";
import { panelView } from "../core/view/panelView";
import type { Snapshot } from "../core/view/snapshot";
import { statusOf } from "../core/view/status";
import { commandLineToken } from "../sources/forges/tokens";
import { LocalLookout } from "../tracker/survey/lookout";
import type { Scope } from "../tracker/survey/surveyor";
import { Tracker } from "../tracker/tracker";
import { type Command, UsageError } from "./command";
import { CONFIG_DIR_OPTION, configDirOf } from "./configDir";
import { drawPanel } from "./drawPanel";
import { print, printJson } from "./output";

const RECENT_DAYS = 14;

const OPTIONS = {
  json: { type: "boolean" },
  markdown: { type: "boolean" },
  workspace: { type: "string" },
  all: { type: "boolean" },
  ...CONFIG_DIR_OPTION,
  offline: { type: "boolean" },
  refresh: { type: "boolean" },
  host: { type: "string", multiple: true },
} as const;

const focusIn = (snapshot: Snapshot): Focus => focusOf(snapshot, { pinned: null, inTerminal: null });

function draw(snapshot: Snapshot): string {
  const view = panelView(snapshot, focusIn(snapshot), { layout: "auto", home: homedir() });
  return drawPanel(view, process.stdout.columns || Number(process.env.COLUMNS) || 80, Date.now());
}

export const statusCommand: Command = {
  usage:
    "status [--json | --markdown] [--workspace DIR | --all] [--config-dir DIR] [--offline | --refresh] [--host HOST=KIND[,API]]...",
  summary: "Show the plan, its pull requests and what waits on you",
  async run(args) {
    const { values: flags } = parseArgs({ args, options: OPTIONS });
    if (flags.all && flags.workspace !== undefined) throw new UsageError("give either --workspace or --all, not both");
    if (flags.json && flags.markdown) throw new UsageError("give either --json or --markdown, not both");
    if (flags.offline && flags.refresh) throw new UsageError("give either --offline or --refresh, not both");
    const hosts = allowedHosts(flags.host?.map(parseHostFlag) ?? []);
    if (hosts.problems.length > 0) throw new UsageError(hosts.problems.join("\n"));
    const scope: Scope = {
      configDir: configDirOf(flags),
      folders: flags.all ? null : [resolve(flags.workspace ?? ".")],
      elsewhere: false,
      recentDays: flags.all ? null : RECENT_DAYS,
      keepFinishedDays: 0,
      trusted: true,
    };
    const tracker = new Tracker({
      openLookout: (listener) => new LocalLookout({ scope, now: Date.now, watch: false }, listener),
      forges: flags.offline ? null : { hosts: () => hosts, token: commandLineToken, pace: () => USUAL_PACE },
      now: Date.now,
    });
    await (flags.refresh ? tracker.refresh() : tracker.catchUp());
    const { snapshot } = tracker;
    tracker.dispose();
    if (snapshot.search === null) throw new UsageError(snapshot.problems.join("\n"));
    if (flags.json) printJson(statusOf(snapshot));
    else print(flags.markdown ? statusMarkdown(snapshot, focusIn(snapshot)) : draw(snapshot));
    return 0;
  },
};
