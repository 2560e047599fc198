import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import manifest from "../package.json";

const ROOT = path.join(import.meta.dirname, "..");
const { commands, configuration, keybindings } = manifest.contributes;
const settings = Object.entries(configuration.properties);
const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");
const filesIn = (folder, extension) =>
  fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .flatMap((name) => (name.endsWith(extension) ? path.join(folder, name) : []));
const PAGES = ["README.md", ...filesIn("docs", ".md"), ...filesIn("media", ".md")];

const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

test("the reference lists every command and setting; `npm test -- -u` writes it", async () => {
  const keysOf = (id) => keybindings.filter(({ command }) => command === id).map(({ key }) => ` (${key})`);
  const shown = (value) => (JSON.stringify(value).length > 40 ? "See Settings" : `\`${JSON.stringify(value)}\``);
  const reference = [
    "## Commands",
    "The Command Palette offers those that fit the moment, after “Waypoint:”. The rest are in the views' ⋯ menus and the rows' context menus. Each id starts with `waypoint.`.",
    table(
      ["Command", "Id"],
      commands.map(({ title, command }) => [title + keysOf(command), `\`${command.replace("waypoint.", "")}\``]),
    ),
    "## Settings",
    table(
      ["Setting", "Default", "Meaning"],
      settings.map(([name, setting]) => [
        `\`${name}\``,
        shown(setting.default),
        setting.markdownDescription ?? setting.description,
      ]),
    ),
  ];
  const [written] = read("docs/reference.md").split("## Commands\n");
  await expect(`${written}${reference.join("\n\n")}\n`).toMatchFileSnapshot("../docs/reference.md");
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.+)/gm)].map(([, text]) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every file that the architecture page names exists", () => {
  const named = [...read("docs/architecture.md").matchAll(/`((?:[\w.]+\/)+[\w.]*)`/g)].map(([, name]) => name);
  const exists = (name) => ["", "src"].some((folder) => fs.existsSync(path.join(ROOT, folder, name)));
  const inSource = named.filter((name) => /\.\w+$/.test(name));
  expect(inSource.length).toBeGreaterThan(10);
  expect(inSource.filter((name) => !exists(name))).toEqual([]);
});

test.each(PAGES)("%s links to files that exist, and names commands and settings that do", (page) => {
  const text = read(page).replace(/```[\s\S]*?```/g, "");
  for (const [, file, anchor] of text.replace(/`[^`]*`/g, "").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)/g)) {
    const target = file ? path.join(path.dirname(page), file) : page;
    expect(fs.existsSync(path.join(ROOT, target)), file).toBe(true);
    if (anchor) expect(anchorsOf(target)).toContain(anchor);
  }
  for (const [, title] of text.matchAll(/\*\*Waypoint:\s([^*]+)\*\*/g))
    expect(commands.map((command) => command.title)).toContain(title.replace(/\s+/g, " "));
  const names = [...settings.map(([name]) => name), ...commands.map(({ command }) => command), "waypoint.vsix"];
  for (const [, name] of text.matchAll(/`(waypoint\.[\w.]*\w)`/g))
    expect(
      names.some((known) => known.startsWith(name)),
      name,
    ).toBe(true);
});
