// The flags that say what a tracker looks at, which `status`, `sessions` and `doctor` share.

import { resolve } from "node:path";
import type { parseArgs } from "node:util";
import { chooseConfigDir, withOtherConfigDirs } from "../agents/claude/configDir";
import { projectFoldersAround } from "../agents/claude/projects";
import { DEFAULT_POLL_INTERVAL } from "../core/pulls/schedule";
import type { Snapshot } from "../core/queue/snapshot";
import { readingNotice } from "../core/view/panel/panelView";
import { allowedHosts } from "../forges/hosts";
import { commandLineTokens } from "../forges/tokens";
import { openStore } from "../store/store";
import { LocalScanService, type ScanServiceOptions } from "../tracker/scan/localScanService";
import { Scanner } from "../tracker/scan/scanner";
import type { Scope } from "../tracker/scan/scope";
import { foldersOf } from "../tracker/scan/scope";
import { Tracker } from "../tracker/tracker";
import { showProgress, UsageError, warn } from "./command";
import { configDirOf, refuseMistaken } from "./configDir";

const RECENT_DAYS = 14;

export const TRACKING_USAGE = "[--workspace DIR | --all] [--config-dir DIR]... [--offline] [--host HOST=KIND[,API]]...";

export const TRACKING_OPTIONS = {
  workspace: { type: "string" },
  all: { type: "boolean" },
  "config-dir": { type: "string", multiple: true },
  offline: { type: "boolean" },
  host: { type: "string", multiple: true },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof TRACKING_OPTIONS }>>["values"];

export function scopeFor(flags: Flags, mode: ScanServiceOptions["mode"]): Scope {
  if (flags.all && flags.workspace !== undefined) throw new UsageError("give either --workspace or --all, not both");
  const [named, ...others] = flags["config-dir"] ?? [];
  // A pane may well be opened before Claude Code has made its folder.
  const first =
    mode === "watch" && named ? refuseMistaken(chooseConfigDir(named)) : configDirOf({ "config-dir": named });
  return {
    configDirs: withOtherConfigDirs(first, others),
    folders: flags.all ? null : [resolve(flags.workspace ?? ".")],
    elsewhere: false,
    recentDays: flags.all ? null : RECENT_DAYS,
    keepFinishedDays: 0,
    trusted: true,
  };
}

export function trackerFor(flags: Flags, mode: ScanServiceOptions["mode"], narrowed: Partial<Scope> = {}): Tracker {
  const hosts = allowedHosts(flags.host?.map(parseHostFlag) ?? []);
  if (hosts.problems.length > 0) throw new UsageError(hosts.problems.join("\n"));
  const scope = { ...scopeFor(flags, mode), ...narrowed };
  return new Tracker({
    openScanService: (listener) => new LocalScanService({ scope, now: Date.now, mode }, listener),
    forges: flags.offline
      ? null
      : { hosts: () => hosts, tokens: commandLineTokens(Date.now), interval: () => DEFAULT_POLL_INTERVAL },
    now: Date.now,
  });
}

/** Shows how far a long read is, and fails if nothing could be read. */
export async function readOnce(tracker: Tracker, start: () => Promise<void>): Promise<Snapshot> {
  if (process.stderr.isTTY) tracker.subscribe((snapshot) => showProgress(readingNotice(snapshot)));
  await start();
  const { snapshot } = tracker;
  if (snapshot.search === null) throw new UsageError(snapshot.problems.map(({ message }) => message).join("\n"));
  return snapshot;
}

/** Reads `HOST=KIND[,API]` into an entry for `allowedHosts`, which says what is wrong with it. */
export function parseHostFlag(text: string): unknown {
  const [, host, kind, api] = /^([^=]*)=?([^,]*)(?:,(.*))?$/s.exec(text) ?? [];
  return api === undefined ? { host, kind } : { host, kind, api };
}

/** Spares a command that asks about the trails of one repository a look at every other's. */
export function scannerForTrails(scope: Scope): Scanner {
  const folders = foldersOf(scope, openStore(scope.configDirs[0]), warn);
  const projectFolders = folders && scope.configDirs.flatMap((one) => projectFoldersAround(one, folders, warn));
  return new Scanner({ ...scope, ...(projectFolders && { projectFolders }), skipsVerdicts: true }, Date.now);
}

/** Reads every folder's sessions in a config dir, for a command that needs no tracker. */
export function scannerOn(configDir: string, narrowed: Partial<Scope> = {}): Scanner {
  const scope = { folders: null, elsewhere: true, recentDays: null, keepFinishedDays: 0, trusted: false };
  const scanner = new Scanner({ configDirs: [configDir], ...scope, skipsVerdicts: true, ...narrowed }, Date.now);
  scanner.readHistory(() => false);
  for (const { message } of scanner.current().problems) warn(message);
  return scanner;
}
