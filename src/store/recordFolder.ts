import { createHash } from "node:crypto";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import * as v from "valibot";
import type { Report } from "../core/base/problem";
import { MASK, masked } from "../core/base/secrets";
import { causeOf, ignore, tryReading } from "../system/errors";
import { makeFolderIn, namesIn, readJson, stampOf } from "../system/files";
import type { Format } from "./formats";

/** The version of every file in a record folder. A file with a higher one is neither read nor written. */
const FORMAT = 1;

const Envelope = v.object({ version: v.number(), data: v.optional(v.unknown()) });

/** Records and caches are written as this, so that none holds a secret. */
export const storedJson = (data: unknown): string => JSON.stringify(masked(data));

type Slot<T> = { stamp: string } & ({ kind: "held"; data: T } | { kind: "newer" });

/** A folder with one small file for each record, so that windows do not undo each other's writes. */
export class RecordFolder<T> {
  private slots = new Map<string, Slot<T>>();
  /** By path, what `stage` was given and `flush` has not written yet. Reads see it in place of the file. */
  private readonly unsaved = new Map<string, T>();

  constructor(
    private readonly configDir: string,
    readonly folder: string,
    private readonly format: Format<T>,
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

  /**
   * All records, or those at some paths. It parses only the files that changed since the last call.
   * Without `recheck`, it does not look for other windows' changes to those that it has read.
   */
  read(report: Report, paths = this.paths(report), recheck = true): T[] {
    const slots = new Map<string, Slot<T>>();
    for (const path of paths) {
      const slot = (recheck ? null : this.slots.get(path)) ?? this.slotAt(path, report);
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

  /** Masks a record that an earlier version saved. False if it could not be read or saved. */
  mask(path: string, report: Report): boolean {
    const slot = this.slotAt(path, report);
    if (slot?.kind !== "held") return false;
    return !this.textOf(slot.data).includes(MASK) || this.write(path, slot.data, report);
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

  pathOf(key: string): string {
    return join(this.folder, `${createHash("sha256").update(key).digest("hex").slice(0, 24)}.json`);
  }

  /** Leaves a file that says the same alone. False if it could not be saved. */
  private write(path: string, data: T, report: Report): boolean {
    const slot = this.slotAt(path, report);
    if (slot?.kind === "newer") return true;
    const text = this.textOf(data);
    if (slot && tryReading(path, ignore, (file) => readFileSync(file, "utf8")) === text) return true;
    return this.change(path, report, () => {
      makeFolderIn(this.configDir, this.folder);
      // fsync is slow, and only a replacement can lose to a power cut what was there before.
      const options = { mode: 0o600, fsync: slot !== null };
      writeFileSync(path, text, options);
    });
  }

  private textOf(data: T): string {
    const record = { version: FORMAT, data: this.format.encode(data) };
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
    const data = v.safeParse(this.format.schema, envelope.success ? envelope.output.data : undefined);
    if (data.success) return { kind: "held", stamp, data: data.output };
    const aside = `${path}.${Date.now()}.damaged`;
    if (this.change(path, report, () => renameSync(path, aside))) report(setAside(aside), "damaged-record");
    return null;
  }
}

export const isSetAside = (path: string): boolean => path.endsWith(".damaged");

const setAside = (path: string): string =>
  `A damaged record was set aside as ${path}. Delete it to clear this message.`;
