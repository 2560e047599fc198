import { version } from "../../../package.json";
import { type Installation, installationIn, isBundledCopy } from "../../agents/claude/companionInstall";
import type { ConfigDirCheck } from "../../agents/claude/configDirCheck";
import { tooOldNotice } from "../../agents/claude/version";
import { isOlder } from "../../core/base/version";
import { causeOf } from "../../system/errors";
import type { Line } from "./line";
import { VERSION } from "./report";

const INSTALL = 'Run "Waypoint: Install Companion" or "waypoint companion install"';

function linesOf(installation: Installation, check: ConfigDirCheck, dist: string, isAnsweringOn: boolean): Line[] {
  if (installation.state === "foreign")
    return [["skills/waypoint holds something that Waypoint did not install", `Move it away. ${INSTALL}.`]];
  if (installation.state === "absent")
    return [[`The companion is not installed, which is fine. ${INSTALL} for exact answers.`]];

  const last = check.lastVersion ?? "";
  const tooOld = VERSION.test(last) ? tooOldNotice(last) : null;
  const installed = `Companion ${installation.version} is installed`;
  if (isOlder(installation.version, version)) return [[installed, tooOld ?? `${INSTALL}.`]];
  const { answering } = installation;
  if (installation.version === version && !isBundledCopy(check.configDir, dist, answering))
    return [[`${installed}, but its files differ from this Waypoint's`, `${INSTALL}, which replaces them.`]];
  if (answering !== isAnsweringOn)
    return [
      [
        `${installed} ${answering ? "with" : "without"} answering, though that is ${answering ? "off" : "on"} here`,
        'Set waypoint.answers.enabled alike in all your editors, and run "Waypoint: Install Companion".',
      ],
    ];
  if (installation.version !== version)
    return [
      [`${installed}, which is newer than this Waypoint`, "Update this Waypoint, so that it can check the files."],
    ];
  return [[`${installed}, ${answering ? "with" : "without"} answering`, tooOld ?? false]];
}

/** `setting` is the editor's. On the command line, the installed companion tells whether the user has opted in. */
export function checkCompanion(
  check: ConfigDirCheck,
  dist: string,
  setting?: boolean,
): { lines: Line[]; isAnsweringOn: boolean } {
  try {
    const installation = installationIn(check.configDir);
    const isAnsweringOn = setting ?? (installation.state === "installed" && installation.answering);
    return { lines: linesOf(installation, check, dist, isAnsweringOn), isAnsweringOn };
  } catch (error) {
    return { lines: [[causeOf(error), "Let your user read it."]], isAnsweringOn: setting ?? false };
  }
}
