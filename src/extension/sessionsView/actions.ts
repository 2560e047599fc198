import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { clip, oneLine } from "../../core/base/text";
import { age } from "../../core/base/time";
import type { SessionSummary } from "../../core/progress/summary";
import { sessionKey } from "../../core/view/sessions/marks";
import { offer, PANEL_ID, registerCommands, tell } from "../commands";
import type { Model } from "../model/model";
import type { Act } from "../panel/intents";
import { ReadTracker } from "./readTracker";
import { SessionsView } from "./sessionsView";

const LONGEST_NAME = 80;

async function rename(model: Model, { id, title }: SessionSummary): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: "Rename Session",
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

/** The Sessions view and its commands. Each gets a row's id, or from the palette takes the panel's session. */
export function registerSessionsView(model: Model, act: Act): vscode.Disposable {
  const view = new SessionsView(model);
  const reads = new ReadTracker(model);
  const onSession =
    (action: (session: SessionSummary) => unknown) =>
    (id?: string): unknown => {
      const entry = id === undefined ? model.focus : view.nodeOf(id)?.entry;
      return entry && "session" in entry && entry.session ? action(entry.session) : tell("Select a session first.");
    };

  const onPull =
    (kind: "openLink" | "copyLink" | "untrackPull") =>
    (id: string): unknown => {
      const entry = view.nodeOf(id)?.entry;
      return entry?.kind === "pull" && act({ kind, url: entry.state.pull.url });
    };

  async function select(id: string): Promise<void> {
    const node = view.nodeOf(id);
    if (node === undefined) return;
    const { entry, group } = node;
    if (entry === undefined) return view.showMore(group.name);
    if (entry.kind === "session") view.keepInGroup(entry.session, group.name);
    else view.leave();
    if (entry.kind !== "wait") {
      model.select(entry.session.id);
      reads.returnTo(entry.session.id);
    }
    await vscode.commands.executeCommand(`${PANEL_ID}.focus`, { preserveFocus: true });
  }

  const commands = registerCommands({
    "sessions.select": select,
    "sessions.goToTerminal": onSession(({ id }) => act({ kind: "goToSession", session: id })),
    "sessions.resume": onSession(({ id }) => act({ kind: "resume", session: id })),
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
    "sessions.unhide": () => unhide(model),
    "sessions.openPull": onPull("openLink"),
    "sessions.copyPullLink": onPull("copyLink"),
    "sessions.untrackPull": onPull("untrackPull"),
  });
  return vscode.Disposable.from(view, reads, commands);
}
