// Transcripts hold the paths of whichever system wrote them, so these take either separator.

const MENTIONS_PER_PROMPT = 8;

export const isWindowsPath = (path: string): boolean => /^(?:[a-z]:|\\\\)/i.test(path);

export const isAbsolute = (path: string): boolean => path.startsWith("/") || isWindowsPath(path);

/** macOS may spell `é` as one character or as `e` and an accent, and takes either for the same name. */
export const unicodeFormsOf = (path: string): string[] => [
  ...new Set([path, path.normalize("NFC"), path.normalize("NFD")]),
];

/**
 * For the keys of stored records, which must not change between versions, and so keep their Unicode form. Windows
 * ignores case, and VS Code lowers the drive letter.
 */
export function storedPathKey(path: string): string {
  const spelled = isWindowsPath(path) ? path.replaceAll("\\", "/").toLowerCase() : path;
  return spelled.endsWith("/") ? spelled.slice(0, -1) : spelled;
}

/** One spelling for each path, for comparing only. */
export const pathKey = (path: string): string => storedPathKey(path).normalize("NFC");

/** A missing path is the same as no other. */
export const isSamePath = (one: string | null | undefined, other: string | null | undefined): boolean =>
  typeof one === "string" && typeof other === "string" && pathKey(one) === pathKey(other);

export const isWithin = (path: string, folder: string): boolean =>
  `${pathKey(path)}/`.startsWith(`${pathKey(folder)}/`);

export function baseName(path: string): string {
  const last = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  return last || (path.split(/[\\/]/).findLast(Boolean) ?? path);
}

const separatorOf = (path: string): RegExp | string => (isWindowsPath(path) ? /[\\/]/ : "/");

/** What follows a folder in a path within it. It counts segments, since two spellings may differ in length. */
const after = (folder: string, path: string): string =>
  path.slice(path.split(separatorOf(path), pathKey(folder).split("/").length).join("/").length);

/** A path outside the folder stays whole. */
export const relativeTo = (folder: string, path: string): string =>
  isWithin(path, folder) ? after(folder, path).slice(1) : path;

/** Follows a relative path from a folder, through any `.` and `..`. */
export function resolveFrom(folder: string, path: string): string {
  const separator = separatorOf(folder);
  const segments = folder.replace(/[\\/]$/, "").split(separator);
  for (const segment of path.split(separator)) {
    if (segment === ".." && segments.length > 1) segments.pop();
    else if (segment === ".." && isAbsolute(folder)) continue;
    else if (segment !== "." && segment !== "") segments.push(segment);
  }
  return segments.join("/") || folder.charAt(0);
}

export const absoluteFrom = (folder: string, path: string): string =>
  isAbsolute(path) ? path : resolveFrom(folder, path);

export const expandHome = (path: string, home: string): string => path.replace(/^~(?=$|[\\/])/, () => home);

export const abbreviateHome = (path: string, home: string): string =>
  pathKey(home) && isWithin(path, home) ? `~${after(home, path)}` : path;

/** A path from the top of a disk. A route, such as `/api/users`, starts with none of these folders. */
const PATH_ON_DISK =
  /(?<![\w./~*-])(?:[A-Za-z]:[\\/]|\/(?:home|Users|root|tmp|var|private|mnt|Volumes|opt|srv|etc|usr|nix|work(?:spaces?)?)\/)[^\s"'`:;,)]+/g;

/** For text that others read. A path inside `root` becomes relative, and any other keeps only its last name. */
export function withoutAbsolutePaths(text: string, root = ""): string {
  const inside = new RegExp(String.raw`(?<![\w./-])${root.replace(/\W/g, "\\$&")}(?:[\\/]|(?![\w.-]))`, "g");
  const relative = root.length > 1 ? text.replace(inside, (found) => (found === root ? "." : "")) : text;
  return relative.replace(PATH_ON_DISK, (path) => `…/${baseName(path)}`);
}

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);

/** The Markdown files that a prompt names, each once. A path with spaces has to be in quotes. */
export function markdownPathsIn(prompt: string): string[] {
  if (!/\.(?:md|markdown)/i.test(prompt)) return [];
  const words = prompt.split(/[\s"'`<>()[\],;]+/).map((word) => word.replace(/^@|(?:#L[\d-]+|:\d+)?[.:!?]?$/g, ""));
  const quoted = [...prompt.matchAll(/(["'])([^"'\n]{1,200}\.md)\1/gi)].map(([, , path = ""]) => path);
  return [...new Set([...quoted, ...words].filter(isMarkdown))].slice(0, MENTIONS_PER_PROMPT);
}
