import * as vscode from "vscode";
import { pasteObstacle, pasteOf, promptText, type SlashCommand } from "../../agents/claude/prompt";
import { processTable } from "../../system/processes";
import type { Tracker } from "../../tracker/tracker";
import { offer } from "../commands";
import type { Terminals } from "./terminals";

/** Puts text of any number of lines into a session's prompt for the user to send, or says why not and gives false. */
export type PasteInto = (session: string, text: string | SlashCommand) => Promise<boolean>;

export const createPasteInto =
  (tracker: Tracker, terminals: Terminals): PasteInto =>
  async (session, text) => {
    const refuse = (obstacle: string): false => {
      offer(`Nothing was pasted: ${obstacle}.`, {
        "Copy Text": () => vscode.env.clipboard.writeText(typeof text === "string" ? promptText(text) : text.line),
      });
      return false;
    };
    const terminal = terminals.terminalOf(session);
    const shell = await terminal?.processId;
    // The snapshot may be a moment behind a dialog that has just opened.
    const registration = await tracker.scanService.registrationOf(session);
    if (registration === null) return refuse("that session has ended");
    const obstacle = pasteObstacle(registration);
    if (obstacle !== null) return refuse(obstacle);
    if (!terminal || shell === undefined) return refuse("that session runs outside this window's terminals");
    if (!(await processTable.isInForeground(registration.pid, shell)))
      return refuse("Claude Code is not in the foreground of its terminal. After Ctrl+Z, run fg there");
    terminal.sendText(pasteOf(text), false);
    terminals.show(terminal);
    return true;
  };
