import type * as vscode from "vscode";
import { companionIn } from "../../agents/claude/companionInstall";
import { reviewCommand } from "../../agents/claude/prompt";
import type { TrackedPlan } from "../../core/progress/tracked";
import { offer, registerCommands, tell } from "../commands";
import type { Selection } from "../panel/selection";
import { onShownPlan } from "../plans/planFiles";
import type { PasteInto } from "../sessions/paste";
import { configDir } from "../settings";
import { INSTALL_BUTTON } from "./install";

const NOT_INSTALLED = "The review is a skill of the companion, which is not installed";
const RESTART =
  'This session started before the companion was installed. Restart it to get the review: /exit, then "claude --continue".';

export function registerReview(selection: Selection, pasteInto: PasteInto): vscode.Disposable {
  const review = (plan: TrackedPlan): unknown => {
    const { session } = selection.focus;
    if (!session?.registration) return tell("Start or resume a Claude Code session first: the review runs in it.");
    if (!plan.onDisk && !plan.sessions.includes(session.id))
      return tell("This plan has no file, so only a session that worked on it can review it.");
    const paste = (): unknown => pasteInto(session.id, reviewCommand(plan));
    const companion = companionIn(session.configDir, session.registration);
    if (companion === "loaded") return paste();
    // A session can also have it from a marketplace or `--plugin-dir`, which Waypoint does not see.
    const anyway = { "Paste Anyway": paste };
    if (companion === "needs-restart") return offer(RESTART, anyway);
    if (session.configDir !== configDir()) return offer(`${NOT_INSTALLED} in ${session.configDir}.`, anyway);
    return offer(`${NOT_INSTALLED}.`, { ...INSTALL_BUTTON, ...anyway });
  };
  return registerCommands({ reviewAgainstPlan: onShownPlan(selection, review) });
}
