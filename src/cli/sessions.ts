import { parseArgs } from "node:util";
import { masked } from "../core/base/secrets";
import { clip } from "../core/base/text";
import type { Snapshot } from "../core/queue/snapshot";
import { type Group, sessionGroups } from "../core/view/sessions/groups";
import { sessionsJson } from "../core/view/sessions/json";
import type { ListRow } from "../core/view/sessions/listModel";
import { listRow } from "../core/view/sessions/listRow";
import { stateText } from "../core/view/sessions/stateWords";
import { row } from "./columns";
import type { Command } from "./command";
import { paint, print, printJson, terminalColumns, warn } from "./command";
import { sign, widthFor } from "./drawPanel";
import { readOnce, TRACKING_OPTIONS, TRACKING_USAGE, trackerFor } from "./tracking";

const OPTIONS = { json: { type: "boolean" }, ...TRACKING_OPTIONS } as const;
/** Enough of a session's id for `waypoint receipt`. */
export const ID_LENGTH = 8;

function drawRow({ icon, session, title, state, age }: ListRow, width: number): string {
  const id = session?.slice(0, ID_LENGTH) ?? "";
  const since = ` · ${age}`;
  const words = clip(stateText(state), Math.floor(width / 2) - since.length);
  return row([sign(icon), [id, "muted"], [title]], [[`${words}${since}`, "muted"]], width);
}

function drawGroup({ title, entries }: Group, snapshot: Snapshot, width: number, now: number): string {
  const rows = entries.map((entry) => drawRow(listRow(entry, snapshot, now), width));
  return [paint("strong", `${title} (${entries.length})`), ...rows].join("\n");
}

export const drawSessions = (snapshot: Snapshot): string =>
  sessionGroups(snapshot)
    .map((group) => drawGroup(group, snapshot, widthFor(terminalColumns()), Date.now()))
    .join("\n\n");

export const sessionsCommand: Command = {
  usage: `sessions [--json] ${TRACKING_USAGE}`,
  summary: "List the sessions in the groups of the Sessions view",
  async run(args) {
    const { values: flags } = parseArgs({ args, options: OPTIONS });
    const tracker = trackerFor(flags, "once", { readsDays: 1 });
    const snapshot = masked(await readOnce(tracker, () => tracker.catchUp()).finally(() => tracker.dispose()));
    if (flags.json) printJson(sessionsJson(snapshot));
    else {
      print(drawSessions(snapshot) || `No sessions.${flags.all ? "" : " --all covers every folder and age."}`);
      for (const { message } of snapshot.problems) warn(message);
    }
    return 0;
  },
};
