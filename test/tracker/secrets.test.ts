import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { carrying, task } from "../support/carrying";
import { put } from "../support/configDir";
import { statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const SECRET = "q7Vd2xLm9RtB4nWz8KcY";
const COMMAND = `API_KEY=${SECRET} npm run db:migrate`;

function storedWith(home, text) {
  const root = path.join(home.configDir, "waypoint");
  const paths = fs.readdirSync(root, { recursive: true }).map((name) => path.join(root, name));
  return paths.filter((file) => fs.statSync(file).isFile() && fs.readFileSync(file, "utf8").includes(text));
}

test("a secret is neither stored nor exported, wherever the command is quoted or cut", () => {
  const { home, session, edit, window } = carrying();
  session.add(t.say(`Step 3 is next: ${COMMAND}`), t.bash(COMMAND), task("1", COMMAND));
  session.add(t.say(`API_KEY=${SECRET} ${"x".repeat(179)}`), edit("src/bucket.ts"));
  session.add(t.bash(`${"true; ".repeat(43)}psql postgres://me:${SECRET}/${SECRET}@db/shop`));
  session.add(t.handoff({ summary: COMMAND, items: [{ text: COMMAND }] }), t.reply(`Shall I run ${COMMAND}?`));
  home.session().add(t.prompt(`Run ${COMMAND}`));
  expect(JSON.stringify(window.status())).not.toContain(SECRET);
  expect(storedWith(home, SECRET)).toEqual([]);
  expect(window.snapshot().plans[0].steps[2].evidence).toContainEqual(
    expect.objectContaining({ kind: "command", text: "API_KEY=*** npm run db:migrate" }),
  );
});

test("a dialog's card shows the real command in every window, while the JSON and the cache do not", () => {
  const { home, session, window } = carrying();
  session.add(t.call("Bash", { command: COMMAND })).waiting();
  for (const one of [window, windowOn(home)]) expect(JSON.stringify(one.panel())).toContain(COMMAND);
  expect(statusIn(home).waiting).toMatchObject([{ text: "Allow Bash: API_KEY=*** npm run db:migrate" }]);
  expect(storedWith(home, SECRET)).toEqual([]);
});

test("a remote's password is not cached", () => {
  const { home, session, window } = carrying();
  execFileSync("git", ["init", "--quiet", home.workspace]);
  execFileSync("git", [
    "-C",
    home.workspace,
    "remote",
    "add",
    "origin",
    `https://me:${SECRET}@github.com/acme/api.git`,
  ]);
  session.add(t.bash("gh pr merge 7"));
  expect(window.status().sessions[0].pulls).toEqual(["https://github.com/acme/api/pull/7"]);
  expect(storedWith(home, SECRET)).toEqual([]);
});

test("what was stored unmasked is shown masked, and masked on disk by a window of any project", () => {
  const { home, session, window } = carrying();
  session.add(t.bash(COMMAND), t.handoff({ summary: COMMAND })).exit();
  const status = window.status();
  const { plans } = window.snapshot();
  fs.rmSync(session.transcript);
  fs.rmSync(path.join(home.configDir, "waypoint/cache"), { recursive: true });
  for (const file of storedWith(home, "***")) put(file, fs.readFileSync(file, "utf8").replaceAll("***", SECRET));
  put(path.join(home.configDir, "waypoint/cache/readings/old/sessions/a"), COMMAND);
  put(path.join(home.configDir, "waypoint/work/a.json.1.damaged"), `[{"text":"${COMMAND}`);
  expect(storedWith(home, SECRET)).toHaveLength(4);

  const other = windowOn(home, { folders: [path.join(home.home, "other")] });
  const shown = windowOn(home, { build: null }).snapshot();
  expect(JSON.stringify([shown.plans, shown.waits])).not.toContain(SECRET);
  other.status();
  other.scanner.tidyCache();
  expect(storedWith(home, SECRET)).toEqual([]);
  expect(statusIn(home).waiting).toEqual(status.waiting);
  expect(windowOn(home).snapshot().plans[0].steps).toEqual(plans[0].steps);
});
