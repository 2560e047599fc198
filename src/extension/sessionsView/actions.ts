import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { clip, oneLine } from "../../core/base/text";
import { age } from "../../core/base/time";
import type { SessionSummary } from "../../core/progress/summary";
import type { Intent } from "../../core/view/intent";
import { sessionKey } from "../../core/view/sessions/marks";
import type { Tracker } from "../../tracker/tracker";
import { offer, registerCommands, tell } from "../commands";
import { PANEL_ID } from "../panel/panel";
import type { Selection } from "../panel/selection";
import type { ReadTracker } from "./readTracker";
import type { SessionsView } from "./sessionsView";

const LONGEST_NAME = 80;

interface Parts {
  tracker: Tracker;
  selection: Selection;
  view: SessionsView;
  reads: ReadTracker;
  act: (intent: Intent) => unknown;
}

async function rename({ scanService }: Tracker, { id, title }: SessionSummary): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: "Rename Session",
    prompt: "The name shows only in Waypoint. Leave it empty for the automatic title.",
    value: title,
  });
  if (typed === undefined || typed === title) return;
  const name = clip(oneLine(typed), LONGEST_NAME);
  if (name === "") await scanService.write("unmark", sessionKey("name", id));
  else await scanService.write("mark", [{ kind: "name", session: id, name, at: Date.now() }]);
}

async function hide(tracker: Tracker, { id, title, promptedAt }: SessionSummary): Promise<void> {
  // The transcript may be of another machine's clock.
  await tracker.scanService.write("mark", [{ kind: "hidden", session: id, at: Math.max(Date.now(), promptedAt ?? 0) }]);
  offer(`“${title}” is hidden, except while it waits on you.`, {
    Undo: () => tracker.scanService.write("unmark", sessionKey("hidden", id)),
  });
}

async function unhide(tracker: Tracker): Promise<void> {
  const items = tracker.snapshot.sessions
    .filter(({ hidden }) => hidden)
    .map(({ id, title, checkout, activeAt }) => ({
      id,
      label: asLabel(title),
      description: asLabel([checkout.branch, age(Date.now() - activeAt)].filter(Boolean).join(" · ")),
    }));
  if (items.length === 0) return tell("No session is hidden.");
  const picked = await vscode.window.showQuickPick(items, { placeHolder: "Show a hidden session again" });
  if (picked) await tracker.scanService.write("unmark", sessionKey("hidden", picked.id));
}

/** The commands of the Sessions view. Each gets a row's id, or from the palette takes the panel's session. */
export function registerSessionActions({ tracker, selection, view, reads, act }: Parts): vscode.Disposable {
  const onSession =
    (action: (session: SessionSummary) => unknown) =>
    (id?: string): unknown => {
      const entry = id === undefined ? selection.focus : view.nodeOf(id)?.entry;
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
      selection.show(entry.session.id);
      reads.returnTo(entry.session.id);
    }
    await vscode.commands.executeCommand(`${PANEL_ID}.focus`, { preserveFocus: true });
  }

  return registerCommands({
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
      return reads.markRead(tracker.snapshot.sessions.filter(({ unread }) => unread));
    },
    "sessions.rename": onSession((session) => rename(tracker, session)),
    "sessions.hide": onSession((session) => hide(tracker, session)),
    "sessions.unhide": () => unhide(tracker),
    "sessions.openPull": onPull("openLink"),
    "sessions.copyPullLink": onPull("copyLink"),
    "sessions.untrackPull": onPull("untrackPull"),
  });
}
