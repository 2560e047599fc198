import { abbreviateHome } from "../../base/paths";
import type { Snapshot } from "../../queue/snapshot";
import type { Focus } from "../focus";
import { command } from "../links";
import type { Action, EmptyState } from "../viewModel";

export const STILL_READING = "Reading Claude Code's files…";

const TRACK = command("Track a plan…", "trackPlan");
const SET_CONFIG_DIR: Action = {
  label: "Set the config dir",
  intent: { kind: "openSettings", setting: "waypoint.configDir" },
};

/** Why there are no steps to show. */
export function emptyState({ search, problems }: Snapshot, { plan, session }: Focus, home: string): EmptyState {
  const state = (reason: string, places: (string | null)[], advice: string, ...actions: Action[]): EmptyState => ({
    reason,
    lookedIn: places.flatMap((place) => (place === null ? [] : [abbreviateHome(place, home)])),
    advice,
    actions,
  });
  if (search === null || (search.reading !== null && plan === null && session === null))
    return state(STILL_READING, [], "");
  if (plan !== null) {
    const open: Action = { label: "Open plan", intent: { kind: "openPlanFile", plan: plan.id, line: null } };
    return state(
      "This plan has no steps that Waypoint can read.",
      [plan.path],
      "Give each step a heading such as “### [ ] WP1: Title”.",
      open,
    );
  }
  if (session?.planning)
    return state(
      "Claude is planning, and has not written the plan yet.",
      [],
      "Its steps show here as soon as it does.",
    );
  if (session !== null) {
    return state(
      "This session has no plan or tasks.",
      [],
      "Press Shift+Tab in Claude Code for plan mode, or track a plan that you have.",
      TRACK,
    );
  }
  // The problem, which the panel shows too, names the cause.
  if (problems.some(({ code }) => code === "wrong-config-dir"))
    return state("Waypoint is looking in the wrong place.", [], "", SET_CONFIG_DIR);
  if (search.folders?.length === 0) return state("No folder is open.", [], "Open the folder that you run claude in.");
  const configDirs = search.configDirs.map(({ path }) => path);
  if (!search.configDirs.some(({ exists }) => exists)) {
    return state(
      "Claude Code's config dir does not exist.",
      configDirs,
      "Run claude once, or tell Waypoint where the config dir is.",
      SET_CONFIG_DIR,
    );
  }
  return state(
    "No recent Claude Code session ran here.",
    [...configDirs, ...(search.folders ?? [])],
    "Run claude in the terminal, and its session shows here.",
    TRACK,
    SET_CONFIG_DIR,
  );
}
