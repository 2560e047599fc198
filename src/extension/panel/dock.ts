import * as vscode from "vscode";
import { registerCommands, tell } from "../commands";
import type { FirstOffers } from "../firstOffers";
import { PANEL_ID, showPanel } from "./panel";
import type { Selection } from "./selection";

const OFFERED = "dockOffered";

async function dockBesideTerminal(): Promise<void> {
  try {
    // A manifest cannot put a view in the Terminal tab. This command can, but it is internal and may go away.
    await vscode.commands.executeCommand("vscode.moveViews", { viewIds: [PANEL_ID], destinationId: "terminal" });
    await showPanel();
  } catch {
    tell("This editor cannot move the panel for you. Drag its title onto one side of the terminal.");
  }
}

/** The command, and the one offer of it: when Waypoint first has a live session to show. */
export function registerDock(selection: Selection, offers: FirstOffers): vscode.Disposable {
  const dock = async (): Promise<void> => {
    await offers.settle(OFFERED);
    await dockBesideTerminal();
  };
  const offerOnce = (): void => {
    if (!selection.focus.session?.registration) return;
    offers.show(OFFERED, "Waypoint is following Claude Code. Put its panel beside the terminal?", {
      "Dock Beside Terminal": dock,
    });
  };
  return vscode.Disposable.from(registerCommands({ dockBesideTerminal: dock }), selection.onDidChange(offerOnce));
}
