import { createHash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import * as v from "valibot";
import { causeOf, type Report, tryReading } from "../failure";
import { namesIn, readJson } from "../folder";

/** The version of every file on a shelf. A file with a higher one is neither read nor written. */
const FORMAT = 1;

const Envelope = v.object({ version: v.number(), data: v.unknown() });

type Slot<T> = { stamp: string } & ({ kind: "held"; data: T; json: string } | { kind: "newer" });

/** A folder with one small file for each record, so that windows do not undo each other's writes. */
export class Shelf<T> {
  private slots = new Map<string, Slot<T>>();

  constructor(
    readonly folder: string,
    private readonly schema: v.GenericSchema<unknown, T>,
  ) {}

  /** Parses only the files that changed since the last call. */
  read(report: Report): T[] {
    const slots = new Map<string, Slot<T>>();
    for (const name of namesIn(this.folder, report)) {
      const path = join(this.folder, name);
      if (name.endsWith(".damaged"))
        report(`A damaged record was set aside as ${path}. Delete it to clear this message.`);
      const slot = name.endsWith(".json") ? this.load(path, report) : null;
      if (slot?.kind === "newer")
        report(`Some records in ${this.folder} are from a newer Waypoint, and are left alone.`);
      if (slot) slots.set(path, slot);
    }
    this.slots = slots;
    return [...slots.values()].flatMap((slot) => (slot.kind === "held" ? [slot.data] : []));
  }

  /** Writes the record, unless the last read found it just so. */
  put(key: string, data: T, report: Report): void {
    const path = this.pathOf(key);
    const slot = this.slots.get(path);
    // The schema puts the fields in one order, so equal records are equal text.
    const json = JSON.stringify(v.parse(this.schema, data));
    if (slot?.kind === "newer" || slot?.json === json) return;
    this.change(path, report, () => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(path, `{"version":${FORMAT},"data":${json}}\n`, { mode: 0o600 });
    });
  }

  remove(key: string, report: Report): void {
    const path = this.pathOf(key);
    if (this.slots.get(path)?.kind !== "newer") this.change(path, report, () => rmSync(path, { force: true }));
  }

  private pathOf(key: string): string {
    return join(this.folder, `${createHash("sha256").update(key).digest("hex").slice(0, 24)}.json`);
  }

  private change(path: string, report: Report, write: () => void): void {
    try {
      write();
    } catch (error) {
      report(`Cannot save to ${this.folder}: ${causeOf(error)}.`);
    }
    this.slots.delete(path);
  }

  private load(path: string, report: Report): Slot<T> | null {
    const stats = tryReading(path, report, (file) => statSync(file));
    if (stats === null) return null;
    const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
    const known = this.slots.get(path);
    if (known?.stamp === stamp) return known;
    const content = readJson(path, report);
    if (content === undefined) return null;
    const envelope = v.safeParse(Envelope, content);
    if (envelope.success && envelope.output.version > FORMAT) return { kind: "newer", stamp };
    const data = v.safeParse(this.schema, envelope.success ? envelope.output.data : undefined);
    if (data.success) return { kind: "held", stamp, data: data.output, json: JSON.stringify(data.output) };
    const aside = `${path}.${Math.round(stats.mtimeMs)}.damaged`;
    this.change(path, report, () => renameSync(path, aside));
    report(`A damaged record was set aside as ${aside}. Delete it to clear this message.`);
    return null;
  }
}
