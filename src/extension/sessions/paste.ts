import * as vscode from "vscode";
import { pasteObstacle, pasteOf, promptText, type SlashCommand } from "../../agents/claude/prompt";
import { watchForPaste } from "../../tracker/answers/arrival";
import type { Tracker } from "../../tracker/tracker";
import { offer, tell } from "../commands";
import type { Terminals } from "../model/terminals";
import type { SessionNavigator } from "./navigator";

/**
 * Pastes text of any number of lines into a session's terminal for the user to send, or says why not and gives false.
 * A chat panel takes no paste from outside, so there the text is copied and the tab opened.
 * True does not mean that it reached the prompt: `onSent` is called once the transcript shows it.
 */
export type PasteInto = (session: string, text: string | SlashCommand, onSent?: () => void) => Promise<boolean>;

const DOUBLE_CLICK_MS = 1000;

/** Claude Code's transcript view drops a paste and its search takes it, and nothing outside shows that either is open. */
const PASTED = "Pasted, for you to send. If it is not in the prompt, leave Ctrl+O, Ctrl+R or ! mode and paste a copy.";
const COPIED = "Copied. Paste it into that session's chat, and send it.";

const copy = (text: string | SlashCommand): Thenable<void> =>
  vscode.env.clipboard.writeText(typeof text === "string" ? promptText(text) : text.line);

export function createPasteInto(tracker: Tracker, terminals: Terminals, navigator: SessionNavigator): PasteInto {
  /** Gives why nothing was pasted, or null. */
  async function paste(session: string, text: string | SlashCommand): Promise<string | null> {
    // The snapshot may be a moment behind a dialog that has just opened.
    const registration = await tracker.scanService.registrationOf(session);
    if (registration === null) return "that session has ended";
    const obstacle = pasteObstacle(registration);
    if (obstacle !== null) return obstacle;
    const terminal = terminals.terminalOf(session);
    if (!terminal) return "that session runs outside this window's terminals";
    if (!(await terminals.isInForeground(registration, terminal)))
      return "Claude Code is not in the foreground of its terminal. After Ctrl+Z, run fg there";
    terminal.sendText(pasteOf(text), false);
    terminals.show(terminal);
    return null;
  }

  async function pasteAndOfferCopy(
    session: string,
    text: string | SlashCommand,
    onSent?: () => void,
  ): Promise<boolean> {
    const watch = onSent && typeof text === "string" ? await watchForPaste(tracker, session, text, onSent) : null;
    if (tracker.snapshot.sessions.find(({ id }) => id === session)?.registration?.driver === "vscode") {
      await copy(text);
      tell(COPIED);
      await navigator.goTo(session);
      return true;
    }
    const obstacle = await paste(session, text);
    if (obstacle !== null) watch?.dispose();
    offer(obstacle === null ? PASTED : `Nothing was pasted: ${obstacle}.`, { "Copy Text": () => copy(text) });
    return obstacle === null;
  }

  const recent = new Map<string, Promise<boolean>>();
  return (session, text, onSent) => {
    const key = JSON.stringify([session, text]);
    const pasting = recent.get(key);
    if (pasting) return pasting;
    const pasted = pasteAndOfferCopy(session, text, onSent);
    const forget = (): unknown => recent.delete(key);
    recent.set(key, pasted);
    pasted.then((wasPasted) => (wasPasted ? setTimeout(forget, DOUBLE_CLICK_MS) : forget()), forget);
    return pasted;
  };
}
