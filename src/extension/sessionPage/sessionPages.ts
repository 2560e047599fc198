import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { clip, messageOf } from "../../core/base/text";
import type { SessionPage, SessionPageMessage, TurnText } from "../../core/view/sessionPage";
import { registerCommands, tell } from "../commands";
import { render } from "../model/effects";
import type { Model } from "../model/model";
import { Page } from "../page";
import type { Act } from "../panel/intents";
import { addressOf, provideReadOnlyFiles } from "../receipt/readOnlyFiles";

const TAB_ID = "waypoint.sessionPage";
const SCHEME = "waypoint-turn";
const LONGEST_TAB_TITLE = 40;
/** No snapshot tells of a change to a session that the list does not hold, so its page asks this often. */
const UNLISTED_POLL_MS = 2000;

interface Parts {
  model: Model;
  assets: vscode.Uri;
  act: Act;
}

/** One session's page. It is read again whenever the session changes while the tab is in sight. */
class SessionTab {
  private readonly page: Page<SessionPage, SessionPageMessage>;
  private shown: SessionPage;
  /** Goes to the page together with the turns around it. */
  private target: SessionPage["target"] = null;
  private isStale = true;
  private isReading = false;
  private isClosed = false;

  constructor(
    private readonly tab: vscode.WebviewPanel,
    session: string,
    private near: number,
    private readonly parts: Parts,
  ) {
    const { model, assets } = parts;
    this.shown = { session, view: null, status: "Reading the session…", target: null };
    this.page = new Page(tab, {
      name: "session",
      assets,
      view: () => this.shown,
      receive: (message) => this.receive(message),
    });
    const isListed = (): boolean => model.snapshot.sessions.some(({ id }) => id === session);
    const polling = setInterval(() => isListed() || this.refresh(), UNLISTED_POLL_MS);
    const following = render(
      () => {
        const { revision, state, title } = model.snapshot.sessions.find(({ id }) => id === session) ?? {};
        return [revision, state, title];
      },
      () => this.refresh(),
    );
    tab.onDidChangeViewState(() => this.read());
    tab.onDidDispose(() => {
      this.isClosed = true;
      clearInterval(polling);
      following.dispose();
    });
  }

  reveal(turn: number | undefined): void {
    this.tab.reveal();
    if (turn === undefined) return;
    this.target = { turn, request: randomUUID() };
    void this.readNear(turn);
  }

  private readNear(turn: number): Promise<void> {
    this.near = turn;
    return this.refresh();
  }

  private refresh(): Promise<void> {
    this.isStale = true;
    return this.read();
  }

  /** One reading at a time, so that a burst of appends builds no queue. */
  private async read(): Promise<void> {
    if (this.isClosed || this.isReading || !this.isStale || !this.tab.visible) return;
    [this.isReading, this.isStale] = [true, false];
    const { target, near } = this;
    const answer = await this.parts.model.reader.sessionView(this.shown.session, near).then(
      (view) => ({ view, status: "That session is no longer known." }),
      (error) => ({ view: null, status: `The session could not be read: ${messageOf(error)}` }),
    );
    this.isReading = false;
    if (this.isClosed) return;
    this.shown = { ...this.shown, ...answer, target };
    this.tab.title = clip(answer.view?.title ?? "Session", LONGEST_TAB_TITLE);
    this.page.draw();
    return this.read();
  }

  private async receive(message: SessionPageMessage): Promise<unknown> {
    const [{ model, act }, { session, view }] = [this.parts, this.shown];
    switch (message.kind) {
      case "ready":
        return undefined;
      case "readNear":
        // A page that has yet to go to a new target asks for the place that it is about to leave.
        return this.target === this.shown.target && this.readNear(message.turn);
      case "resumeSession":
        return model.navigator.resume(session, view?.resume ?? undefined);
      case "openText": {
        const { text } = message;
        // VS Code would wrap the reason for a failure in the whole address.
        await model.reader.turnText(session, text);
        const name = text.kind === "commit" ? `${text.sha}.diff` : "Presented plan.md";
        return vscode.window.showTextDocument(addressOf(SCHEME, name, { session, text }));
      }
      default:
        return act(message);
    }
  }
}

/** The pages of sessions, each in a tab of its own. */
export function registerSessionPages(model: Model, assets: vscode.Uri, act: Act): vscode.Disposable {
  const tabs = new Map<string, SessionTab>();

  function fill(panel: vscode.WebviewPanel, session: string, near: number): SessionTab {
    const tab = new SessionTab(panel, session, near, { model, assets, act });
    tabs.set(session, tab);
    panel.onDidDispose(() => tabs.get(session) === tab && tabs.delete(session));
    return tab;
  }

  function openSessionPage(argument?: { session?: string; turn?: number }): unknown {
    const session = argument?.session ?? model.focus.session?.id;
    if (session === undefined) return tell("Select a session first.");
    const tab =
      tabs.get(session) ??
      fill(vscode.window.createWebviewPanel(TAB_ID, "Session", vscode.ViewColumn.Active), session, argument?.turn ?? 1);
    return tab.reveal(argument?.turn);
  }

  return vscode.Disposable.from(
    registerCommands({ openSessionPage }),
    provideReadOnlyFiles(SCHEME, (uri) => {
      const { session, text } = JSON.parse(uri.query) as { session: string; text: TurnText };
      return model.reader.turnText(session, text);
    }),
    vscode.window.registerWebviewPanelSerializer(TAB_ID, {
      async deserializeWebviewPanel(panel, state: { reading?: { session: string; top?: number } } | undefined) {
        if (state?.reading) fill(panel, state.reading.session, state.reading.top ?? 1);
        else panel.dispose();
      },
    }),
  );
}
