import { baseName } from "../../base/paths";
import { plural } from "../../base/text";
import type { Snapshot } from "../../queue/snapshot";
import type { Entry } from "./groups";
import type { ListRow } from "./listModel";
import { ageOf, factOf, rowOf } from "./rows";

export function listRow(entry: Exclude<Entry, { kind: "pull" }>, _snapshot: Snapshot, now: number): ListRow {
  const { id, label, icon, description } = rowOf(entry, now);
  const session = entry.kind === "session" ? entry.session : null;
  const lead = (entry.kind === "session" && factOf(entry)) || icon.meaning;
  const state = { lead, tone: entry.wait && icon.tone, detail: "", isCode: false };
  return {
    id,
    session: session?.id ?? null,
    icon,
    title: label,
    age: ageOf(entry.wait?.since ?? session?.activeAt ?? now, now),
    state,
    now: state,
    place: baseName(session?.cwd ?? ""),
    branch: session?.checkout.branch ?? null,
    segments: entry.plan?.steps.map(({ status, basis }) => ({ status, guessed: basis === "guessed" })) ?? [],
    changes: session?.changedFiles ? plural(session.changedFiles, "file") : null,
    checks: null,
    pull: null,
    comments: null,
    hover: `${label}\n${description}`,
    context: session
      ? `session ${session.state === "ended" ? "ended" : "live"} ${session.unread ? "unread" : "read"}`
      : "wait",
  };
}
