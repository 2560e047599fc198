import { homedir } from "node:os";
import { version } from "../../package.json";
import { type Checkup, doctorReport } from "../core/view/doctor";
import { installationIn } from "../sources/companion";
import { causeOf } from "../sources/failure";
import { checkAccess } from "../sources/forges/access";
import type { Tracker } from "./tracker";

/** Looks again, asks each forge once, and reports. `host` names the editor, if there is one. */
export async function runDoctor(tracker: Tracker, host?: string): Promise<string> {
  const { forges, now } = tracker.options;
  await tracker.lookout.refresh();
  const examinations = await tracker.lookout.examine();
  const { search, plans } = tracker.snapshot;
  const problems = [...tracker.snapshot.problems];
  let companion: Checkup["companion"] = { state: "absent" };
  try {
    companion = installationIn(examinations[0]?.configDir ?? "");
  } catch (error) {
    problems.push(causeOf(error));
  }
  return doctorReport({
    version,
    runtime: [host, `Node ${process.versions.node}`, `${process.platform} ${process.arch}`].filter(Boolean).join(", "),
    folders: search?.folders ?? null,
    examinations,
    plans: plans.length,
    companion,
    accesses: forges && (await Promise.all(forges.hosts().hosts.map((one) => checkAccess(one, forges.token, now)))),
    problems,
    home: homedir(),
    now: now(),
  });
}
