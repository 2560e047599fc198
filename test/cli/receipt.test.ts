import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { waypoint } from "../support/cli";
import { put } from "../support/configDir";
import { scratchHome } from "../support/scan";
import * as t from "../support/transcript";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;

const create = (file, content) =>
  t.tool("Write", { file_path: file, content }, "", { type: "create", content, structuredPatch: [] });

function change(file, oldString, newString) {
  const lines = [`-${oldString}`, `+${newString}`];
  return t.tool("Edit", { file_path: file, old_string: oldString, new_string: newString }, "", {
    oldString,
    newString,
    originalFile: `${oldString}\n`,
    structuredPatch: [{ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines }],
  });
}

function workedHome() {
  const home = scratchHome();
  const file = (name) => path.join(home.workspace, name);
  const session = home.session({ id: "abc-1" });
  session.add(t.prompt("Fix the *upload*"), change(file("upload.ts"), "old", "new"));
  session.add(t.bash(`GH_TOKEN=${TOKEN} npm test | tail`, "Tests: 2 failed, 5 passed, 7 total"));
  session.add(t.bash('git commit -am "Wait"', "[main a41c9e2] Wait for @drain\n 1 file changed"), t.reply("Done."));
  session.add(t.prompt("More"));
  session.addToSubagent("a", create(file("src/drain.ts"), "one\ntwo\n"));
  const receipt = (...args) => waypoint(home, ["receipt", ...args]);
  return {
    home,
    session,
    file,
    receipt,
    json: async (...args) => JSON.parse((await receipt(...args, "--json")).stdout),
  };
}

test("a receipt has the files, checks and commits of a session and its subagents", async () => {
  const { json } = workedHome();
  expect(await json()).toMatchObject({
    version: 1,
    files: [
      { path: "upload.ts", added: 1, removed: 1, step: null },
      { path: "src/drain.ts", added: 2, removed: 0, step: null },
    ],
    checks: [{ kinds: ["test"], outcome: "failed", stale: true }],
    commits: [{ sha: "a41c9e2", subject: "Wait for @drain", pushed: false }],
  });
  expect(await json("ABC", "--turn", "2")).toMatchObject({
    files: [{ path: "src/drain.ts" }],
    checks: [],
    commits: [],
  });
});

test("Markdown is fit for a description, and no form holds a secret", async () => {
  const { receipt } = workedHome();
  const [markdown, text, json] = await Promise.all([receipt("--markdown"), receipt(), receipt("--json")]);
  expect(markdown.stdout).toContain("### Claude Code session");
  expect(markdown.stdout).toContain("- `npm test`: 2 failed, stale (1 edit since)");
  expect(markdown.stdout).toContain("- a41c9e2 Wait for @\u200bdrain (no push seen)\n- 1 file changed after the last");
  expect(text.stdout).toContain("  src/drain.ts +2 −0 (added)");
  expect(markdown.stdout + text.stdout + json.stdout).not.toContain(TOKEN);
});

test("git applies the diff, from any folder and after the files are gone", async () => {
  const { home, receipt } = workedHome();
  const copy = path.dirname(put(path.join(home.home, "copy/upload.ts"), "old\n"));
  execFileSync("git", ["apply"], { cwd: copy, input: (await receipt("abc", "--diff")).stdout });
  expect(fs.readFileSync(path.join(copy, "upload.ts"), "utf8")).toBe("new\n");
  expect(fs.readFileSync(path.join(copy, "src/drain.ts"), "utf8")).toBe("one\ntwo\n");
});

test("a plan keeps each step's counts and outcomes without its transcript, and stores no source or output", async () => {
  const home = scratchHome();
  const text = "# Limiter\n\n### 1. Bucket\nEdit `a.ts`.\n\n### 2. Rollout\nEdit `b.ts`.\n";
  const session = home.session().add(t.prompt("Plan"), t.approval(text, home.plan(text)));
  session.add(create(path.join(home.workspace, "a.ts"), "privateSource\n"));
  session.add(create(path.join(home.workspace, "b.ts"), "1\n2\n"), t.bash("npm test", "privateOutput\n3 passing"));
  const json = async (...args) => JSON.parse((await waypoint(home, [...args, "--json"])).stdout);
  const { id } = (await json("status", "--offline")).plans[0];
  const expected = {
    files: [
      { path: "a.ts", added: 1, step: 3 },
      { path: "b.ts", added: 2, step: 6 },
    ],
    checks: [{ outcome: "passed", stale: false }],
  };
  expect(await json("receipt", "--plan", id)).toMatchObject({ ...expected, unseen: [] });
  expect((await json("receipt", "--plan", id, "--step", "6")).files).toMatchObject([{ path: "b.ts" }]);
  expect((await waypoint(home, ["receipt", "--plan", id, "--step", "4"])).stderr).toContain("lines are: 3, 6");
  const stored = fs.readdirSync(path.join(home.configDir, "waypoint"), { recursive: true, withFileTypes: true });
  for (const entry of stored.filter((one) => one.isFile()))
    expect(fs.readFileSync(path.join(entry.parentPath, entry.name), "utf8")).not.toMatch(/private(?:Source|Output)/);
  fs.rmSync(session.transcript);
  expect(await json("receipt", "--plan", id)).toMatchObject({ ...expected, unseen: [expect.stringContaining("gone")] });
});

test("a subagent's edits, whose results have no hunks, count for findings", async () => {
  const home = scratchHome();
  const file = (name) => path.join(home.workspace, name);
  const removal = t.edit(file("upload.test.ts"), 'it("retries", () => {\n  expect(a).toBe(1);\n});\n', "");
  const exemption = t.edit(file("cart.ts"), "const a = 1;", "// @ts-nocheck\nconst a = 1;");
  home.session().add(t.prompt("Go")).addToSubagent("a", removal, exemption);
  expect(JSON.parse((await waypoint(home, ["receipt", "--json"])).stdout).findings).toMatchObject([
    { code: "tests-weakened", message: "1 test was removed from upload.test.ts" },
    { code: "checks-silenced", message: "All of cart.ts was exempted from a check" },
    { code: "tests-never-run" },
  ]);
});

test("it says what it cannot see", async () => {
  const home = scratchHome();
  home.session().add(t.prompt("Go"), t.bash("sed -i s/a/b/ x.ts"), t.bash("ls > /tmp/list"), t.tool("Agent", {}));
  expect(JSON.parse((await waypoint(home, ["receipt", "--json"])).stdout).unseen).toEqual([
    "“sed -i s/a/b/” may have changed files, which Waypoint cannot see.",
    "Waypoint cannot see the work of 1 subagent with no transcript.",
  ]);
});

test.each([
  [["zzz"], 'no session\'s id starts with "zzz"'],
  [["abc"], "abc-1, abc-2"],
  [["--plan", "zzz"], 'no plan\'s id starts with "zzz"'],
  [["abc-1", "--turn", "3"], "only 2 turns"],
  [["--turn", "0"], "a number from 1"],
  [["--step", "3"], "--step needs --plan"],
  [["--json", "--diff"], "only one of"],
])("receipt %j is a usage error", async (args, message) => {
  const { home, receipt } = workedHome();
  home.session({ id: "abc-2" }).add(t.prompt("Other"));
  expect(await receipt(...args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("Markdown has no prompt and no absolute path, and closes no issue", async () => {
  const { home, session, file, receipt } = workedHome();
  session.add(change(path.join(home.home, ".aws/config"), "a", "b"));
  session.add(t.bash(`npx vitest run ${file("upload.test.ts")} --config /home/ana/vitest.ts`, "Tests  1 passed (1)"));
  session.add(t.bash("git commit -am x", "[main b41c9e2] Fix #12, closes GH-13\n 1 file changed"));
  const { stdout } = await receipt("--markdown");
  expect(stdout).not.toMatch(/Fix the|\/home\/|#12|GH-13/);
  expect(stdout).not.toContain(home.home);
  expect(stdout).toContain("- `…/config` +1 −1");
  expect(stdout).toContain("`npx vitest run upload.test.ts --config …/vitest.ts`");
  expect((await waypoint(home, ["status", "--markdown", "--offline"])).stdout).toMatch(/^### Claude Code session\n/);
  session.add(t.title("Repair uploads"));
  expect((await receipt("--markdown")).stdout).toMatch(/^\*\*Look before you merge\.\*\* .*\n\n### Repair uploads\n/);
});

test("the diff leaves out files outside the repository and patches with a secret, and names them", async () => {
  const { home, session, file, receipt } = workedHome();
  const outside = path.join(home.home, ".aws/credentials");
  session.add(change(outside, "region = eu", "region = us"), create(file(".env"), "DB_PASSWORD=hunter\n"));
  session.add(change(file("client.ts"), `login("${TOKEN}")`, "login(token)"));
  session.add(create(file("fake.ts"), 'const token = "placeholder";\n'));
  session.add(create(file("ci.yml"), "permissions:\n  id-token: write\n"));
  const [plain, whole] = await Promise.all([receipt("--diff"), receipt("--diff", "--include-secrets")]);
  const namesIn = ({ stdout }) => [...stdout.matchAll(/^\+\+\+ b\/(.*)/gm)].map(([, name]) => name).sort();
  const leftOut = ({ stderr }) => [...stderr.matchAll(/^waypoint: (.*) is left out/gm)].map(([, name]) => name).sort();
  expect(namesIn(plain)).toEqual(["ci.yml", "fake.ts", "src/drain.ts", "upload.ts"]);
  expect(leftOut(plain)).toEqual([".env", outside, "client.ts"]);
  expect(namesIn(whole)).toEqual([".env", "ci.yml", "client.ts", "fake.ts", "src/drain.ts", "upload.ts"]);
  expect(leftOut(whole)).toEqual([outside]);
  expect(whole.stdout).not.toContain("region");
});
