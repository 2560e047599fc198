import { USUAL_PACE } from "../../src/core/pulls/schedule";
import { LocalLookout } from "../../src/tracker/scan/localScanService";
import { Tracker } from "../../src/tracker/tracker";
import type { ScratchHome } from "../support/configDir";
import type { LoopbackForge } from "../support/forges";

/** The real tracker, which knows of no folder but the scratch ones and of no forge but the loopback one. */
export function demoTracker({ configDir, workspace }: ScratchHome, forge: LoopbackForge): Tracker {
  const scope = {
    configDirs: [configDir],
    folders: [workspace],
    elsewhere: false,
    recentDays: null,
    keepFinishedDays: 0,
    trusted: true,
    build: null,
  };
  return new Tracker({
    openLookout: (listener) => new LocalLookout({ scope, now: Date.now, mode: "watch" }, listener),
    forges: {
      hosts: () => ({ hosts: [forge.host], problems: [] }),
      token: async () => forge.token,
      pace: () => USUAL_PACE,
    },
    now: Date.now,
  });
}
