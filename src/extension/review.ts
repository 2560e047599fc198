import type * as vscode from "vscode";
import type { TrackedPlan } from "../core/progress/tracked";
import { reviewCommand } from "../core/view/review";
import { installationIn } from "../sources/companion";
import { registerCommands } from "./commands";
import { INSTALL_BUTTON } from "./companion";
import { offer, tell } from "./messages";
import type { PasteInto } from "./paste";
import { onShownPlan } from "./planFiles";
import { configDir } from "./settings";
import type { Spotlight } from "./spotlight";

export function registerReview(spotlight: Spotlight, pasteInto: PasteInto): vscode.Disposable {
  const review = (plan: TrackedPlan): unknown => {
    const { session } = spotlight.focus;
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
  return registerCommands({ reviewAgainstPlan: onShownPlan(spotlight, review) });
}
