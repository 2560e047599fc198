import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { verificationState } from "../../src/core/progress/verification/verification";
import { carrying, task, UNMARKED } from "../support/carrying";
import { waypoint } from "../support/cli";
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
  const shown = windowOn(home).snapshot();
  expect(JSON.stringify([shown.plans, shown.waits])).not.toContain(SECRET);
  other.status();
  other.scanner.tidy();
  expect(storedWith(home, SECRET)).toEqual([]);
  expect(statusIn(home).waiting).toEqual(status.waiting);
  expect(windowOn(home).snapshot().plans[0].steps).toEqual(plans[0].steps);
});

const TOKEN = `ghp_${SECRET}${SECRET}`;

test("a token in feedback, a question, a title or a plan is neither stored nor printed", async () => {
  const text = UNMARKED.replace("Rate limiter", `Revoke ${TOKEN}`).replace("Token bucket", `Take ${TOKEN} out`);
  const { home, file, session } = carrying(text);
  const presented = t.present(text, file);
  session.add(presented, t.rejection(presented, `Use ${TOKEN} instead`), t.approval(text, file));
  session.add(t.ask(`Deploy with ${TOKEN}?`, "Yes", "No")).waiting();
  home.session().add(t.prompt("Go"), t.title(`${"Deploy ".repeat(8)}${TOKEN}`));
  for (const args of [
    ["status"],
    ["status", "--markdown"],
    ["status", "--json"],
    ["sessions"],
    ["sessions", "--json"],
  ]) {
    const { stdout } = await waypoint(home, [...args, "--offline"]);
    expect(stdout).toContain("Revoke");
    expect(stdout).not.toContain(SECRET.slice(0, 6));
  }
  expect(storedWith(home, SECRET.slice(0, 6))).toEqual([]);
});

const WITH_SECRETS = `# ${TOKEN}

- [ ] Take ${TOKEN} out
  -----BEGIN PRIVATE KEY-----
  ${SECRET}
  -----END PRIVATE KEY-----
- [ ] Set API_KEY=${SECRET}
- [ ] Set API_KEY=${SECRET}2

## Verification

- Log in with ${TOKEN}
`;

const OLD_NAMES = { entries: "deeds", event: "moment", planName: "slug", statusChanges: "marks" };
const inFormat1 = (json) =>
  json.replace('"version":2', '"version":1').replace(/(?<=")\w+(?=":)/g, (name) => OLD_NAMES[name] ?? name);

test.each(["this", "an earlier"])(
  "a masked plan keeps its steps, ticks and corrections, stored by %s version",
  (by) => {
    const { home, file, session, window, plan } = carrying(WITH_SECRETS);
    const { id, steps, verification } = plan();
    const { reviewed } = window.scanner.records.store;
    const [{ key }] = verification;
    window.scanner.writes.choose({ kind: "correct", plan: id, step: steps[0].id, status: "done", at: Date.now() });
    reviewed.put(key, { key, owner: id, changedAt: 0 }, expect.fail);
    const outline = (one) => [one.id, one.findings, one.steps.map((step) => [step.id, step.line, step.status])];
    const before = outline(plan());
    expect(plan().steps.map(({ status }) => status)).toEqual(["done", "pending", "pending"]);
    if (by !== "this") {
      fs.rmSync(path.join(home.configDir, "waypoint/cache"), { recursive: true });
      for (const one of storedWith(home, "***"))
        put(one, inFormat1(fs.readFileSync(one, "utf8")).replace(/(?<=Take |with )\*{3}/g, TOKEN));
    }

    for (const gone of [null, session.transcript, file]) {
      if (gone) fs.rmSync(gone);
      const later = windowOn(home);
      const [now, ...others] = later.snapshot().plans;
      expect([outline(now), now.onDisk, others]).toEqual([before, gone !== file, []]);
      const ticks = new Map(later.scanner.records.store.reviewed.read(expect.fail).map((tick) => [tick.key, 0]));
      expect(verificationState(now.verification[0], ticks)).toBe("ticked");
      later.scanner.tidy();
      expect(storedWith(home, SECRET)).toEqual([]);
    }
  },
);

test("a plan with no title or steps is still its file's once its text is masked", () => {
  const { home, session, window } = carrying(`Rotate ${TOKEN} today.\n`);
  window.status();
  fs.rmSync(session.transcript);
  expect(windowOn(home).snapshot().plans).toMatchObject([{ onDisk: true, problem: null }]);
});
