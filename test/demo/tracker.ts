import { DEFAULT_POLL_INTERVAL } from "../../src/core/pulls/schedule";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { Tracker } from "../../src/tracker/tracker";
import type { ScratchHome } from "../support/configDir";
import type { LoopbackForge } from "../support/forges";

/** The real tracker, which knows of no folder but the scratch ones and of no forge but the loopback one. */
export function demoTracker({ configDir, workspace }: ScratchHome, forge: LoopbackForge): Tracker {
  const scope = {
    configDirs: [configDir],
    folders: [workspace],
    elsewhere: true,
    recentDays: null,
    keepFinishedDays: 0,
    trusted: true,
  };
  return new Tracker({
    openScanService: (listener) => new LocalScanService({ scope, now: Date.now, mode: "watch" }, listener),
    forges: {
      hosts: () => ({ hosts: [forge.host], problems: [] }),
      tokens: () => [{ value: forge.token, source: "the demo" }],
      interval: () => DEFAULT_POLL_INTERVAL,
    },
    now: Date.now,
  });
}
