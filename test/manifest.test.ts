// Holds package.json and the extension to each other, both ways.
import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import manifest from "../package.json";
import { ScratchHome, scopeOf } from "./support/configDir";
import { createVscode, registered } from "./support/vscode";

const ROOT = path.join(import.meta.dirname, "..");
const { commands, configuration, configurationDefaults, keybindings, menus, views, walkthroughs } =
  manifest.contributes;
const declared = {
  commands: commands.map(({ command }) => command),
  settings: Object.keys(configuration.properties),
  tabs: manifest.activationEvents.flatMap((event) => event.match(/(?<=^onWebviewPanel:).+/) ?? []),
  views: Object.values(views).flatMap((list) => list.map(({ id }) => id)),
};
const menuItems = Object.values(menus).flat();
const conditions = [...menuItems, ...keybindings, ...commands]
  .flatMap(({ when, enablement }) => when ?? enablement ?? [])
  .join(" ");
const source = fs
  .readdirSync(path.join(ROOT, "src"), { recursive: true })
  .filter((name) => /^(?:extension|core.view).*\.ts$/.test(name))
  .map((name) => fs.readFileSync(path.join(ROOT, "src", name), "utf8"))
  .join("\n");

const found = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
const distinct = (names) => [...new Set(names)].sort();

/** With a mock in place, Vitest loads the whole extension one module at a time. */
const LOADING_MS = 180_000;

beforeAll(async () => {
  const home = new ScratchHome();
  vi.doMock("vscode", () => createVscode({ "waypoint.configDir": home.configDir }));
  // The worker thread needs the bundle, so the same service runs on this one.
  const { LocalScanService } = await import("../src/tracker/scan/localScanService");
  vi.doMock("../src/tracker/scan/workerScanService", () => ({
    WorkerScanService: class extends LocalScanService {
      constructor(_script, _scope, listener) {
        super({ scope: scopeOf(home), now: Date.now, mode: "once" }, listener);
      }
    },
  }));
  const state = { get: (_, fallback) => fallback, update: async () => {} };
  const secrets = { onDidChange: () => {} };
  const context = {
    subscriptions: [],
    asAbsolutePath: (name) => name,
    globalState: state,
    workspaceState: state,
    secrets,
  };
  (await import("../src/extension/main")).activate(context);
  return () => {
    for (const subscription of context.subscriptions) subscription.dispose();
    home.remove();
  };
}, LOADING_MS);

test("the extension activates without an error", () => expect(registered.errors).toEqual([]));

test("the commands and views that are registered are those that are declared, each once", () => {
  expect(registered.commands.toSorted()).toEqual(distinct(declared.commands));
  expect(registered.views.toSorted()).toEqual(distinct(declared.views));
});

test("the settings that are read are those that are declared", () => {
  const read = [
    ...found(source, /\b(?:setting(?:<.*>)?|planFor)\("(waypoint\.[\w.]+)"/g),
    // The companion's, which are carried into options.json.
    ...found(source, /\["[\w.]+", "(waypoint\.[\w.]+)"\],/g).filter((name) => name !== "waypoint.plans"),
    ...found(conditions, /\bconfig\.([\w.]+)/g),
  ];
  expect(distinct(read)).toEqual(distinct(declared.settings));
});

test("every menu item, key and link of the walkthrough runs a registered command", () => {
  const used = [
    ...[...menuItems, ...keybindings].flatMap(({ command }) => command ?? []),
    ...configurationDefaults["terminal.integrated.commandsToSkipShell"],
    ...found(JSON.stringify(walkthroughs), /command:([\w.]+)/gi),
  ];
  expect(registered.commands).toEqual(expect.arrayContaining(used));
});

test("the palette stays short, and a command that it never offers is in a menu or behind a button", () => {
  const { commandPalette, ...others } = menus;
  const inMenus = Object.values(others).flatMap((items) => items.map(({ command }) => command));
  const hidden = commandPalette.filter(({ when }) => when === "false").map(({ command }) => command);
  const behindButtons = [
    "waypoint.dismissDigest",
    "waypoint.showCheckOutput",
    "waypoint.sessions.select",
    "waypoint.why.openDiff",
    "waypoint.why.resume",
  ];
  expect(hidden.filter((id) => ![...inMenus, ...behindButtons].includes(id))).toEqual([]);
  expect(commands.length - commandPalette.length).toBeLessThanOrEqual(15);
});

test("every key works inside a terminal", () => {
  expect(configurationDefaults["terminal.integrated.commandsToSkipShell"]).toEqual(
    keybindings.map(({ command }) => command),
  );
});

test("the context keys that are set are those that the menus ask for, and their views and schemes exist", () => {
  expect(distinct(registered.contextKeys)).toEqual(distinct(found(conditions, /(?<!config\.|== )(waypoint\.\w+)/g)));
  expect(registered.views).toEqual(expect.arrayContaining(found(conditions, /view == (\S+)/g)));
  expect(registered.schemes).toEqual(expect.arrayContaining(found(conditions, /resourceScheme == (\S+)/g)));
});

test("every id that the source names is declared", () => {
  const known = [...Object.values(declared).flat(), ...registered.contextKeys];
  const [panelCommands] = found(source, /type PanelCommand =([^;]+)/g);
  const named = [
    ...found(source, /"(waypoint\.[\w.]+)"/g),
    ...found(panelCommands, /"(\w+)"/g).map((name) => `waypoint.${name}`),
  ];
  // A whole section of settings may be named too.
  expect(named.filter((name) => !known.some((id) => `${id}.`.startsWith(`${name}.`)))).toEqual([]);
});

test.each(Object.entries(configuration.properties))("%s is described, and has a default", (_, setting) => {
  expect(setting.markdownDescription ?? setting.description).toMatch(/\w.*\.$/);
  expect(setting).toHaveProperty("default");
});

test("the icon and the walkthrough's files exist", () => {
  const files = [manifest.icon, ...walkthroughs[0].steps.map(({ media }) => media.markdown ?? media.image)];
  expect(files.filter((file) => !fs.existsSync(path.join(ROOT, file)))).toEqual([]);
});
