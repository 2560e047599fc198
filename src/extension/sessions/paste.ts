import * as vscode from "vscode";
import { bracketed, pasteObstacle, promptText, type SlashCommand } from "../../agents/claude/prompt";
import type { Tracker } from "../../tracker/tracker";
import { offer } from "../commands";
import type { Terminals } from "./terminals";

/** Puts text into a session's prompt for the user to send, or says why not. */
export type PasteInto = (session: string, text: string | SlashCommand) => Promise<void>;

export const createPasteInto =
  (tracker: Tracker, terminals: Terminals): PasteInto =>
  async (session, text) => {
    const line = typeof text === "string" ? promptText(text) : text.line;
    // The snapshot may be a moment behind a dialog that has just opened.
    const obstacle = pasteObstacle(await tracker.scanService.registrationOf(session));
    const terminal = terminals.terminalOf(session);
    if (obstacle === null && terminal) {
      terminal.sendText(bracketed(line), false);
      terminal.show();
      return;
    }
    offer(`Nothing was pasted: ${obstacle ?? "that session runs outside this window's terminals"}.`, {
      "Copy Text": () => vscode.env.clipboard.writeText(line),
    });
  };
