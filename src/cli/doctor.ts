import { parseArgs } from "node:util";
import { runDoctor } from "../tracker/doctor/doctor";
import type { Command } from "./command";
import { print } from "./command";
import { TRACKING_OPTIONS, TRACKING_USAGE, trackerFor } from "./tracking";

export const doctorCommand: Command = {
  usage: `doctor ${TRACKING_USAGE}`,
  summary: "Say where Waypoint looked, what it found and what to do about any problem",
  async run(args) {
    const tracker = trackerFor(parseArgs({ args, options: TRACKING_OPTIONS }).values, "once", { skipsVerdicts: true });
    print(await runDoctor(tracker, __dirname).finally(() => tracker.dispose()));
    return 0;
  },
};
