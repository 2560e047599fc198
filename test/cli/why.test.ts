import { execSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { waypoint } from "../support/cli";
import { put } from "../support/configDir";
import { scratchHome } from "../support/scan";
import * as t from "../support/transcript";

const LINE = "const burst = limits.for(route)?.burst ?? 50;";

test("why prints a line's turn with the request that a bare yes answers, and refuses a line that is not there", async () => {
  const home = scratchHome();
  const filePath = put(join(home.workspace, "a.ts"), `\uFEFF${LINE}\r\nconst byHand = writtenByAPerson();\r\n`);
  const call = t.call("Write", { file_path: filePath, content: LINE });
  const result = t.result(call, "", { type: "create", filePath, content: LINE, structuredPatch: [] });
  const prompt = "Default the burst to 50 for each route";
  const { id } = home.session().add(t.prompt(prompt), t.reply("Shall I?"), t.prompt("yes"), call, result);

  const { version, origins } = JSON.parse((await waypoint(home, ["why", "a.ts:1", "--json"])).stdout);
  expect(version).toBe(1);
  expect(origins).toMatchObject([{ session: id, turn: 2, prompt, step: null, commit: null, pulls: [] }]);
  expect(await waypoint(home, ["why", "a.ts:2"])).toMatchObject({
    code: 0,
    stdout: "No known session wrote this line.\n",
  });
  expect(await waypoint(home, ["why", "a.ts:3"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no line 3"),
  });
});

test("why finds a session of a parent folder, and one of a worktree that was removed unseen, also with a damaged index", async () => {
  const home = scratchHome();
  const OTHER = "const refill = limits.for(route)?.refill ?? 10;";
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const sh = (script) => execSync(script, { cwd: home.workspace, env, encoding: "utf8", stdio: "pipe" });
  const writes = (folder, path, line) =>
    home.session({ cwd: join(home.home, folder) }).add(t.prompt("Set the limits"), t.write(put(path, line), line));
  sh("git init -qb main && git config user.name Test && git config user.email test@example.com");
  const above = writes(".", join(home.workspace, "a.ts"), LINE);
  sh("git add . && git commit -qm Burst && git worktree add -q ../work");
  const removed = writes("work", join(home.home, "work/b.ts"), OTHER);
  removed.add(t.bash("git commit -m Refill", sh("cd ../work && git add . && git commit -m Refill")));
  sh("git merge work && git worktree remove ../work");
  const sessionOf = async (line) =>
    JSON.parse((await waypoint(home, ["why", line, "--json"])).stdout).origins[0]?.session;
  expect([await sessionOf("a.ts:1"), await sessionOf("b.ts:1")]).toEqual([above.id, removed.id]);

  sh(`find "${home.configDir}/waypoint/cache" -type f -exec sh -c 'echo "{ half" > "$0"' {} ";"`);
  expect([await sessionOf("a.ts:1"), await sessionOf("b.ts:1")]).toEqual([above.id, removed.id]);
});
