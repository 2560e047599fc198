import * as vscode from "vscode";

/** All that is needed to make the text again is in the address. The name comes last, since it picks the language. */
export const addressOf = (scheme: string, name: string, parameters: unknown): vscode.Uri =>
  vscode.Uri.from({
    scheme,
    path: `/${name.split(/[\\/]/).filter(Boolean).join("/")}`,
    query: JSON.stringify(parameters),
  });

/** A file system and not a content provider, whose editors VS Code does not restore after a reload. */
export function provideReadOnlyFiles(scheme: string, textOf: (uri: vscode.Uri) => Promise<string>): vscode.Disposable {
  const refuse = (uri: vscode.Uri): never => {
    throw vscode.FileSystemError.NoPermissions(uri);
  };
  async function readFile(uri: vscode.Uri): Promise<Uint8Array> {
    // Other extensions look for their settings beside an open file.
    if (uri.query === "") throw vscode.FileSystemError.FileNotFound(uri);
    return Buffer.from(await textOf(uri));
  }
  const files: vscode.FileSystemProvider = {
    readFile,
    stat: async (uri) => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: (await readFile(uri)).length }),
    readDirectory: () => [],
    onDidChangeFile: () => vscode.Disposable.from(),
    watch: () => vscode.Disposable.from(),
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return vscode.workspace.registerFileSystemProvider(scheme, files, { isReadonly: true, isCaseSensitive: true });
}
