import * as vscode from "vscode";
import {
  installationIn,
  installCompanion,
  removeCompanion,
  updateCompanion,
} from "../../agents/claude/companionInstall";
import { tooOldNotice } from "../../agents/claude/version";
import { attempt, registerCommands, tell } from "../commands";
import type { FirstOffers } from "../firstOffers";
import type { Selection } from "../panel/selection";
import { configDir, currentScope, isAnsweringOn, onScopeChange, onSettingsChange } from "../settings";

const OFFERED = "companionOffered";
const TOLD_TOO_OLD = "companionToldTooOld";

export const INSTALL_BUTTON = {
  "Install Companion": (): unknown => vscode.commands.executeCommand("waypoint.installCompanion"),
};

/** The commands, the one offer, updates, and a notice for each Claude Code version that is too old. */
export function registerCompanion(
  dist: string,
  selection: Selection,
  state: vscode.Memento,
  offers: FirstOffers,
): vscode.Disposable {
  let installed = false;
  let liveBefore: string[] = [];

  const look = (): void => {
    installed = installationIn(configDir()).state === "installed";
  };
  const keepCurrent = (): void => {
    for (const one of currentScope().configDirs) void attempt(() => updateCompanion(one, dist, isAnsweringOn()));
    void attempt(look);
  };

  /** The command line, or an editor in which answering is off, may since have installed the companion without it. */
  const keepAnswering = (): void => {
    if (!isAnsweringOn()) return;
    const live = selection.snapshot.sessions.flatMap(({ id, registration }) => (registration ? [id] : []));
    if (live.some((id) => !liveBefore.includes(id))) keepCurrent();
    liveBefore = live;
  };

  /** At the moment when it would help: a live session has an approved plan whose progress can only be guessed. */
  const offerOnce = (): void => {
    const { plan, session } = selection.focus;
    if (!offers.isDue(OFFERED) || !session?.registration || tooOldNotice(session.registration.version)) return;
    if (plan?.stage !== "approved" || plan.steps.some(({ basis }) => basis === "declared")) return;
    if (installationIn(configDir()).state !== "absent") return void offers.settle(OFFERED);
    offers.show(
      OFFERED,
      "Waypoint can only guess this plan's progress. Its companion, a Claude Code plugin, has the agent mark each step and say when it needs you.",
      INSTALL_BUTTON,
    );
  };

  const warnIfTooOld = (): void => {
    for (const { registration } of installed ? selection.snapshot.sessions : []) {
      const version = registration?.version ?? null;
      const notice = tooOldNotice(version);
      const told = state.get<unknown[]>(TOLD_TOO_OLD, []);
      if (notice === null || told.includes(version)) continue;
      void state.update(TOLD_TOO_OLD, [...told, version]);
      tell(notice);
    }
  };

  const change = (action: () => string) => async (): Promise<void> => {
    await offers.settle(OFFERED);
    tell(action());
    look();
    warnIfTooOld();
  };

  keepCurrent();
  return vscode.Disposable.from(
    registerCommands({
      installCompanion: change(() => installCompanion(configDir(), dist, isAnsweringOn())),
      removeCompanion: change(() => removeCompanion(configDir())),
    }),
    onScopeChange(keepCurrent),
    onSettingsChange(["waypoint.answers.enabled"], keepCurrent),
    selection.onDidChange(keepAnswering),
    selection.onDidChange(() => attempt(offerOnce)),
    selection.onDidChange(warnIfTooOld),
  );
}
