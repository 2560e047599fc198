// Gives the edits that only git has seen their texts: from the file as it is now, or else from the repository.

import { isUtf8 } from "node:buffer";
import { TEXT_LIMIT } from "../../core/changes/wholeTexts";
import type { SeenEdit } from "../../core/receipt/git/attribution";
import type { EditText } from "../../core/session/edit";
import type { SessionWork } from "../../core/session/work";
import { ignore, tryReading } from "../../system/errors";
import type { Repository } from "../../system/git";
import { blobIdOf, readBlobs, readCheckedOut } from "../../system/gitFiles";

const TEXTS_IN_MEMORY = 4000;

export class BlobTexts {
  /** By blob id. */
  private readonly texts = new Map<string, string>();
  /** The same texts give the same source, by which diffs and findings remember their results. */
  private readonly sources = new Map<string, EditText>();

  /** With no `repository`, git is not asked. */
  withSources(work: readonly SessionWork[], repository: Repository | null): SessionWork[] {
    if (this.texts.size > TEXTS_IN_MEMORY) for (const kept of [this.texts, this.sources]) kept.clear();
    const seen = work.filter((one): one is SeenEdit => one.kind === "edit" && one.blobs !== undefined);
    const unread = (): string[] =>
      seen.flatMap(({ blobs }) => [blobs.before ?? [], blobs.after ?? []].flat()).filter((id) => !this.texts.has(id));
    const wanted = new Set(unread());
    for (const path of new Set(seen.flatMap(({ path, blobs }) => (wanted.has(blobs.after ?? "") ? path : [])))) {
      const bytes = readCheckedOut(path, TEXT_LIMIT);
      if (bytes) this.keep(blobIdOf(bytes), bytes);
    }
    const missing = [...new Set(unread())];
    if (repository && missing.length > 0) {
      const blobs = tryReading(repository.root, ignore, (root) => readBlobs(root, missing, TEXT_LIMIT));
      for (const [id, bytes] of blobs ?? []) this.keep(id, bytes);
    }
    return work.map((one) => (one.kind === "edit" && one.blobs ? { ...one, source: this.sourceOf(one.blobs) } : one));
  }

  /** A binary file is known by its NUL, as it is in a transcript. */
  private keep(id: string, bytes: Buffer): void {
    this.texts.set(id, isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : `\0${id}`);
  }

  private sourceOf(blobs: SeenEdit["blobs"]): EditText {
    const [before = null, after = null] = [blobs.before, blobs.after].map((id) => this.texts.get(id ?? ""));
    const key = [before === null ? "" : blobs.before, after === null ? "" : blobs.after].join();
    const source = this.sources.get(key) ?? { created: false, before, after, replacements: [], hunks: [] };
    this.sources.set(key, source);
    return source;
  }
}
