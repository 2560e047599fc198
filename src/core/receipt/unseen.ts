// What a receipt cannot show, said plainly.
import { memoizeRecent } from "../base/memoize";
import { clip, oneLine, plural } from "../base/text";
import type { SessionWork } from "../session/work";
import { type SimpleCommand, simpleCommandsIn } from "../shell";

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
const SCRATCH = /^(?:\/(?:private\/)?(?:tmp|var)\/|\$)|\.log$/;
const COMMANDS_CACHED = 4000;

const isChanging = memoizeRecent((line) => CHANGES_FILES.test(line), COMMANDS_CACHED);
const mayChangeFiles = ({ words, writesTo }: SimpleCommand): boolean =>
  writesTo.some((path) => !SCRATCH.test(path)) || isChanging(words.join(" "));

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

export function unseenIn(work: readonly SessionWork[], subagentsMissing: number): string[] {
  const isLost = work.some((one) => one.kind === "edit" && one.source === undefined);
  return [
    ...unseenCommands(work),
    ...(subagentsMissing > 0
      ? [`Waypoint cannot see the work of ${plural(subagentsMissing, "subagent")} with no transcript.`]
      : []),
    ...(isLost ? ["A transcript is gone, so only its paths, counts and outcomes are left."] : []),
  ];
}
