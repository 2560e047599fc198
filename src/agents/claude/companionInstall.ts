// The installed copy of the companion. Claude Code loads a plugin from `skills/` with no entry in settings.json.
import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { causeOf } from "../../system/errors";
import { readJson } from "../../system/files";
import { isOlder } from "./version";

/** Marks a folder as one that Waypoint made. A plugin's name would not do: another plugin is called "waypoint" too. */
const INSTALL_MARKER = ".installed-by-waypoint.json";
const MANIFEST = join(".claude-plugin", "plugin.json");
const Versioned = v.object({ version: v.string() });

type Installation = { state: "absent" } | { state: "foreign" } | { state: "installed"; version: string };

/** What could not be done, as a sentence for the user. */
export class CompanionError extends Error {}

export const companionFolder = (configDir: string): string => join(configDir, "skills", "waypoint");

function refuse(problem: string): never {
  throw new CompanionError(problem);
}

function explained<T>(action: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof CompanionError ? error : new CompanionError(`Cannot ${action}: ${causeOf(error)}.`);
  }
}

function versionIn(file: string): string | null {
  const content = readJson(file, refuse);
  return v.is(Versioned, content) ? content.version : null;
}

export const bundledVersion = (bundle: string): string =>
  versionIn(join(bundle, MANIFEST)) ?? refuse(`This build of Waypoint has no companion in ${bundle}.`);

export function installationIn(configDir: string): Installation {
  const folder = companionFolder(configDir);
  const stats = explained(`read ${folder}`, () => lstatSync(folder, { throwIfNoEntry: false }));
  if (stats === undefined) return { state: "absent" };
  const version = stats.isDirectory() ? versionIn(join(folder, INSTALL_MARKER)) : null;
  return version === null ? { state: "foreign" } : { state: "installed", version };
}

export const foreignNotice = (configDir: string): string =>
  `${companionFolder(configDir)} was not installed by Waypoint, and is left as it is.`;

function ownVersion(configDir: string): string | null {
  const installation = installationIn(configDir);
  if (installation.state === "foreign") refuse(foreignNotice(configDir));
  return installation.state === "installed" ? installation.version : null;
}

/** A scratch folder on the same disk, so that whole copies come and go by renaming and no session loads half of one. */
function beside(folder: string, work: (scratch: string) => void): void {
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(join(dirname(folder), ".waypoint-"));
  try {
    work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Installs the plugin in `bundle`, unless a newer one is there. Gives the outcome as a sentence. */
export function installCompanion(configDir: string, bundle: string): string {
  const folder = companionFolder(configDir);
  const version = bundledVersion(bundle);
  const present = ownVersion(configDir);
  if (present !== null && isOlder(version, present))
    return `Companion ${present} is installed and stays, since it is newer than this Waypoint's ${version}.`;
  explained(`install the companion in ${folder}`, () =>
    beside(folder, (scratch) => {
      const [fresh, old] = [join(scratch, "fresh"), join(scratch, "old")];
      cpSync(bundle, fresh, { recursive: true });
      writeFileSync(join(fresh, INSTALL_MARKER), `${JSON.stringify({ version })}\n`);
      if (present !== null) renameSync(folder, old);
      try {
        renameSync(fresh, folder);
      } catch (error) {
        if (present !== null && !existsSync(folder)) renameSync(old, folder);
        throw error;
      }
    }),
  );
  return `Installed companion ${version} for new sessions, in ${folder}.`;
}

/** Replaces an older copy of Waypoint's own, and does nothing otherwise. */
export function updateCompanion(configDir: string, bundle: string): void {
  const isOutdated = (): boolean => {
    const installation = installationIn(configDir);
    return installation.state === "installed" && isOlder(installation.version, bundledVersion(bundle));
  };
  try {
    if (isOutdated()) installCompanion(configDir, bundle);
  } catch (error) {
    // Every window updates as it starts, and losing to another one is no failure.
    if (isOutdated()) throw error;
  }
}

/** Gives the outcome as a sentence. */
export function removeCompanion(configDir: string): string {
  const folder = companionFolder(configDir);
  if (ownVersion(configDir) === null) return "The companion is not installed.";
  explained(`remove ${folder}`, () => beside(folder, (scratch) => renameSync(folder, join(scratch, "old"))));
  return "Removed the companion. Restart any session that has it.";
}
