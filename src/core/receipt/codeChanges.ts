// The work that makes an earlier run of a check stale.
import { isMarkdown } from "../base/paths";
import type { SessionWork, WorkOf } from "../session/work";
import { simpleCommandsIn } from "../shell";
import { lineOf, targetsOf } from "../shell/commandKinds";

const PROSE =
  /\.(?:mdx|rst|adoc|png|jpe?g|gif|log)$|(?:^|[\\/])(?:README|LICEN[CS]E|CHANGELOG|NOTICE|docs?[\\/][^\\/]+\.txt)$/i;
/** Spares most commands a parse. */
const MAY_WRITE = /\b(?:sed|perl|cp|tee|patch)\s|>(?!&| ?\/dev\/)/;
/** The first two are among a command's moves, and the others write no text. */
const WRITES_NO_CODE = /^(?:(?:git )?(?:mv|rm)|mkdir|touch) /;
const FILE_NAME = /^[^-$].*\.[a-z]\w*$/i;
/** Where output and spare copies are put. */
const SCRATCH = /^\/(?:private\/)?(?:tmp|var)\/|\.(?:txt|out|err|tmp|bak|orig|diff|patch)$/;

const isCode = (path: string): boolean => !isMarkdown(path) && !PROSE.test(path);

/** The files that a command wrote itself, as `sed -i` and `>` do. */
function filesWrittenBy({ text, shell, neverRan }: WorkOf<"command">): string[] {
  if (neverRan || !MAY_WRITE.test(text)) return [];
  return simpleCommandsIn(text, shell)
    .filter((command) => !WRITES_NO_CODE.test(lineOf(command)))
    .flatMap(targetsOf)
    .filter((word) => FILE_NAME.test(word) && !SCRATCH.test(word));
}

export function codeChangesBy(work: SessionWork): number {
  if (work.kind === "edit") return Number(isCode(work.path));
  if (work.kind !== "command") return 0;
  const moved = work.moves.filter(({ from, to }) => isCode(from) || isCode(to ?? from));
  return moved.length + new Set(filesWrittenBy(work).filter(isCode)).size;
}
