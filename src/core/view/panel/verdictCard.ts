import { oneLine, plural } from "../../base/text";
import type { Snapshot } from "../../queue/snapshot";
import type { Receipt } from "../../receipt/receipt";
import { verdictOf } from "../../receipt/verdict";
import type { Focus } from "../focus";
import { verdictIcon } from "../icons";
import type { Action, VerdictCard } from "../viewModel";

/** Null while a session is at the work, since the rest of its turn may change the verdict. */
export function verdictCard(whole: Receipt | null, snapshot: Snapshot, { plan, session }: Focus): VerdictCard | null {
  const atWork = snapshot.sessions.filter((one) => one.id === session?.id || one.plan === plan?.id);
  if (whole === null || atWork.some(({ hasTurnEnded }) => !hasTurnEnded)) return null;
  const verdict = verdictOf(whole.verdictFacts, snapshot.dismissedKeys);
  if (verdict === null) return null;
  const action: Action =
    verdict.name === "failing"
      ? { label: "Show output", intent: { kind: "openOutput", ...verdict.run } }
      : {
          label: `Review ${plural(whole.files.length, "file")}`,
          intent: { kind: "openDiff", query: whole.query, path: null },
        };
  return { icon: verdictIcon(verdict), title: verdict.title, reason: oneLine(verdict.reason), action };
}
