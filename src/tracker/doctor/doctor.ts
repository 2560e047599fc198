import { homedir } from "node:os";
import { version } from "../../../package.json";
import { installationIn } from "../../agents/claude/companionInstall";
import { checkAccess } from "../../forges/access";
import { readOptions } from "../../store/options";
import { causeOf } from "../../system/errors";
import type { Tracker } from "../tracker";
import { channelLines } from "./channelLines";
import { type DoctorInput, doctorReport } from "./report";

/** Looks again, asks each forge once, and reports. `host` names the editor, if there is one. */
export async function runDoctor(tracker: Tracker, host?: string, isAnsweringOn = false): Promise<string> {
  const { forges, now } = tracker.options;
  await tracker.scanService.refresh();
  const configDirs = await tracker.scanService.checkConfigDirs();
  const { search, plans } = tracker.snapshot;
  const problems = [...tracker.snapshot.problems];
  for (const { configDir } of configDirs) readOptions(configDir, (message, code) => problems.push({ code, message }));
  let companion: DoctorInput["companion"] = { state: "absent" };
  try {
    companion = installationIn(configDirs[0]?.configDir ?? "");
  } catch (error) {
    problems.push({ code: "cannot-read", message: causeOf(error) });
  }
  return doctorReport({
    version,
    runtime: [host, `Node ${process.versions.node}`, `${process.platform} ${process.arch}`].filter(Boolean).join(", "),
    folders: search?.folders ?? null,
    configDirs,
    plans: plans.length,
    companion,
    channels: await Promise.all(configDirs.map(({ configDir, live }) => channelLines(configDir, live, isAnsweringOn))),
    accesses: forges && (await Promise.all(forges.hosts().hosts.map((one) => checkAccess(one, forges.tokens, now)))),
    problems,
    home: homedir(),
    now: now(),
  });
}
