import { homedir } from "node:os";
import { version } from "../../../package.json";
import type { ConfigDirCheck } from "../../agents/claude/configDirCheck";
import { pullsToFollow } from "../../core/queue/snapshot";
import { checkAccess } from "../../forges/access";
import { readOptions } from "../../store/options";
import type { Tracker } from "../tracker";
import { channelLines } from "./channelLines";
import { checkCompanion } from "./companionLines";
import { doctorReport } from "./report";

interface Editor {
  name: string;
  isAnsweringOn: boolean;
}

/** Looks again, asks each forge once, and reports. `dist` holds this build's companion. */
export async function runDoctor(tracker: Tracker, dist: string, editor?: Editor): Promise<string> {
  const { forges, now } = tracker.options;
  await tracker.scanService.refresh();
  const configDirs = await tracker.scanService.checkConfigDirs();
  const { search, plans } = tracker.snapshot;
  const problems = [...tracker.snapshot.problems];
  const isUsable = ({ problem, isMistaken }: ConfigDirCheck): boolean => problem === null && !isMistaken;
  for (const { configDir } of configDirs.filter(isUsable))
    readOptions(configDir, (message, code) => problems.push({ code, message }));
  const details = configDirs.map(async (check) => {
    if (!isUsable(check)) return [];
    const { lines, isAnsweringOn } = checkCompanion(check, dist, editor?.isAnsweringOn);
    return [...lines, ...(await channelLines(check.configDir, check.inTerminals, isAnsweringOn))];
  });
  const pulls = pullsToFollow(tracker.snapshot);
  return doctorReport({
    version,
    runtime: [editor?.name, `Node ${process.versions.node}`, `${process.platform} ${process.arch}`]
      .filter(Boolean)
      .join(", "),
    folders: search?.folders ?? null,
    configDirs,
    plans: plans.length,
    details: await Promise.all(details),
    accesses:
      forges && (await Promise.all(forges.hosts().hosts.map((one) => checkAccess(one, forges.tokens, now, pulls)))),
    problems,
    home: homedir(),
    now: now(),
  });
}
