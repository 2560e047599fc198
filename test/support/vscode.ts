// Enough of VS Code's API to activate the extension, and to see what it registers.
import manifest from "../../package.json";

export const registered = { commands: [], views: [], schemes: [], contextKeys: [], errors: [] };

/** Stands for any other part of the API: every member of it, and every result of calling it, is the same again. */
const anything = new Proxy(function any() {}, {
  get: (_, key) => (key === "then" ? undefined : anything),
  set: () => true,
  apply: () => anything,
  construct: () => anything,
});
const orAnything = (members) => new Proxy(members, { get: (_, key) => (key in members ? members[key] : anything) });
const addTo = (list) => (name) => list.push(name) && anything;

export const createVscode = (settings) => ({
  ...Object.fromEntries(
    "authentication CodeActionKind comments DiagnosticSeverity Disposable env EventEmitter languages StatusBarAlignment Uri"
      .split(" ")
      .map((name) => [name, anything]),
  ),
  commands: {
    registerCommand: addTo(registered.commands),
    executeCommand: (command, key) => command === "setContext" && registered.contextKeys.push(key),
  },
  window: orAnything({
    terminals: [],
    visibleTextEditors: [],
    activeTextEditor: undefined,
    registerWebviewViewProvider: addTo(registered.views),
    createTreeView: addTo(registered.views),
    showErrorMessage: addTo(registered.errors),
  }),
  workspace: orAnything({
    workspaceFolders: [],
    textDocuments: [],
    registerTextDocumentContentProvider: addTo(registered.schemes),
    registerFileSystemProvider: addTo(registered.schemes),
    getConfiguration: () => ({
      get: (name) => settings[name] ?? manifest.contributes.configuration.properties[name].default,
      inspect: () => undefined,
    }),
  }),
});
