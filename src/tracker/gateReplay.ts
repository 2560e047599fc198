import type { GateOptions } from "../core/plan/gate";
import { parsePlan } from "../core/plan/parse";
import { livesOf } from "../core/progress/lives";
import { allDeeds } from "../core/progress/plans";
import { type Replayed, replay } from "../core/progress/replay";
import { gistOf } from "../core/progress/revision";
import { Sessions } from "../sources/claude/sessions";
import type { Report } from "../sources/failure";
import { openStore } from "../sources/store/store";

/** Replays every plan that a config dir's transcripts or Waypoint's records know of. */
export function replayHistory(
  configDir: string,
  options: GateOptions,
  report: Report,
  build: string | null = null,
): Replayed[] {
  const all = new Sessions(configDir, build).read({ folders: null, elsewhere: true, since: 0 }, true, report);
  const sessions = new Map(all.map((session) => [session.id, session]));
  const records = openStore(configDir).plans.read(report);
  return replay(
    livesOf(allDeeds({ sessions, records, choices: [] }), (text) => gistOf(parsePlan(text))),
    options,
  );
}
