import { Sessions } from "../agents/claude/sessions";
import type { GateOptions } from "../core/plan/gate";
import { parsePlan } from "../core/plan/parse";
import type { Report } from "../core/problem";
import { type Replayed, replay } from "../core/progress/gateReplay";
import { historiesOf } from "../core/progress/history";
import { allEntries } from "../core/progress/plans";
import { titlesOf } from "../core/progress/revision";
import { openStore } from "../store/store";

/** Replays every plan that a config dir's transcripts or Waypoint's records know of. */
export function replayHistory(
  configDir: string,
  options: GateOptions,
  report: Report,
  build: string | null = null,
): Replayed[] {
  const all = new Sessions(configDir, build, Date.now).read({ folders: null, elsewhere: true, since: 0 }, true, report);
  const sessions = new Map(all.map((session) => [session.id, session]));
  const records = openStore(configDir).plans.read(report);
  return replay(
    historiesOf(allEntries({ sessions, records, choices: [] }), {
      titlesOf: (text) => titlesOf(parsePlan(text)),
      isSameRepository: (a, b) => a === b,
      keptText: () => undefined,
    }),
    options,
  );
}
