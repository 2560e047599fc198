// Runs the real scanner on a scratch home, and shows what the surfaces would.
import { onTestFinished } from "vitest";
import { snapshotOf } from "../../src/core/queue/snapshot";
import { focusOf } from "../../src/core/view/focus";
import { panelView } from "../../src/core/view/panel/panelView";
import { statusOf } from "../../src/core/view/status";
import { statusLine } from "../../src/core/view/statusLine";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { Scanner } from "../../src/tracker/scan/scanner";
import { Tracker } from "../../src/tracker/tracker";
import { ScratchHome, scopeOf } from "./configDir";

export function scratchHome() {
  const home = new ScratchHome();
  onTestFinished(() => home.remove());
  return home;
}

/** One window's view of the home. Each reading scans again, carrying on from the last. */
export function windowOn(home, scope = {}, polled = () => undefined) {
  const scanner = new Scanner(scopeOf(home, scope), Date.now);
  const snapshot = () => snapshotOf(scanner.scan(), polled, []);
  const focused =
    (draw) =>
    (interest = {}) => {
      const now = snapshot();
      return draw(now, focusOf(now, { pinned: null, inTerminal: null, ...interest }));
    };
  return {
    scanner,
    snapshot,
    status: () => statusOf(snapshot()),
    panel: focused((now, focus) => panelView(now, focus, { layout: "auto", home: home.home, time: Date.now() })),
    statusLine: focused(statusLine),
  };
}

/** A tracker that watches the home by itself, as a window's does. */
export function trackerOn(home) {
  const tracker = new Tracker({
    openScanService: (listener) =>
      new LocalScanService({ scope: scopeOf(home), now: Date.now, mode: "watch" }, listener),
    forges: null,
    now: Date.now,
  });
  onTestFinished(() => tracker.dispose());
  return tracker;
}

/** A scan as after a file event, which looks only where change is likely. */
export function liveScan({ scanner }) {
  scanner.lookAtLive();
  scanner.readLive(() => false);
  const scan = scanner.current();
  scanner.saveRecords();
  return scan;
}

/** A scan that has to stop reading after some looks at the clock. */
export function interruptedScan({ scanner }, looks = 0) {
  let left = looks;
  scanner.lookEverywhere();
  scanner.readHistory(() => left-- <= 0);
  const scan = scanner.current();
  scanner.save();
  return scan;
}

export const statusIn = (home, scope = {}) => windowOn(home, scope).status();

export const statuses = (plan) => plan.steps.map((step) => step.status).join(" ");

/** A marked plan: `planText("Title", "x Core", "~ Rollout")`. */
export const planText = (title, ...steps) =>
  `# ${title}\n\n${steps.map((step, i) => `### [${step[0]}] WP${i + 1}: ${step.slice(2)}\n`).join("\n")}`;
