import { isWindowsPath, isWithin, relativeTo } from "../base/paths";
import { type FileChange, fileChangesIn, type OtherTexts } from "../changes/changedFiles";
import { totalOf } from "../session/edit";
import type { SessionWork } from "../session/work";
import { commitsIn } from "./commits";
import { receiptFindings } from "./findings/receiptFindings";
import type { ReceiptQuery } from "./query";
import type { Receipt, ReceiptDiff, ReceiptFile } from "./receipt";
import { checkRunsIn } from "./runs";
import { type StepsServed, spanFilter, turnStartsIn, workKey } from "./span";
import { unseenIn } from "./unseen";

/** All the work of a session or a plan, with its texts as far as the transcripts still exist. */
export interface WorkRecord extends Pick<Receipt, "title" | "heading" | "root"> {
  /** In order of time. */
  work: readonly SessionWork[];
  served: StepsServed;
  subagentsMissing: number;
}

function nameOf(root: string, path: string): string {
  const name = relativeTo(root, path);
  return isWithin(path, root) && isWindowsPath(path) ? name.replaceAll("\\", "/") : name;
}

const named = (root: string, { file }: FileChange): ReceiptFile => ({
  ...file,
  name: nameOf(root, file.path),
  renamedFrom: file.renamedFrom && nameOf(root, file.renamedFrom),
});

/** What a command removes outside the project is mostly its own temporary files. */
const isListed = (root: string, { file }: FileChange): boolean =>
  file.status !== "deleted" || file.known !== "nothing" || isWithin(file.path, root);

export function receiptOf(query: ReceiptQuery, record: WorkRecord, others: OtherTexts): Receipt {
  const { title, heading, root, work, served, subagentsMissing } = record;
  const isInSpan = spanFilter(query.span, work, served);
  const filesWhere = (holds: (one: SessionWork) => boolean): ReceiptFile[] =>
    fileChangesIn(work, holds, others)
      .filter((change) => isListed(root, change))
      .map((change) => named(root, change));
  const files = filesWhere(isInSpan);
  const lineOf = (one: SessionWork): number | null => served[workKey(one)] ?? null;
  const inSpan = work.filter(isInSpan);
  const lines = new Set(inSpan.map(lineOf));
  const steps = [...lines].flatMap((line) => {
    const own = lines.size === 1 ? files : filesWhere((one) => isInSpan(one) && lineOf(one) === line);
    return own.length === 0 ? [] : { line, files: own, ...totalOf(own) };
  });
  const scripts = new Map(inSpan.flatMap((one) => (one.kind === "command" ? [[one.call, one.text] as const] : [])));
  const commits = commitsIn(work, isInSpan);
  const committedAt = work.findLast(({ kind }) => kind === "commit")?.at ?? 0;
  const runs = checkRunsIn(work);
  return {
    query,
    title,
    heading,
    root,
    turns: Math.max(1, turnStartsIn(work).length),
    files,
    steps,
    checks: runs.flatMap((run) => {
      const script = scripts.get(run.call);
      return run.source === "command" && script !== undefined ? { ...run, script } : [];
    }),
    commits,
    changedAfterCommit:
      commits.length === 0 ? [] : files.filter(({ changedAt }) => changedAt > committedAt).map(({ name }) => name),
    findings: receiptFindings({ subject: query.subject, root, work, runs, others }),
    unseen: unseenIn(inSpan, subagentsMissing),
  };
}

/** Of one file, or with no path of all. */
export function diffsOf(
  { span }: ReceiptQuery,
  path: string | null,
  { root, work, served }: WorkRecord,
  others: OtherTexts,
): ReceiptDiff[] {
  return fileChangesIn(work, spanFilter(span, work, served), others)
    .filter((change) => isListed(root, change) && (path === null || change.file.path === path))
    .map((change) => ({ file: named(root, change), diff: change.diff() }));
}
