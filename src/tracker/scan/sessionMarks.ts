import type { Report } from "../../core/problem";
import { hasExpired, INSTALLED_KEY, markKey, type SessionMark } from "../../core/sessionList/marks";
import type { RecordFolder } from "../../store/recordFolder";
import { fail, ignore } from "../../system/errors";
import { stampOf } from "../../system/files";

/** The user's marks on sessions. There may be thousands, so a live scan looks only at their folder's stamp. */
export class SessionMarks {
  private last: { stamp: string | null; marks: SessionMark[] } | undefined;

  constructor(private readonly records: RecordFolder<SessionMark>) {}

  /** A watcher that was started on a missing folder can miss its files. */
  get pathsToWatch(): string[] {
    return this.last?.stamp ? [this.records.folder] : [];
  }

  /** The very same list while nothing has changed. */
  read(full: boolean, report: Report): readonly SessionMark[] {
    const stamp = stampOf(this.records.folder, report);
    if (full || this.last?.stamp !== stamp) this.last = { stamp, marks: this.records.read(report) };
    return this.last.marks;
  }

  put(marks: readonly SessionMark[]): void {
    this.last = undefined;
    for (const mark of marks) {
      const isRepeat = mark.kind === "installed" && this.records.at(this.records.pathOf(INSTALLED_KEY), fail);
      if (!isRepeat) this.records.put(markKey(mark), mark, fail);
    }
  }

  remove(key: string): void {
    this.last = undefined;
    this.records.remove(key, fail);
  }

  tidy(now: number): void {
    for (const mark of this.records.read(ignore)) if (hasExpired(mark, now)) this.records.remove(markKey(mark), ignore);
  }
}
