// The files that a plan names, and how they compare with those that were changed.
import { spelled } from "../../base/fileKinds";

const EXTENSIONS =
  "[cm]?[jt]sx?|py|pyi|rb|go|rs|java|kts?|swift|scala|dart|php|lua|exs?|erl|clj|hs|ml|zig|cs|fs|[ch]|cc|[ch]pp|mm|sh|bash|zsh|ps1|sql|proto|graphql|prisma|tf|nix|vue|svelte|astro|html?|erb|s?css|less|mdx?|rst|txt|tex|jsonc?|ya?ml|toml|ini|cfg|conf|xml|csv|gradle|cmake|ipynb|svg|mod|plist";
const FILE = new RegExp(
  String.raw`(?:[^/.]\.(?:${EXTENSIONS})|(?:^|/)(?:dockerfile|makefile|justfile|gemfile|\.(?:env[\w.]*|\w+ignore|\w+rc)))$`,
);
/** Products whose names look like files. */
const PRODUCT = /^(?:node|next|nuxt|vue|react|express|three|chart|d3|nest)\.js$/;
/** The words of a line that may be paths, each spelled without a leading `./` or a line number. */
export const pathsIn = (line: string): string[] =>
  (spelled(line.replaceAll("\\_", "_")).match(/(?:[\p{L}\p{N}_@~$./+-]|(?<=\/)[[(][\w.]+[\])])+/gu) ?? [])
    .filter((word) => /[./].|file$/.test(word))
    .map((word) => word.replace(/^(?:[@~]\/|\.{1,3}\/|\/)+|(?<!\.)\.+$/g, ""))
    .filter((word) => /[./]|file$/.test(word));

/** A name in the plan's own letter case. */
export function asWritten(name: string, lines: readonly string[]): string {
  const line = lines.find((one) => spelled(one).includes(name));
  return line?.slice(spelled(line).indexOf(name)).slice(0, name.length) ?? name;
}

export const isFileName = (path: string): boolean => FILE.test(path) && !PRODUCT.test(path);

const endsInPath = (path: string, end: string): boolean => path.endsWith(end) && path.at(-end.length - 1) === "/";

/** Whether a path is the one that a plan names, perhaps by its end only. Both are `spelled`. */
export const isNamedBy = (path: string, name: string): boolean =>
  path === name || endsInPath(path, name) || endsInPath(name, path);
