// The lines that changed in a file of settings, each with the keys that it stands under. One reading serves YAML,
// JSON, TOML, INI, XML and scripts, since a hunk cannot be parsed as any of them.
import type { EditText } from "../../session/edit";
import { type DiffLine, diffLine, hunksOf, isComment, netOf } from "./netLines";

export interface Setting {
  sign: "+" | "-";
  /** Without a comment at its end. */
  text: string;
  /** Empty for an item of a list. */
  key: string;
  value: string;
  /** The outermost first. */
  parents: string[];
}

const SECTION = /^\[+([^[\]"',]+)\]+$/;
const PAIR = /^(?:- )?<?["']?([\w@$*./-]+)["']?(?: ?[:=]|>|\() ?(.*)$/;
const LINES_READ = 5000;

const pairOf = (text: string): { key: string; value: string } => {
  const [, key = "", value = text.replace(/^- /, "")] = PAIR.exec(text) ?? [];
  return { key, value: value.replace(/<\/\w+>$|,$/, "").trim() };
};

/** Follows the nesting down a run of lines. */
function withParents(lines: readonly DiffLine[], sign: Setting["sign"]): Setting[] {
  let open: { indent: number; key: string }[] = [];
  return lines.flatMap((line): Setting[] => {
    const text = line.text
      .replace(/ (?:#|\/\/) .*/, "")
      .trim()
      .replace(/,$/, "");
    if ((line.sign !== " " && line.sign !== sign) || !/\w/.test(text) || (isComment(text) && text[0] !== "*"))
      return [];
    const section = SECTION.exec(text)?.[1];
    if (section !== undefined && line.indent === 0) {
      open = [{ indent: -1, key: section }];
      return [];
    }
    // YAML lets a list's items stand level with its key.
    const indent = line.indent + (text.startsWith("- ") ? 1 : 0);
    open = open.filter((parent) => parent.indent < indent);
    const [parents, pair] = [open.map(({ key }) => key), pairOf(text)];
    // Maven names a plugin beside its settings, and not above them. A new one may be as lenient as it likes.
    const parent = open.at(-1);
    if (pair.key === "artifactId" && parent?.key === "plugin" && line.sign === " ") parent.key = pair.value;
    if (pair.key !== "") open.push({ indent, key: pair.key });
    return line.sign === sign ? [{ sign, text, parents, ...pair }] : [];
  });
}

/** The lines above a hunk, from a text of the file that may be older or newer than it. */
function linesAbove(hunk: readonly DiffLine[], start: number, whole: readonly DiffLine[]): DiffLine[] {
  const first = hunk[0]?.text;
  const places = whole.flatMap(({ text }, index) => (text === first ? index : []));
  const [place = 0] = places.sort((a, b) => Math.abs(a + 1 - start) - Math.abs(b + 1 - start));
  return whole.slice(0, start > 1 ? place : 0);
}

/** What the edits come to. A file that the work made counts from its first text. */
export function settingChangesIn(sources: readonly EditText[], current: () => string | null): Setting[] {
  let text: string | null = null;
  const all = sources.flatMap((source) => {
    text = source.before ?? text ?? source.after ?? current();
    const whole = (text ?? "").split("\n", LINES_READ).map((line) => diffLine(" ", line));
    text = source.after ?? text;
    return (source.created ? [] : hunksOf(source)).flatMap((hunk, index) => {
      const lines = [...linesAbove(hunk, source.hunks[index]?.oldStart ?? 0, whole), ...hunk];
      return [...withParents(lines, "-"), ...withParents(lines, "+")];
    });
  });
  const identityOf = ({ parents, text }: Setting): string => `${parents.at(-1)} ${text}`;
  const { added, removed } = netOf(all.map((one) => ({ sign: one.sign, text: identityOf(one) })));
  const left = all.filter((one) => (one.sign === "+" ? added : removed).has(identityOf(one)));
  return [...new Map(left.map((one) => [identityOf(one), one])).values()];
}
