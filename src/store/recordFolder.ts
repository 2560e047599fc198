import { createHash, randomBytes } from "node:crypto";
import { accessSync, constants, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import * as v from "valibot";
import type { Report } from "../core/base/problem";
import { MASK, masked } from "../core/base/secrets";
import { causeOf, ignore, tryReading } from "../system/errors";
import { makeFolderIn, namesIn, readJson, stampOf } from "../system/files";
import type { Format } from "./formats";
import type { Migration } from "./migration";

/** A file with a higher version is neither read nor written. Every release keeps to that, so none damages a later one's. */
export const FORMAT = 2;

/** Windows refuses a rename while another program has the file open, which is worth a short wait. */
const RETRY_MS = 100;

export const storeFolder = (configDir: string): string => join(configDir, "waypoint");

const Envelope = v.object({ version: v.number(), data: v.optional(v.unknown()) });

/** Records and caches are written as this, so that none holds a secret. */
export const storedJson = (data: unknown): string => JSON.stringify(masked(data));

type Slot<T> = { stamp: string } & ({ kind: "held"; data: T; version: number } | { kind: "newer" });

/** A folder with one small file for each record, so that windows do not undo each other's writes. */
export class RecordFolder<T> {
  private slots = new Map<string, Slot<T>>();
  /** By path, what `stage` was given and `flush` has not written yet. Reads see it in place of the file. */
  private readonly unsaved = new Map<string, T>();

  constructor(
    private readonly configDir: string,
    readonly folder: string,
    private readonly format: Format<T>,
    private readonly migration?: Migration<T>,
  ) {}

  paths(report: Report): string[] {
    return this.reportDamaged(report).filter((path) => path.endsWith(".json"));
  }

  /** Reports the files that were set aside, and gives the others. */
  reportDamaged(report: Report): string[] {
    const paths = namesIn(this.folder, report).map((name) => join(this.folder, name));
    for (const path of paths.filter(isSetAside)) report(setAside(path), "damaged-record");
    return paths.filter((path) => !isSetAside(path));
  }

  /** All records, or those at some paths. Only the files that changed since the last call are parsed. */
  read(report: Report, paths = this.paths(report)): T[] {
    const slots = new Map<string, Slot<T>>();
    for (const path of paths) {
      const slot = this.slotAt(path, report);
      if (slot) slots.set(path, slot);
    }
    this.slots = slots;
    const saved = [...slots].flatMap(([path, slot]) =>
      slot.kind === "held" && !this.unsaved.has(path) ? [slot.data] : [],
    );
    return [...saved, ...this.unsaved.values()];
  }

  /** One record, which is not remembered. */
  at(path: string, report: Report): T | null {
    const staged = this.unsaved.get(path);
    if (staged !== undefined) return staged;
    const slot = this.slotAt(path, report);
    return slot?.kind === "held" ? slot.data : null;
  }

  /** Writes the record now, or never. */
  put(key: string, data: T, report: Report): void {
    this.write(this.pathOf(key), data, report);
  }

  /** Brings the file of an earlier version up to this format, and masks it. False if it could not be read or saved. */
  renew(path: string, report: Report): boolean {
    const slot = this.slotAt(path, report);
    if (slot?.kind !== "held") return false;
    const text = this.textOf(slot.data);
    // Reading may put a record's fields in another order, which is no reason to write it again.
    const isMasked = (): boolean => !text.includes(MASK) || holdsNoSecret(path);
    if (slot.version === FORMAT && isMasked()) return true;
    // The draft is named as a temporary file, so that tidying removes what a kill leaves.
    const draft = `${path}.tmp-${String(Date.now()).slice(-10)}${randomBytes(3).toString("hex")}`;
    return this.change(path, report, () => {
      this.save(draft, text, true);
      // Another window may have changed or removed the record during the slow write.
      if (stampOf(path, report) === slot.stamp) renameSync(draft, path);
      else rmSync(draft);
    });
  }

  /** Holds the record until a `flush` succeeds, so that a full disk loses nothing. */
  stage(key: string, data: T): void {
    this.unsaved.set(this.pathOf(key), data);
  }

  flush(report: Report): void {
    for (const [path, data] of this.unsaved) if (this.write(path, data, report)) this.unsaved.delete(path);
  }

  isStaged(key: string): boolean {
    return this.unsaved.has(this.pathOf(key));
  }

  remove(key: string, report: Report): void {
    const path = this.pathOf(key);
    this.unsaved.delete(path);
    if (this.slotAt(path, report)?.kind !== "newer") this.change(path, report, () => rmSync(path, { force: true }));
  }

  /** Removes a record with its damaged copies, which may still be legible. */
  erase(key: string, report: Report): void {
    this.remove(key, report);
    const paths = namesIn(this.folder, report).map((name) => join(this.folder, name));
    for (const path of paths.filter((one) => isSetAside(one) && one.startsWith(this.pathOf(key))))
      this.change(path, report, () => rmSync(path, { force: true }));
  }

  pathOf(key: string): string {
    return join(this.folder, `${createHash("sha256").update(key).digest("hex").slice(0, 24)}.json`);
  }

  /** Leaves a file that says the same alone. False if it could not be saved. */
  private write(path: string, data: T, report: Report): boolean {
    const slot = this.slotAt(path, report);
    if (slot?.kind === "newer") return true;
    const text = this.textOf(data);
    if (slot && holds(path, text)) return true;
    // fsync is slow, and only a replacement can lose to a power cut what was there before.
    return this.change(path, report, () => this.save(path, text, slot !== null));
  }

  private save(path: string, text: string, fsync: boolean): void {
    makeFolderIn(this.configDir, this.folder);
    // `atomically` takes a denied permission for a passing lock, and would wait for each record.
    accessSync(this.folder, constants.W_OK);
    writeFileSync(path, text, { mode: 0o600, fsync, timeout: RETRY_MS });
  }

  private textOf(data: T): string {
    const record = { version: FORMAT, data };
    return `${this.format.isVerbatim ? JSON.stringify(record) : storedJson(record)}\n`;
  }

  private change(path: string, report: Report, write: () => void): boolean {
    this.slots.delete(path);
    try {
      write();
      return true;
    } catch (error) {
      report(`Cannot save to ${this.folder}: ${causeOf(error)}.`, "cannot-save");
      return false;
    }
  }

  private slotAt(path: string, report: Report): Slot<T> | null {
    const stamp = stampOf(path, report);
    if (stamp === null) return null;
    const known = this.slots.get(path);
    const slot = known?.stamp === stamp ? known : this.parse(path, stamp, report);
    if (slot?.kind === "newer")
      report(`Some records in ${this.folder} are from a newer Waypoint, and are left alone.`, "newer-record");
    return slot;
  }

  private parse(path: string, stamp: string, report: Report): Slot<T> | null {
    const content = readJson(path, report);
    if (content === undefined) return null;
    const envelope = v.safeParse(Envelope, content);
    if (envelope.success && envelope.output.version > FORMAT) return { kind: "newer", stamp };
    const { version, data: stored } = envelope.success ? envelope.output : { version: FORMAT, data: undefined };
    const migration = version < FORMAT ? this.migration : undefined;
    const upgraded = v.safeParse(migration?.upgrade ?? v.unknown(), stored);
    const data = v.safeParse(this.format.schema, upgraded.success ? upgraded.output : undefined);
    if (data.success) {
      const key = migration?.keyOf?.(data.output);
      const isOutdone = key !== undefined && !this.moveTo(this.pathOf(key), path);
      return isOutdone ? null : { kind: "held", stamp, version, data: data.output };
    }
    const aside = `${path}.${Date.now()}.damaged`;
    if (this.change(path, report, () => renameSync(path, aside))) report(setAside(aside), "damaged-record");
    return null;
  }

  /** Gives a file the name of its masked key, so that undoing finds it. False if a later record has that name. */
  private moveTo(target: string, path: string): boolean {
    if (target === path) return true;
    const isTaken = existsSync(target);
    this.change(path, ignore, () => (isTaken ? rmSync(path) : renameSync(path, target)));
    return !isTaken;
  }
}

const holds = (path: string, text: string): boolean =>
  tryReading(path, ignore, (file) => readFileSync(file, "utf8")) === text;

const holdsNoSecret = (path: string): boolean =>
  tryReading(path, ignore, (file) => holds(file, `${storedJson(JSON.parse(readFileSync(file, "utf8")))}\n`)) === true;

export const isSetAside = (path: string): boolean => path.endsWith(".damaged");

const setAside = (path: string): string =>
  `A damaged record was set aside as ${path}. Delete it to clear this message.`;
