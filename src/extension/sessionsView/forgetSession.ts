import * as vscode from "vscode";
import { asLabel, asMessage } from "../../core/base/escape";
import { baseName } from "../../core/base/paths";
import { day } from "../../core/base/time";
import type { TrailTitle } from "../../core/history/trail";
import { tell } from "../commands";
import type { Model } from "../model/model";

const DETAIL =
  "Waypoint deletes its record of the session for good: it leaves the list and the search, and no line is traced to it. " +
  "Claude Code's transcript is not touched, and the session's plans stay.";

/** Offers every session, since one whose transcript is gone has no row in the list. */
async function pickSession(model: Model): Promise<TrailTitle | undefined> {
  const items = (await model.reader.sessionTitles()).map((one) => ({
    ...one,
    label: asLabel(one.title),
    description: asLabel(`${baseName(one.repository ?? one.cwd)} · ${day(one.to)}`),
  }));
  if (items.length === 0) return void tell("Waypoint knows of no session.");
  return vscode.window.showQuickPick(items, { placeHolder: "Choose the session to forget", matchOnDescription: true });
}

export async function forgetSession(model: Model, given?: Pick<TrailTitle, "session" | "title">): Promise<void> {
  const chosen = given ?? (await pickSession(model));
  if (chosen === undefined) return;
  const isLive = model.snapshot.sessions.some(({ id, state }) => id === chosen.session && state !== "ended");
  const detail = isLive ? `${DETAIL} It stays in the list for as long as it runs.` : DETAIL;
  if (await vscode.window.showWarningMessage(asMessage(`Forget “${chosen.title}”?`), { modal: true, detail }, "Forget"))
    await model.write("forgetSession", chosen.session, Date.now());
}
