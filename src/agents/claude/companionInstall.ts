// The installed copy of the companion. Claude Code loads a plugin from `skills/` with no entry in settings.json.
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { isOlder } from "../../core/base/version";
import { COMPANION_FOLDER, INSTALL_MARKER } from "../../core/queue/answers/protocol";
import type { Registration } from "../../core/session/registry";
import { mistakeIn } from "../../system/configDirMistake";
import { causeOf } from "../../system/errors";
import { makeFolderIn, namesIn, readJson } from "../../system/files";

const MANIFEST = join(".claude-plugin", "plugin.json");
const Versioned = v.object({ version: v.string() });
const Marker = v.object({
  ...Versioned.entries,
  /** The time of the first install, which an update keeps. It is 0 where the marker lacks it. */
  since: v.fallback(v.number(), 0),
  /** Whether the user had opted in to answering when this copy was installed. */
  answering: v.fallback(v.boolean(), false),
});
type Marker = v.InferOutput<typeof Marker>;

/** How Claude Code names what it stores for the plugin in `skills/waypoint`. Another way of loading gets another name. */
const STORE_FILE = /^waypoint_skills-dir-[0-9a-f]+\.json$/;
/** The companion's keys, which tell its store from that of another plugin of the same name. */
const OwnStore = v.record(v.pipe(v.string(), v.regex(/^(?:session|note) /)), v.unknown());

export type Installation = { state: "absent" } | { state: "foreign" } | ({ state: "installed" } & Marker);

/** What could not be done, as a sentence for the user. */
export class CompanionError extends Error {}

export const companionFolder = (configDir: string): string => join(configDir, COMPANION_FOLDER);

/** The build has two plugins, so that one who has not opted in gets no code that a socket could command. */
const pluginIn = (dist: string, answering: boolean): string =>
  join(dist, answering ? "companion-answering" : "companion");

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

export function bundledVersion(dist: string): string {
  const manifest = readJson(join(pluginIn(dist, false), MANIFEST), refuse);
  return v.is(Versioned, manifest) ? manifest.version : refuse(`This build of Waypoint has no companion in ${dist}.`);
}

export function installationIn(configDir: string): Installation {
  if (mistakeIn(configDir) !== null) return { state: "absent" };
  const folder = companionFolder(configDir);
  const stats = explained(`read ${folder}`, () => lstatSync(folder, { throwIfNoEntry: false }));
  if (stats === undefined) return { state: "absent" };
  const marker = v.safeParse(Marker, stats.isDirectory() && readJson(join(folder, INSTALL_MARKER), refuse));
  return marker.success ? { state: "installed", ...marker.output } : { state: "foreign" };
}

/** Each file's bytes by its path, apart from the marker. A link or a socket has null, and so equals no file. */
function filesIn(folder: string): Map<string, Buffer | null> {
  const files = new Map<string, Buffer | null>();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isDirectory()) files.set(relative(folder, path), entry.isFile() ? readFileSync(path) : null);
  }
  files.delete(INSTALL_MARKER);
  return files;
}

/** Whether the installed copy is this build's plugin of that kind, byte for byte. */
export function isBundledCopy(configDir: string, dist: string, answering: boolean): boolean {
  const folder = companionFolder(configDir);
  return explained(`read ${folder}`, () => isDeepStrictEqual(filesIn(folder), filesIn(pluginIn(dist, answering))));
}

/** Whether a process has the installed companion. Claude Code loads plugins as it starts. */
export function companionIn(configDir: string, { startedAt }: Registration): "loaded" | "needs-restart" | "absent" {
  const installation = installationIn(configDir);
  if (installation.state !== "installed") return "absent";
  return startedAt > 0 && startedAt < installation.since ? "needs-restart" : "loaded";
}

export const foreignNotice = (configDir: string): string =>
  `${companionFolder(configDir)} was not installed by Waypoint, and is left as it is.`;

function ownMarker(configDir: string): Marker | null {
  const installation = installationIn(configDir);
  if (installation.state === "foreign") refuse(foreignNotice(configDir));
  return installation.state === "installed" ? installation : null;
}

/** A scratch folder on the same disk, so that whole copies come and go by renaming and no session loads half of one. */
function beside(folder: string, work: (scratch: string) => void): void {
  const scratch = mkdtempSync(join(dirname(folder), ".waypoint-"));
  try {
    work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A newer copy stays, unless it is of the other kind: the user's choice on answering counts for more. */
const outranks = (present: Marker, version: string, answering: boolean): boolean =>
  isOlder(version, present.version) && present.answering === answering;

/** Installs this build's plugin, by default of the kind that is there. Gives the outcome as a sentence. */
export function installCompanion(configDir: string, dist: string, optedIn?: boolean): string {
  const folder = companionFolder(configDir);
  const version = bundledVersion(dist);
  const present = ownMarker(configDir);
  const answering = optedIn ?? present?.answering ?? false;
  if (present !== null && outranks(present, version, answering))
    return `Companion ${present.version} is installed and stays, since it is newer than this Waypoint's ${version}.`;
  const marker: Marker = { version, since: present?.since ?? Date.now(), answering };
  explained(`install the companion in ${folder}`, () => {
    makeFolderIn(configDir, dirname(folder));
    beside(folder, (scratch) => {
      const [fresh, old] = [join(scratch, "fresh"), join(scratch, "old")];
      cpSync(pluginIn(dist, answering), fresh, { recursive: true });
      writeFileSync(join(fresh, INSTALL_MARKER), `${JSON.stringify(marker)}\n`);
      if (present !== null) renameSync(folder, old);
      try {
        renameSync(fresh, folder);
      } catch (error) {
        if (present !== null && !existsSync(folder)) renameSync(old, folder);
        throw error;
      }
    });
  });
  return `Installed companion ${version} for new sessions, in ${folder}.`;
}

/** Replaces a copy of Waypoint's own that is older, altered or of the other kind. Running sessions reload it. */
export function updateCompanion(configDir: string, dist: string, answering: boolean): void {
  const isOutdated = (): boolean => {
    const present = installationIn(configDir);
    if (present.state !== "installed" || outranks(present, bundledVersion(dist), answering)) return false;
    return present.answering !== answering || !isBundledCopy(configDir, dist, answering);
  };
  try {
    if (isOutdated()) installCompanion(configDir, dist, answering);
  } catch (error) {
    // Every window updates as it starts, and losing to another one is no failure.
    if (isOutdated()) throw error;
  }
}

/** The files in which Claude Code keeps the companion's notes and plan texts. */
function storeFiles(configDir: string): string[] {
  const folder = join(configDir, "plugins", "store");
  const files = namesIn(folder, refuse).flatMap((name) => (STORE_FILE.test(name) ? join(folder, name) : []));
  return files.filter((file) => v.is(OwnStore, readJson(file, refuse)));
}

/** Removes the plugin and what it stored, which a running session may write again. Gives the outcome as a sentence. */
export function removeCompanion(configDir: string): string {
  const folder = companionFolder(configDir);
  const isInstalled = ownMarker(configDir) !== null;
  if (isInstalled)
    explained(`remove ${folder}`, () => beside(folder, (scratch) => renameSync(folder, join(scratch, "old"))));
  const stored = storeFiles(configDir);
  for (const file of stored) explained(`remove ${file}`, () => rmSync(file, { force: true }));
  if (isInstalled) return "Removed the companion and what it stored. Restart any session that has it.";
  return `The companion is not installed.${stored.length > 0 ? " Removed what it had stored." : ""}`;
}
