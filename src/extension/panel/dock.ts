import * as vscode from "vscode";
import { offer, registerCommands, tell } from "../commands";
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
export function registerDock(selection: Selection, state: vscode.Memento): vscode.Disposable {
  const dock = async (): Promise<void> => {
    await state.update(OFFERED, true);
    await dockBesideTerminal();
  };
  const offerOnce = (): void => {
    if (state.get(OFFERED) || !selection.focus.session?.registration) return;
    void state.update(OFFERED, true);
    offer("Waypoint is following Claude Code. Put its panel beside the terminal?", { "Dock Beside Terminal": dock });
  };
  return vscode.Disposable.from(registerCommands({ dockBesideTerminal: dock }), selection.onDidChange(offerOnce));
}
