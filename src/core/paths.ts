// Transcripts hold the paths of whichever system wrote them, so these take either separator.

const isWindowsPath = (path: string): boolean => /^(?:[a-z]:|\\\\)/i.test(path);

/** One spelling for each path, for comparing only. Windows ignores case, and VS Code lowers the drive letter. */
export function pathKey(path: string): string {
  const spelled = isWindowsPath(path) ? path.replaceAll("\\", "/").toLowerCase() : path;
  return spelled.endsWith("/") ? spelled.slice(0, -1) : spelled;
}

export const isWithin = (path: string, folder: string): boolean =>
  `${pathKey(path)}/`.startsWith(`${pathKey(folder)}/`);

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

export const abbreviateHome = (path: string, home: string): string =>
  pathKey(home) && isWithin(path, home) ? `~${path.slice(pathKey(home).length)}` : path;

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown)$/i.test(path);
