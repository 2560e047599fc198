import * as vscode from "vscode";
import {
  type AlertHistory,
  burstLength,
  IN_SIGHT_MS,
  incidentKeys,
  isVisible,
  startAlertHistory,
  stillWaiting,
  updateAlertHistory,
} from "../../core/queue/alerts";
import type { Snapshot } from "../../core/queue/snapshot";
import type { Wait } from "../../core/queue/waits";
import { showIntent } from "../../core/view/panel/ownWaits";
import { alertOf } from "../../core/view/panel/waitCards";
import { notifyDesktop } from "../../system/desktop";
import { causeOf, codeOf } from "../../system/errors";
import { attempt, offer, showPanel, tell } from "../commands";
import { watch } from "../model/effects";
import type { Model } from "../model/model";
import type { Act } from "../panel/intents";
import { onScopeChange, onSettingsChange, setting } from "../settings";

/** Raises one notification for each incident, in one window. `core/queue/alerts.ts` makes the decisions. */
export class Alerts implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private history: AlertHistory | undefined;
  /** A part of the former scope's last scan, which snapshots carry until the new one has been scanned. */
  private outdated: object | undefined;
  private burst: Wait[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly reminders = new Set<NodeJS.Timeout>();
  private desktopFailed = false;

  constructor(
    private readonly model: Model,
    private readonly carryOut: Act,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      watch(
        () => model.snapshot,
        (snapshot) => this.observe(snapshot),
      ),
      onScopeChange(() => {
        this.history = undefined;
        this.outdated = model.snapshot.search?.configDirs;
      }),
      onSettingsChange(["waypoint.alerts.kinds"], () => {
        this.history = undefined;
        this.observe(model.snapshot);
      }),
    );
  }

  dispose(): void {
    for (const timer of [this.timer, ...this.reminders]) clearTimeout(timer);
    this.subscriptions.dispose();
  }

  private observe(snapshot: Snapshot): void {
    if (snapshot.search === null || snapshot.search.configDirs === this.outdated) return;
    const { history, news } = updateAlertHistory(
      this.history ?? startAlertHistory(snapshot, setting("waypoint.alerts.kinds"), Date.now()),
      snapshot,
    );
    this.history = history;
    const unseen = this.notVisible(news);
    if (unseen.length === 0) return;
    this.burst.push(...unseen);
    const hasTerminal = unseen.some(({ session }) => session !== null && this.model.terminals.terminalOf(session));
    const length = burstLength({ focused: vscode.window.state.focused, hasTerminal });
    if (this.timer) return;
    this.log.trace(`A burst of waits has begun, and is gathered for ${length} ms.`);
    this.timer = setTimeout(() => attempt(() => this.endBurst()), length);
  }

  /** What the user is thought to see is claimed at once, before another window's burst ends. */
  private notVisible(waits: readonly Wait[]): Wait[] {
    const { seenSession } = this.model.attention;
    const visible = waits.filter((wait) => isVisible(wait, seenSession));
    if (visible.length > 0) {
      this.log.trace(`No notification for session ${seenSession} yet, which is in sight.`);
      this.remindOf(this.claim(visible));
    }
    return waits.filter((wait) => !isVisible(wait, seenSession));
  }

  private remindOf(claimed: Promise<Wait[]>): void {
    const reminder = setTimeout(() => {
      this.reminders.delete(reminder);
      void attempt(async () => this.notify(stillWaiting(await claimed, this.model.snapshot)));
    }, IN_SIGHT_MS);
    this.reminders.add(reminder);
  }

  private async claim(waits: readonly Wait[]): Promise<Wait[]> {
    if (waits.length === 0) return [];
    // Where no claim can be written, a notification in each window is better than none.
    const won = await this.model.reader.claim(waits.map(incidentKeys)).catch(() => waits.map(() => true));
    return waits.filter((_, position) => won[position]);
  }

  private async endBurst(): Promise<void> {
    const due = this.notVisible(stillWaiting(this.burst, this.model.snapshot));
    this.burst = [];
    this.timer = undefined;
    const won = await this.claim(due);
    this.log.trace(`A burst of waits has ended, with ${won.length > 0 ? "a" : "no"} notification.`);
    await this.notify(won);
  }

  private async notify([first, ...others]: readonly Wait[]): Promise<void> {
    if (first === undefined) return;
    const { text, action } = alertOf([first, ...others], this.model.snapshot);
    offer(text, {
      ...(action && { [action.label]: () => this.carryOut(action.intent) }),
      "Show Queue": () => this.showCard(first),
    });
    if (setting("waypoint.alerts.system") && !vscode.window.state.focused && vscode.workspace.isTrusted)
      await notifyDesktop(text).catch((error) => this.reportDesktop(error));
  }

  private async showCard(wait: Wait): Promise<void> {
    await this.carryOut(showIntent(wait, this.model.snapshot));
    await showPanel();
  }

  private reportDesktop(error: unknown): void {
    if (this.desktopFailed) return;
    this.desktopFailed = true;
    const { path } = error as NodeJS.ErrnoException;
    tell(
      `The system notification failed: ${codeOf(error) === "ENOENT" ? `${path} is not installed` : causeOf(error)}.`,
    );
  }
}
