import { parseArgs } from "node:util";
import { masked } from "../core/base/secrets";
import { type Entry, type Group, sessionGroups } from "../core/view/sessions/groups";
import { sessionsJson } from "../core/view/sessions/json";
import { rowOf } from "../core/view/sessions/rows";
import { row } from "./columns";
import type { Command } from "./command";
import { paint, print, printJson, terminalColumns, warn } from "./command";
import { sign, widthFor } from "./drawPanel";
import { readOnce, TRACKING_OPTIONS, TRACKING_USAGE, trackerFor } from "./tracking";

const OPTIONS = { json: { type: "boolean" }, ...TRACKING_OPTIONS } as const;
/** Enough of a session's id for `waypoint receipt`. */
const ID_LENGTH = 8;

function drawEntry(entry: Entry, width: number, now: number): string {
  const { icon, label, description } = rowOf(entry, now);
  const id = entry.kind === "session" ? entry.session.id.slice(0, ID_LENGTH) : "";
  return row([sign(icon), [id, "muted"], [label]], [[description, "muted"]], width);
}

const drawGroup = ({ title, entries }: Group, width: number, now: number): string =>
  [paint("strong", `${title} (${entries.length})`), ...entries.map((entry) => drawEntry(entry, width, now))].join("\n");

export const sessionsCommand: Command = {
  usage: `sessions [--json] ${TRACKING_USAGE}`,
  summary: "List the sessions in the groups of the Sessions view",
  async run(args) {
    const { values: flags } = parseArgs({ args, options: OPTIONS });
    const tracker = trackerFor(flags, "once", { readsDays: 1 });
    const snapshot = masked(await readOnce(tracker, () => tracker.catchUp()).finally(() => tracker.dispose()));
    if (flags.json) printJson(sessionsJson(snapshot));
    else {
      const groups = sessionGroups(snapshot).map((group) => drawGroup(group, widthFor(terminalColumns()), Date.now()));
      print(groups.join("\n\n") || `No sessions.${flags.all ? "" : " --all covers every folder and age."}`);
      for (const { message } of snapshot.problems) warn(message);
    }
    return 0;
  },
};
