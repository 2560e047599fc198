import type { Subject } from "../../core/base/subject";
import type { Snapshot } from "../../core/queue/snapshot";
import type { Focus } from "../../core/view/focus";
import type { ScanService } from "../../tracker/scan/scanService";

/** The snapshot as it will be once a write has been saved and scanned. */
export type Preview = (snapshot: Snapshot) => Snapshot;

/** What the model's own parts know of it. The features take the whole `Model`. */
export interface WindowState {
  readonly snapshot: Snapshot;
  readonly focus: Focus;
  readonly reader: Omit<ScanService, "write" | "show" | "dispose">;
  write: ScanService["write"];
  preview(writing: Promise<void>, preview: Preview): Promise<void>;
  pin(subject: Subject | null): Promise<void>;
}
