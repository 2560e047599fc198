import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import manifest from "../package.json";

const ROOT = path.join(import.meta.dirname, "..");
const { commands, configuration, keybindings, walkthroughs } = manifest.contributes;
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
  const keyOf = (id) => keybindings.find(({ command }) => command === id)?.key ?? "";
  const shown = (value) => (JSON.stringify(value).length > 40 ? "See Settings" : `\`${JSON.stringify(value)}\``);
  const reference = [
    "# Commands and settings",
    "## Commands",
    "In the Command Palette, each title starts with “Waypoint:”.",
    table(
      ["Command", "Id", "Key"],
      commands.map(({ title, command }) => [title, `\`${command}\``, keyOf(command)]),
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
  await expect(`${reference.join("\n\n")}\n`).toMatchFileSnapshot("../docs/reference.md");
});

test.each(settings)("%s is described, and has a default", (_, setting) => {
  expect(setting.markdownDescription ?? setting.description).toMatch(/\w.*\.$/);
  expect(setting).toHaveProperty("default");
});

test("every command that is declared has a handler", () => {
  const source = filesIn("src/extension", ".ts").map(read).join("\n");
  const isHandled = ({ command }) => new RegExp(`\\b${command.split(".")[1]}(?:[:,(]|")`).test(source);
  expect(commands.filter((command) => !isHandled(command))).toEqual([]);
});

test("the icon and the walkthrough's files and commands exist", () => {
  const { steps } = walkthroughs[0];
  for (const file of [manifest.icon, ...steps.map(({ media }) => media.markdown ?? media.image)])
    expect(read(file)).not.toBe("");
  for (const [, id] of JSON.stringify(steps).matchAll(/command:([\w.]+)/gi))
    expect(commands.map(({ command }) => command)).toContain(id);
});

test.each(PAGES)("%s links to files that exist, and names commands and settings that do", (page) => {
  const text = read(page).replace(/```[\s\S]*?```/g, "");
  for (const [, target] of text.replace(/`[^`]*`/g, "").matchAll(/\]\((?!https?:|#)([^)#]+)/g))
    expect(fs.existsSync(path.join(ROOT, path.dirname(page), target)), target).toBe(true);
  for (const [, title] of text.matchAll(/\*\*Waypoint:\s([^*]+)\*\*/g))
    expect(commands.map((command) => command.title)).toContain(title.replace(/\s+/g, " "));
  const names = [...settings.map(([name]) => name), ...commands.map(({ command }) => command), "waypoint.vsix"];
  for (const [, name] of text.matchAll(/`(waypoint\.[\w.]*\w)`/g))
    expect(
      names.some((known) => known.startsWith(name)),
      name,
    ).toBe(true);
});
