import * as vscode from "vscode";
import { pasteObstacle, pasteSequence, promptText } from "../core/view/paste";
import { commandSequence, type SlashCommand } from "../core/view/review";
import type { Tracker } from "../tracker/tracker";
import { offer } from "./commands";
import type { Terminals } from "./terminals";

/** Puts text into a session's prompt for the user to send, or says why not. Resolves to whether it did. */
export type PasteInto = (session: string, text: string | SlashCommand) => Promise<boolean>;

export const createPasteInto =
  (tracker: Tracker, terminals: Terminals): PasteInto =>
  async (session, text) => {
    const [line, sequence] =
      typeof text === "string" ? [promptText(text), pasteSequence(text)] : [text.line, commandSequence(text)];
    // The snapshot may be a moment behind a dialog that has just opened.
    const obstacle = pasteObstacle(await tracker.lookout.registrationOf(session));
    const terminal = terminals.terminalOf(session);
    if (obstacle === null && terminal) {
      terminal.sendText(sequence, false);
      terminal.show();
      return true;
    }
    offer(`Nothing was pasted: ${obstacle ?? "that session runs outside this window's terminals"}.`, {
      "Copy Text": () => vscode.env.clipboard.writeText(line),
    });
    return false;
  };
