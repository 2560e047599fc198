// Removes from the store what should not be there: what has expired, secrets, format 1 and the remains of killed writes.

import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import { version } from "../../package.json";
import { maskSecrets } from "../core/base/secrets";
import { DAY, HOUR } from "../core/base/time";
import { choicesOf } from "../core/progress/choice";
import { isForgotten } from "../core/progress/retention";
import { hasMarkExpired, markKey } from "../core/view/sessions/marks";
import { ignore, tryReading } from "../system/errors";
import { namesIn, stampOf } from "../system/files";
import type { Index } from "./cache";
import { FORMAT, isSetAside, storeFolder } from "./recordFolder";
import { discardPlan, type Store } from "./store";

/** The name that `atomically` gives a file until it is fully written. */
const TEMPORARY = /\.tmp-\d{10}[\da-f]{6}$/;
/** No write takes this long, so an older temporary file was left by a crash. */
const ABANDONED_MS = HOUR;

const TICKS_KEPT_MS = 180 * DAY;
/** What git showed of a session is of no use without its transcript, which Claude Code keeps for 30 days unless told otherwise. */
const GIT_RECORDS_KEPT_MS = 180 * DAY;
/** A reading of the clock is believed once the clock has gone on from it for this long. */
const SETTLING_MS = 7 * DAY;
const CLOCK_KEY = "clock";

/** The time by which records expire. It is an earlier reading of the clock, so that one jump deletes nothing. */
export function settledTime({ clock }: Store, now: number): number {
  const { settled, pending } = clock.at(clock.pathOf(CLOCK_KEY), ignore) ?? { settled: 0, pending: Infinity };
  if (now >= pending && now - pending < SETTLING_MS) return settled;
  const next = { settled: now < pending ? Math.min(settled, now) : pending, pending: now };
  clock.put(CLOCK_KEY, next, ignore);
  return next.settled;
}

function removeExpired({ sessions, reviewed, plans, git }: Store, time: number): void {
  for (const mark of sessions.read(ignore)) if (hasMarkExpired(mark, time)) sessions.remove(markKey(mark), ignore);
  // A plan may be kept for ever, and its ticks are removed with it.
  for (const { key, owner, changedAt } of reviewed.read(ignore))
    if (time - changedAt > TICKS_KEPT_MS && !existsSync(plans.pathOf(owner))) reviewed.remove(key, ignore);
  for (const path of git.paths(ignore)) {
    const isOld = time - (tryReading(path, ignore, (file) => statSync(file).mtimeMs) ?? time) > GIT_RECORDS_KEPT_MS;
    const record = isOld && git.at(path, ignore);
    if (record) git.remove(record.session, ignore);
  }
}

/** An older Waypoint cannot read that a plan was forgotten, and stores it again. */
function removeForgotten(store: Store): void {
  // Another window may have been making the trail at the moment that its session was forgotten.
  for (const { session } of store.forgotten.read(ignore))
    for (const records of [store.trails, store.git]) records.remove(session, ignore);
  const choices = store.choices.read(ignore);
  for (const { plan } of choicesOf(choices, "forget")) {
    const record = store.plans.at(store.plans.pathOf(plan), ignore);
    if (record && isForgotten(record.entries, choices)) discardPlan(store, plan, ignore);
  }
}

const pathsIn = (folder: string): string[] => namesIn(folder, ignore).map((name) => join(folder, name));

/** False if it failed, and is left for the next start. */
function attempt(change: () => void): boolean {
  try {
    change();
    return true;
  } catch {
    return false;
  }
}

function removeIfAbandoned(path: string): void {
  if (Date.now() - statSync(path).mtimeMs > ABANDONED_MS) rmSync(path);
}

function maskFile(path: string): void {
  const text = readFileSync(path, "utf8");
  const masked = maskSecrets(text);
  if (masked !== text) writeFileSync(path, masked, { mode: 0o600 });
}

/** Gives the stamps of the files that are of this format and hold no secret. Those with a stamp in `clean` are not read again. */
function renewRecords(records: Store[keyof Store], clean: ReadonlySet<string>): string[] {
  return pathsIn(records.folder).flatMap((path) => {
    const isClean =
      clean.has(stampOf(path, ignore) ?? "") ||
      (isSetAside(path) ? attempt(() => maskFile(path)) : path.endsWith(".json") && records.renew(path, ignore));
    return (isClean && stampOf(path, ignore)) || [];
  });
}

export function tidyStore(store: Store, configDir: string, index: Index, now: number): void {
  const root = storeFolder(configDir);
  // Earlier versions kept other caches, with excerpts that they masked less well.
  for (const name of ["readings", "builds"])
    attempt(() => rmSync(join(root, "cache", name), { recursive: true, force: true }));
  removeExpired(store, settledTime(store, now));
  removeForgotten(store);

  const folders = [root, join(root, "cache", "pulls"), ...Object.values(store).map(({ folder }) => folder)];
  for (const path of folders.flatMap(pathsIn)) if (TEMPORARY.test(path)) attempt(() => removeIfAbandoned(path));

  // Each version looks once at each file, since it may know more secrets than the one that wrote it.
  const stamp = `${version} ${FORMAT}`;
  const before = new Set(index.get<string[]>("store", "masked", stamp));
  const clean = Object.values(store).flatMap((records) => renewRecords(records, before));
  if (clean.some((one) => !before.has(one))) index.put("store", "masked", stamp, clean);
}
