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
import { configDir, onScopeChange } from "../settings";

const OFFERED = "companionOffered";
const TOLD_TOO_OLD = "companionToldTooOld";

export const INSTALL_BUTTON = {
  "Install Companion": (): unknown => vscode.commands.executeCommand("waypoint.installCompanion"),
};

/** The commands, the one offer, updates, and a notice for each Claude Code version that is too old. */
export function registerCompanion(
  bundle: string,
  selection: Selection,
  state: vscode.Memento,
  offers: FirstOffers,
): vscode.Disposable {
  let installed = false;

  const look = (): void => {
    installed = installationIn(configDir()).state === "installed";
  };
  const keepCurrent = (): Promise<void> =>
    attempt(() => {
      updateCompanion(configDir(), bundle);
      look();
    });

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

  void keepCurrent();
  return vscode.Disposable.from(
    registerCommands({
      installCompanion: change(() => installCompanion(configDir(), bundle)),
      removeCompanion: change(() => removeCompanion(configDir())),
    }),
    onScopeChange(keepCurrent),
    selection.onDidChange(() => attempt(offerOnce)),
    selection.onDidChange(warnIfTooOld),
  );
}
