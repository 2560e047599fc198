import * as vscode from "vscode";
import {
  companionIn,
  installationIn,
  installCompanion,
  removeCompanion,
  updateCompanion,
} from "../../agents/claude/companionInstall";
import { reviewCommand } from "../../agents/claude/prompt";
import { tooOldNotice } from "../../agents/claude/version";
import type { TrackedPlan } from "../../core/progress/tracked";
import { attempt, type FirstOffers, INSTALL_BUTTON, offer, registerCommands, tell } from "../commands";
import { watch } from "../model/effects";
import type { Model } from "../model/model";
import { onShownPlan } from "../plans/planFiles";
import { configDir, currentScope, isAnsweringOn, onScopeChange, onSettingsChange } from "../settings";

const OFFERED = "companionOffered";
const TOLD_TOO_OLD = "companionToldTooOld";

/** The commands, the one offer, updates, and a notice for each Claude Code version that is too old. */
export function registerCompanion(
  model: Model,
  dist: string,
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
    const live = model.snapshot.sessions.flatMap(({ id, registration }) => (registration ? [id] : []));
    if (live.some((id) => !liveBefore.includes(id))) keepCurrent();
    liveBefore = live;
  };

  /** At the moment when it would help: a live session has an approved plan whose progress can only be guessed. */
  const offerOnce = (): void => {
    const { plan, session } = model.focus;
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
    for (const { registration } of installed ? model.snapshot.sessions : []) {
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
    registerReview(model),
    onScopeChange(keepCurrent),
    onSettingsChange(["waypoint.answers.enabled"], keepCurrent),
    watch(() => model.focus, keepAnswering),
    watch(
      () => model.focus,
      () => attempt(offerOnce),
    ),
    watch(() => model.focus, warnIfTooOld),
  );
}

const NOT_INSTALLED = "The review is a skill of the companion, which is not installed";
const RESTART =
  'This session started before the companion was installed. Restart it to get the review: /exit, then "claude --continue".';

function registerReview(model: Model): vscode.Disposable {
  const review = (plan: TrackedPlan): unknown => {
    const { session } = model.focus;
    if (!session?.registration) return tell("Start or resume a Claude Code session first: the review runs in it.");
    if (!plan.onDisk && !plan.sessions.includes(session.id))
      return tell("This plan has no file, so only a session that worked on it can review it.");
    const paste = (): unknown => model.pasteInto(session.id, reviewCommand(plan));
    const companion = companionIn(session.configDir, session.registration);
    if (companion === "loaded") return paste();
    // A session can also have it from a marketplace or `--plugin-dir`, which Waypoint does not see.
    const anyway = { "Paste Anyway": paste };
    if (companion === "needs-restart") return offer(RESTART, anyway);
    if (session.configDir !== configDir()) return offer(`${NOT_INSTALLED} in ${session.configDir}.`, anyway);
    return offer(`${NOT_INSTALLED}.`, { ...INSTALL_BUTTON, ...anyway });
  };
  return registerCommands({ reviewAgainstPlan: onShownPlan(model, review) });
}
