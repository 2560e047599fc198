import type * as vscode from "vscode";
import { installationIn } from "../../agents/claude/companionInstall";
import { reviewCommand } from "../../agents/claude/prompt";
import type { TrackedPlan } from "../../core/progress/tracked";
import { offer, registerCommands, tell } from "../commands";
import type { Selection } from "../panel/selection";
import { onShownPlan } from "../plans/planFiles";
import type { PasteInto } from "../sessions/paste";
import { configDir } from "../settings";
import { INSTALL_BUTTON } from "./install";

export function registerReview(selection: Selection, pasteInto: PasteInto): vscode.Disposable {
  const review = (plan: TrackedPlan): unknown => {
    const { session } = selection.focus;
    if (!session?.registration) return tell("Start or resume a Claude Code session first: the review runs in it.");
    if (!plan.onDisk && !plan.sessions.includes(session.id))
      return tell("This plan has no file, so only a session that worked on it can review it.");
    const paste = (): unknown => pasteInto(session.id, reviewCommand(plan));
    if (installationIn(configDir()).state === "installed") return paste();
    // A session can also have it from a marketplace or `--plugin-dir`, which Waypoint does not see.
    return offer("The review is a skill of the companion, which is not installed.", {
      ...INSTALL_BUTTON,
      "Paste Anyway": paste,
    });
  };
  return registerCommands({ reviewAgainstPlan: onShownPlan(selection, review) });
}
