import { isScratch } from "../base/fileKinds";
import { memoizeRecent } from "../base/memoize";
import { isWindowsPath, isWithin, relativeTo } from "../base/paths";
import { clip, oneLine, plural } from "../base/text";
import { type FileChange, fileChangesIn, type OtherTexts } from "../changes/changedFiles";
import { totalOf } from "../session/edit";
import type { SessionWork, WorkOf } from "../session/work";
import { type SimpleCommand, simpleCommandsIn } from "../shell";
import { receiptFindings } from "./findings/receiptFindings";
import type { Commit, Receipt, ReceiptDiff, ReceiptFile, ReceiptQuery } from "./receipt";
import { checkRunsIn } from "./runs";
import { type StepsServed, spanFilter, turnStartsIn, workKey } from "./span";

type CommitWork = Extract<SessionWork, { kind: "commit" }>;

const RESET = /^git reset (?:(?:--soft|--mixed|--hard|-q) )*HEAD(?:~(\d*)|\^)(?: (?:--soft|--mixed|--hard|-q))*$/;
/** After these, the latest commits that were seen may not be those at HEAD. */
const MOVES_HEAD = /^(?:git (?:checkout(?!.* -- )|switch|merge|pull|rebase|reset)|gh pr checkout)(?: |$)/;
const MAY_MOVE_HEAD = /\b(?:checkout|switch|merge|pull|rebase|reset)\b/;

/** Lists a script's commands up to its first commit, since a command is logged before the commits that it makes. */
function linesBeforeCommit({ text, shell }: WorkOf<"command">): string[] {
  const lines = simpleCommandsIn(text, shell).map(({ words }) => words.join(" "));
  const end = lines.findIndex((line) => line.startsWith("git commit"));
  return end === -1 ? lines : lines.slice(0, end);
}

/** Without those that were amended, or taken back as by `git reset HEAD~1`. */
function standingCommits(work: readonly SessionWork[]): CommitWork[] {
  const kept: CommitWork[] = [];
  /** How many of the last are known to be the latest on the current branch. */
  let atHead = 0;
  for (const one of work) {
    if (one.kind === "commit") {
      const { branch, amends } = one;
      const isOnBranch = (other: CommitWork): boolean => (other.branch ?? branch) === (branch ?? other.branch);
      if (!kept.slice(-1).every(isOnBranch)) atHead = 0;
      const amended = amends ? kept.findLastIndex(isOnBranch) : -1;
      if (amended !== -1) kept.splice(amended, 1);
      kept.push(one);
      atHead = amended === -1 ? atHead + 1 : Math.max(atHead, 1);
    }
    if (one.kind !== "command" || atHead === 0 || !MAY_MOVE_HEAD.test(one.text)) continue;
    for (const line of linesBeforeCommit(one)) {
      const reset = one.failed ? null : RESET.exec(line);
      const undone = reset ? Math.min(atHead, Number(reset[1] || 1)) : 0;
      kept.length -= undone;
      atHead = !reset && MOVES_HEAD.test(line) ? 0 : atHead - undone;
    }
  }
  return kept;
}

/** The commits that were made in a span. A push after the span counts too. */
export function commitsIn(work: readonly SessionWork[], isInSpan: (work: SessionWork) => boolean): Commit[] {
  const pushes = work.filter((one) => one.kind === "command").filter(({ pushed }) => pushed.length > 0);
  const isPushed = ({ at, branch }: WorkOf<"commit">): boolean =>
    pushes.some((push) => push.at >= at && push.pushed.some((name) => name === "HEAD" || name === (branch ?? name)));
  return standingCommits(work)
    .filter(isInSpan)
    .map((commit) => ({ sha: commit.sha, subject: commit.text, pushed: isPushed(commit), at: commit.at }));
}

// What a receipt cannot show, said plainly.

/** Programs that are run to change files, scripts given inline, and git's ways of changing the checkout. */
const CHANGES_FILES = new RegExp(
  [
    String.raw`^(?:cp|tee|patch|touch|Set-Content|Add-Content|Out-File|Copy-Item)\b`,
    String.raw`^(?:sed|perl)\b.* -\w*i`,
    String.raw`^(?:python3?|node|ruby|bash|sh) (?:-[ce]? ?$|\S+\.(?:py|[cm]?js|rb|sh)\b)|^python3?$`,
    "^git (?:apply|restore|stash|merge|rebase|reset --hard|checkout --)",
    String.raw`(?:^| )(?:--(?:fix|write)|gofmt -w|generate|codegen)(?: |$)|^(?!.* --check).*\b(?:fmt|format)(?: |$)`,
  ].join("|"),
  "i",
);
const VARIABLE_OR_LOG = /^\$|\.log$/;
const COMMANDS_CACHED = 4000;

const isChanging = memoizeRecent((line) => CHANGES_FILES.test(line), COMMANDS_CACHED);
const mayChangeFiles = ({ words, writesTo }: SimpleCommand): boolean =>
  writesTo.some((path) => !isScratch(path) && !VARIABLE_OR_LOG.test(path)) || isChanging(words.join(" "));

function unseenCommands(work: readonly SessionWork[]): string[] {
  const commands = work
    .filter((one) => one.kind === "command")
    .flatMap(({ text, shell }) => simpleCommandsIn(text, shell).find(mayChangeFiles) ?? []);
  const latest = commands.at(-1);
  if (latest === undefined) return [];
  const name = clip(oneLine(latest.words.slice(0, 3).join(" ")), 40);
  const who = commands.length === 1 ? `“${name}”` : `“${name}” and ${plural(commands.length - 1, "other command")}`;
  return [`${who} may have changed files, which Waypoint cannot see.`];
}

function unseenIn(work: readonly SessionWork[], subagentsMissing: number): string[] {
  const isLost = work.some((one) => one.kind === "edit" && one.source === undefined);
  return [
    ...unseenCommands(work),
    ...(subagentsMissing > 0
      ? [`Waypoint cannot see the work of ${plural(subagentsMissing, "subagent")} with no transcript.`]
      : []),
    ...(isLost ? ["A transcript is gone, so only its paths, counts and outcomes are left."] : []),
  ];
}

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

/** Returns the diffs of one file, or of all files when there is no path. */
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
