import path from "node:path";
import { expect, test } from "vitest";
import { waypoint } from "../support/cli";
import { put } from "../support/configDir";
import { scratchHome } from "../support/scan";
import * as t from "../support/transcript";

const PLAN = "# Limiter\n\n### 1. Bucket\nKeep the counts in Redis.\n\n### 2. Header\nEdit `b.ts`.\n";
const search = async (home, ...args) => JSON.parse((await waypoint(home, ["search", "--json", ...args])).stdout);

test("search --json finds the turn, within the scope", async () => {
  const home = scratchHome();
  const here = home.session().add(t.prompt("Rotate keys"), t.reply("Done."), t.prompt("Open the Café"), t.reply("Ok."));
  home.session({ cwd: path.join(home.home, "other") }).add(t.prompt("Close the cafe"), t.reply("Done."));
  expect(await search(home, "CAFE")).toEqual({
    version: 1,
    results: [
      {
        session: here.id,
        title: "Rotate keys",
        turn: 2,
        at: expect.stringMatching(/^\d{4}-.*Z$/),
        excerpt: "Open the Café",
      },
    ],
  });
  expect((await search(home, "cafe", "--all")).results).toHaveLength(2);
});

test("search finds a session by its plan's text", async () => {
  const home = scratchHome();
  const file = put(path.join(home.configDir, "plans/plan.md"), PLAN);
  const { id } = home.session().add(t.prompt("Plan it"), t.approval(PLAN, file), t.reply("Done."));
  expect((await search(home, "redis")).results).toMatchObject([
    { session: id, excerpt: expect.stringContaining("Redis") },
  ]);
});

test("search finds a word far into a prompt or a reply", async () => {
  const home = scratchHome();
  const filler = "word ".repeat(1000);
  const { id } = home.session().add(t.prompt(`${filler} zebra`), t.reply(`${filler} quagga`));
  expect((await search(home, "zebra", "quagga")).results).toMatchObject([{ session: id, turn: 1 }]);
});

test("finding nothing is no error, and giving no words is one", async () => {
  const home = scratchHome();
  home.session().add(t.prompt("Rotate keys"));
  expect(await waypoint(home, ["search", "zebra"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No session matches."),
  });
  expect(await waypoint(home, ["search"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("give the words"),
  });
});
