import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { clip, oneLine } from "../../core/base/text";
import { age } from "../../core/base/time";
import type { SessionSummary } from "../../core/progress/summary";
import type { ListRow } from "../../core/view/sessions/listModel";
import { sessionKey } from "../../core/view/sessions/marks";
import { offer, PANEL_ID, registerCommands, tell } from "../commands";
import type { Model } from "../model/model";
import type { Act } from "../panel/intents";
import { forgetSession } from "./forgetSession";
import { ReadTracker } from "./readTracker";
import { SessionsView } from "./sessionsView";

const LONGEST_NAME = 80;

async function rename(model: Model, { id, title }: SessionSummary): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: "Rename Session",
    // A webview takes the focus back when its context menu closes.
    ignoreFocusOut: true,
    prompt: "The name shows only in Waypoint. Leave it empty for the automatic title.",
    value: title,
  });
  if (typed === undefined || typed === title) return;
  const name = clip(oneLine(typed), LONGEST_NAME);
  await model.write("mark", [{ kind: "name", session: id, name, at: Date.now() }]);
}

async function hide(model: Model, { id, title, promptedAt }: SessionSummary): Promise<void> {
  // The transcript may be of another machine's clock.
  await model.write("mark", [{ kind: "hidden", session: id, at: Math.max(Date.now(), promptedAt ?? 0) }]);
  offer(`“${title}” is hidden, except while it waits on you.`, {
    Undo: () => model.write("unmark", sessionKey("hidden", id)),
  });
}

async function unhide(model: Model): Promise<void> {
  const items = model.snapshot.sessions
    .filter(({ hidden }) => hidden)
    .map(({ id, title, checkout, activeAt }) => ({
      id,
      label: asLabel(title),
      description: asLabel([checkout.branch, age(Date.now() - activeAt)].filter(Boolean).join(" · ")),
    }));
  if (items.length === 0) return tell("No session is hidden.");
  const picked = await vscode.window.showQuickPick(items, { placeHolder: "Show a hidden session again" });
  if (picked) await model.write("unmark", sessionKey("hidden", picked.id));
}

/** What a row's buttons and its context menu give a command. */
interface RowArgument {
  row: string;
}

/** The list of sessions and its commands. Each gets a row, or from the palette takes the panel's session. */
export function registerSessionsView(model: Model, assets: vscode.Uri, act: Act): vscode.Disposable {
  const view = new SessionsView(model, assets);
  const reads = new ReadTracker(model);
  const sessionOf = (row: ListRow | undefined): SessionSummary | undefined =>
    model.snapshot.sessions.find(({ id }) => id === row?.session);

  const onSession =
    (action: (session: SessionSummary) => unknown) =>
    (argument?: RowArgument): unknown => {
      const session = argument?.row ? sessionOf(view.rowOf(argument.row)?.row) : model.focus.session;
      return session ? action(session) : tell("Select a session first.");
    };

  const onPull =
    (kind: "openLink" | "copyLink" | "untrackPull") =>
    ({ row }: RowArgument): unknown => {
      const pull = view.rowOf(row)?.row.pulls[0];
      return pull && act({ kind, url: pull.url });
    };

  async function select({ row }: RowArgument): Promise<void> {
    const found = view.rowOf(row);
    if (found === undefined) return;
    const session = sessionOf(found.row);
    if (session) {
      view.keepInGroup(session, found.group);
      model.select(session.id);
      reads.returnTo(session.id);
    } else if (found.row.wait) model.select(found.row.wait);
    await vscode.commands.executeCommand(`${PANEL_ID}.focus`, { preserveFocus: true });
  }

  const commands = registerCommands({
    openOverview: () => view.openOverview(),
    "sessions.find": () => view.find(),
    "sessions.select": select,
    "sessions.goToTerminal": onSession(({ id }) => act({ kind: "goToSession", session: id })),
    "sessions.resume": onSession(({ id }) => act({ kind: "resume", session: id })),
    "sessions.openPage": onSession(({ id }) =>
      vscode.commands.executeCommand("waypoint.openSessionPage", { session: id }),
    ),
    "sessions.reviewChanges": onSession(({ id }) =>
      act({ kind: "openDiff", query: { subject: { kind: "session", id }, span: { kind: "all" } }, path: null }),
    ),
    "sessions.markRead": onSession((session) => {
      view.leave(session.id);
      return reads.markRead([session]);
    }),
    "sessions.markUnread": onSession((session) => {
      view.leave(session.id);
      return reads.markUnread(session);
    }),
    "sessions.markAllRead": () => {
      view.leave();
      return reads.markRead(model.snapshot.sessions.filter(({ unread }) => unread));
    },
    "sessions.rename": onSession((session) => rename(model, session)),
    "sessions.hide": onSession((session) => hide(model, session)),
    forgetSession: (argument?: RowArgument) =>
      argument?.row
        ? onSession(({ id, title }) => forgetSession(model, { session: id, title }))(argument)
        : forgetSession(model),
    "sessions.unhide": () => unhide(model),
    "sessions.openPull": onPull("openLink"),
    "sessions.copyPullLink": onPull("copyLink"),
    "sessions.untrackPull": onPull("untrackPull"),
  });
  return vscode.Disposable.from(view, reads, commands);
}
