import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../../support/checkout";
import * as t from "../../support/transcript";

const OLD = "export const limits = loadLimitsFromDisk();";
const BURST = "const burst = limits.for(route)?.burst ?? 50;";
const REFILL = "const refill = limits.for(route)?.refill ?? 10;";
const REST = Array.from({ length: 6 }, (_, index) => `export const route${index} = registerRoute(${index});\n`).join(
  "",
);
const FILES = { "a.ts": `${OLD}\n${REST}`, "b.ts": "export {};\n" };

async function edited(...lines) {
  const repo = await checkout(FILES);
  repo.session.add(t.reply("Ready."), t.prompt("Default the burst to 50"));
  for (const line of lines) await repo.edit("a.ts", line);
  const why = (name, line, text = readFileSync(join(repo.cwd, name), "utf8")) => {
    const number = text.split("\n").findIndex((one) => one.trim() === line) + 1;
    return repo.service.why({ path: join(repo.cwd, name), line: { number, text } });
  };
  const origin = { session: repo.session.id, turn: 2, prompt: "Default the burst to 50" };
  return { ...repo, why, origin, head: () => repo.sh("git rev-parse HEAD").trim() };
}

test("an uncommitted line is traced in the unsaved text, and a person's line is not", async () => {
  const { why, origin } = await edited(BURST);
  const unsaved = `${REFILL}\r\n\r\n${BURST}\r\n${OLD}\r\n`;
  expect((await why("a.ts", BURST, unsaved)).origins).toMatchObject([{ ...origin, commit: null }]);
  expect(await why("a.ts", REFILL, unsaved)).toEqual({ origins: [], isUnclear: false });
  expect(await why("a.ts", OLD)).toEqual({ origins: [], isUnclear: false });
});

test("a line is traced through a squash merge and a rename", async () => {
  const { why, origin, sh, head, service, cwd } = await edited(BURST);
  sh("git switch -qc work && git commit -qam Work && git switch -q main && git merge --squash work");
  sh("git commit -qm Squash && git branch -D work");
  const commit = head();
  sh("git mv a.ts é.ts && git commit -qm Rename");
  expect((await why("é.ts", BURST)).origins).toMatchObject([{ ...origin, commit }]);
  expect((await service.why({ path: join(cwd, "é.ts"), line: null })).origins).toMatchObject([origin]);
  expect((await service.why({ path: join(cwd, "b.ts"), line: null })).origins).toEqual([]);
});

test("a line that a person moved to another file keeps its turn", async () => {
  const { why, origin, sh, head } = await edited(BURST, REFILL);
  sh("git commit -qam Work");
  const commit = head();
  sh("head -2 a.ts >> b.ts && tail -n +3 a.ts > rest && mv rest a.ts && git commit -qam Move");
  expect((await why("b.ts", BURST)).origins).toMatchObject([{ ...origin, commit }]);
});

test("a line is traced from another worktree", async () => {
  const { why, origin, sh } = await edited(BURST);
  sh("git commit -qam Work && git worktree add -q ../other");
  expect((await why("../other/a.ts", BURST)).origins).toMatchObject([origin]);
});

test("a line is traced through a link to its folder, with what its diff and Resume need", async () => {
  const { why, origin, sh, cwd } = await edited(BURST);
  sh('ln -s "$PWD" ../link');
  const transcript = { path: join(cwd, "a.ts"), cwd, configDir: expect.stringContaining(".claude") };
  expect((await why("../link/a.ts", BURST)).origins).toMatchObject([{ ...origin, transcript }]);
});

test("a line committed before a session wrote the same stays the person's", async () => {
  const { why, sh } = await edited(OLD);
  sh("git checkout a.ts");
  expect((await why("a.ts", OLD)).origins).toEqual([]);
});

test("a person's copy of a line in another file gets no session", async () => {
  const { why, sh } = await edited(BURST);
  expect((await why("b.ts", BURST, `${BURST}\nexport {};\n`)).origins).toEqual([]);
  sh("git commit -qam Work && head -1 a.ts >> b.ts && echo >> a.ts && git commit -qam Copy");
  expect((await why("b.ts", BURST)).origins).toEqual([]);
});

test("a short line is told by the lines around it, or says that it cannot be", async () => {
  const { why, origin } = await edited(BURST, "}", REFILL);
  expect((await why("a.ts", "}", `${BURST}\n}\n${REFILL}\n`)).origins).toMatchObject([origin]);
  expect(await why("a.ts", "}", `${BURST}\n}\n${OLD}\n`)).toEqual({ origins: [], isUnclear: true });
  expect(await why("a.ts", "}", `${BURST}\n${REFILL}\n}\n`)).toEqual({ origins: [], isUnclear: true });
});
