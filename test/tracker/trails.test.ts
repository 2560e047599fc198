import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY } from "../../src/core/base/time";
import { lineDigest } from "../../src/core/history/trail";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { Scanner } from "../../src/tracker/scan/scanner";
import { checkout } from "../support/checkout";
import { scopeOf } from "../support/configDir";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const NEVER = () => false;
const SECRET = `ghp_${"a1B2".repeat(9)}`;
const LINE = "const backoff = attempt * 250;";
const commit = () => t.bash('git commit -m "Back off"', "[main 1a2b3c4] Back off\n 1 file changed, 1 insertion(+)");

function idleWindow(home, scope = {}) {
  const { scanner } = windowOn(home, scope);
  scanner.scan();
  scanner.trails.readOn(NEVER);
  scanner.tidy();
  return scanner;
}

const worked = (home, ...more) =>
  home
    .session()
    .add(t.prompt(`Retry the flaky upload with ${SECRET}`), t.write(join(home.workspace, "src/up.ts"), `  ${LINE}\n\n`))
    .add(...more, t.reply("It retries now. Nothing else changed."));

const ownFolder = (home, ...names) => join(home.configDir, "waypoint", ...names);
const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
const allKept = (home) =>
  filesIn(ownFolder(home))
    .map((file) => fs.readFileSync(file, "utf8"))
    .join("\n");
const listed = (scanner) => scanner.trails.list().map(({ session }) => session);

describe("a trail", () => {
  test("has each turn's prompt, last words, lines, checks and commits", () => {
    const home = scratchHome();
    const { id } = worked(home, t.say("Testing."), t.bash("npm test", "Tests  3 passed (3)"), commit());
    expect(idleWindow(home).trails.known(id).turns).toMatchObject([
      {
        number: 1,
        prompt: expect.stringMatching(/^Retry the flaky upload with \S*\*\*\*$/),
        request: null,
        lastWords: "It retries now. Nothing else changed.",
        files: [{ path: "src/up.ts", lines: [lineDigest(LINE)], checks: "passed", checkKinds: ["test"] }],
        checks: "passed",
        commits: [{ sha: "1a2b3c4", subject: "Back off" }],
      },
    ]);
  });

  test.each([
    ["yes", true],
    ["Yes, go ahead!", true],
    ["Fix the tests", false],
    ["yes please go ahead", true],
    ["Sounds good, implement the plan", true],
    ["ok do it", true],
    ["1", true],
    ["はい", true],
    ["add tests", false],
    ["お願いします", true],
    ["да, давай", true],
    ["/review", false],
    ["ログイン画面を直して", false],
    ["Now rename the module", false],
  ])("tells whether “%s” only answers", (prompt, isBare) => {
    const home = scratchHome();
    const { id } = home
      .session()
      .add(t.prompt("Make the upload retry"), t.reply("Shall I?"), t.prompt("ok"), t.reply("Sure?"))
      .add(t.prompt(prompt), t.reply("Done."));
    expect(windowOn(home).scanner.trails.of(id).turns[2].request).toBe(isBare ? "Make the upload retry" : null);
  });

  test("numbers turns as a receipt does, with a subagent's edits", async () => {
    const repo = await checkout({ "a.ts": "a1\n" });
    repo.session.add(t.reply("Ready."), t.taskNotification(), t.reply("Woken."), t.prompt("Delegate the second file"));
    repo.session.addToSubagent("one", t.prompt("Write it"), t.write(join(repo.cwd, "b.ts"), `${LINE}\n`));
    await repo.service.refresh();
    const { id } = repo.session;
    const turn = repo.service.scanner.trails.of(id).turns.find(({ files }) => files.length > 0);
    const { files } = await repo.service.receipt({
      subject: { kind: "session", id },
      span: { kind: "turn", number: turn.number },
    });
    expect(turn).toMatchObject({ prompt: "Delegate the second file", files: [{ lines: [lineDigest(LINE)] }] });
    expect(files.map(({ name }) => name)).toEqual(["b.ts"]);
  });

  test("has the lines that only git has seen, and none of the user's", async () => {
    const repo = await checkout({ "a.ts": "old line\n", "b.ts": "b1\n" });
    await repo.byHand("echo mine >> b.ts", "b.ts");
    await repo.run("echo scripted >> a.ts && git commit -q -m Script a.ts");
    const { repository, turns } = repo.service.scanner.trails.of(repo.session.id);
    expect(repository).toBe(repo.cwd);
    expect(turns[0].files).toMatchObject([{ path: "a.ts", lines: [lineDigest("scripted")] }]);
    expect(turns[0].commits).toMatchObject([{ subject: "Script" }]);
  });

  test("has a commit once, though git showed it before its command had ended", async () => {
    const repo = await checkout({ "a.ts": "a1\n" });
    await repo.run("git commit --allow-empty -m Once");
    const { sessions, trails } = repo.service.scanner;
    const node = sessions.node(repo.session.id);
    node.keepGitRecord({ ...node.gitRecord.value, settled: [] });
    expect(trails.of(repo.session.id).turns[0].commits).toMatchObject([{ subject: "Once" }]);
  });

  test("keeps a line's tabs, which a hunk has lost", () => {
    const home = scratchHome();
    const file_path = join(home.workspace, "a.go");
    const structuredPatch = [{ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines: ["-x", "+  id  int"] }];
    const edit = t.tool("Edit", { file_path, old_string: "x", new_string: "\tid\tint" }, "", { structuredPatch });
    const { id } = home.session().add(t.prompt("Add the id"), edit);
    expect(idleWindow(home).trails.known(id).turns[0].files[0].lines).toEqual([lineDigest("id\tint")]);
  });

  test.each([
    ["the window follows", {}],
    ["is outside the window's scope", { folders: ["/elsewhere"] }],
  ])("names the plan and its step, of a session that %s", (_, scope) => {
    const home = scratchHome();
    const text = planText("Uploads", "  Retry in `src/up.ts`", "  Document it in `README.md`");
    const { id } = home
      .session()
      .add(t.prompt("Plan the retries"), t.approval(text, home.plan(text)))
      .add(t.write(join(home.workspace, "src/up.ts"), LINE), t.reply("Done."));
    expect(idleWindow(home, scope).trails.known(id)).toMatchObject({
      plans: ["Uploads"],
      planTexts: [text],
      turns: [{ step: expect.stringContaining("Retry in") }],
    });
  });

  test("has the user's own words, without what an app put before them", () => {
    const home = scratchHome();
    const { id } = home.session().add(t.prompt("<system_instruction>Be brief.</system_instruction>\nPaint the shed"));
    expect(idleWindow(home).trails.known(id).turns[0].prompt).toBe("Paint the shed");
  });

  test("follows its transcript", () => {
    const home = scratchHome();
    const session = worked(home);
    const scanner = idleWindow(home);
    const [before] = scanner.trails.list();
    session.add(t.prompt("Now log each attempt"), t.reply("Logged."));
    scanner.scan();
    expect(scanner.trails.list()[0].stamp).not.toBe(before.stamp);
    expect(scanner.trails.of(session.id).turns).toHaveLength(2);
  });
});

describe("idle time", () => {
  test("covers every folder, its own first, in slices", () => {
    const home = scratchHome();
    const older = worked(home);
    const newer = home.session({ cwd: join(home.home, "other") }).add(t.prompt("Paint the shed"), t.reply("Done."));
    const { scanner } = windowOn(home);
    const { trails } = scanner;
    scanner.scan();
    expect(listed(scanner)).toEqual([newer.id, older.id]);
    expect(trails.known(older.id)).toBeNull();
    expect(trails.readOn(() => trails.known(older.id) !== null)).toBe(false);
    expect(trails.known(newer.id)).toBeNull();
    expect([trails.readOn(NEVER), trails.isDue]).toEqual([true, false]);
  });

  test("finds a session of another folder as soon as it has ended", () => {
    const home = scratchHome();
    const scanner = idleWindow(home, { elsewhere: true });
    const session = home
      .session({ cwd: join(home.home, "other") })
      .add(t.prompt("Paint the shed"))
      .live();
    for (const act of [() => {}, () => session.add(t.reply("Painted.")).exit()]) {
      act();
      scanner.lookAtLive();
      scanner.readLive(NEVER);
      scanner.trails.readOn(NEVER);
    }
    expect(scanner.trails.known(session.id).turns).toMatchObject([{ lastWords: "Painted." }]);
  });

  test("is used in a window, and not by a command", async () => {
    const home = scratchHome();
    worked(home, commit());
    const open = (options) => {
      const listener = { onScan: () => {}, onFailure: expect.unreachable };
      const service = new LocalScanService(
        { scope: scopeOf(home), now: Date.now, mode: "watch", ...options },
        listener,
      );
      onTestFinished(() => service.dispose());
      return service.refresh();
    };
    await open({});
    await open({});
    expect(fs.existsSync(ownFolder(home, "trails"))).toBe(false);
    await open({ makesTrails: true });
    await vi.waitFor(() => expect(filesIn(ownFolder(home, "trails"))).toHaveLength(1));
  });
});

describe("after Claude Code's clean-up", () => {
  test("a session that committed is found whole, even without the index, and no other is", () => {
    const home = scratchHome();
    const [committed, other] = [worked(home, commit()), worked(home)];
    const trail = idleWindow(home).trails.known(committed.id);
    for (const { transcript } of [committed, other]) fs.rmSync(transcript);
    expect(idleWindow(home).trails.of(other.id)).toBeNull();
    fs.rmSync(ownFolder(home, "cache"), { recursive: true });
    const scanner = idleWindow(home);
    expect(listed(scanner)).toEqual([committed.id]);
    expect(scanner.trails.of(committed.id)).toEqual({ ...trail, planTexts: undefined });
  });

  test("neither a secret nor source text is kept, nor the rest of a long prompt", () => {
    const home = scratchHome();
    const session = worked(home, commit(), t.prompt(`${"word ".repeat(196)}${SECRET} ${"tail ".repeat(400)}END`));
    idleWindow(home);
    for (const text of ["a1B2", "backoff"]) expect(allKept(home)).not.toContain(text);
    fs.rmSync(session.transcript);
    idleWindow(home);
    expect(allKept(home)).toContain("Retry the flaky upload");
    expect(allKept(home)).not.toContain("END");
  });

  test("a transcript that is cut short takes nothing from the store", () => {
    const home = scratchHome();
    const session = worked(home, commit());
    const { turns } = idleWindow(home).trails.known(session.id);
    fs.writeFileSync(session.transcript, "");
    expect(idleWindow(home).trails.of(session.id).turns).toEqual(turns);
  });

  test.each([
    [180, 0],
    [0, 1],
  ])("with finished plans kept for %i days, %i trails are left after 200", (keepFinishedDays, left) => {
    const home = scratchHome();
    const session = worked(home, commit());
    idleWindow(home);
    fs.rmSync(session.transcript);
    const leftAfter = (days) => {
      const scanner = new Scanner(scopeOf(home, { keepFinishedDays }), () => Date.now() + days * DAY);
      scanner.tidy();
      return listed(scanner).length;
    };
    // One jump of the clock deletes nothing.
    expect([leftAfter(200), leftAfter(208)]).toEqual([1, left]);
  });
});

test.each([
  ["missing", (file) => fs.rmSync(file)],
  ["damaged", (file) => fs.writeFileSync(file, "{ half")],
])("an index that is %s is rebuilt", (_, spoil) => {
  const home = scratchHome();
  const ids = [worked(home, commit()).id, worked(home).id];
  const known = ({ trails }) => ids.map((id) => trails.known(id));
  const running = idleWindow(home);
  const before = known(running);
  for (const file of filesIn(ownFolder(home, "cache"))) spoil(file);
  expect(known(running)).toEqual([{ ...before[0], planTexts: undefined }, null]);
  running.trails.readOn(NEVER);
  expect(known(running)).toEqual(before);
  for (const file of filesIn(ownFolder(home, "cache"))) spoil(file);
  expect(known(idleWindow(home))).toEqual(before);
});

describe("Forget Session", () => {
  test("removes it from the list, the store and the index, in every window and for good", () => {
    const home = scratchHome();
    const session = worked(home, commit());
    const other = home.session().add(t.prompt("Paint the shed"), t.reply("Done."));
    const [one, two] = [idleWindow(home), idleWindow(home)];
    one.writes.mark([{ kind: "name", session: session.id, name: "The flaky one", at: 1 }]);
    const formats = ownFolder(home, "cache/index");
    fs.cpSync(join(formats, fs.readdirSync(formats)[0]), join(formats, "1"), { recursive: true });
    one.writes.forgetSession(session.id, Date.now());
    expect(allKept(home)).not.toMatch(/flaky|up\.ts|Back off/);
    session.add(t.prompt("More on the flaky upload"), commit());
    for (const scanner of [one, two, idleWindow(home)]) {
      expect(scanner.scan().sessions.map(({ id }) => id)).toEqual([other.id]);
      scanner.trails.readOn(NEVER);
      expect([listed(scanner), scanner.trails.of(session.id)]).toEqual([[other.id], null]);
    }
    expect(allKept(home)).not.toMatch(/flaky|up\.ts|Back off/);
    expect(fs.existsSync(session.transcript)).toBe(true);
  });

  test("removes a session whose transcript is gone", () => {
    const home = scratchHome();
    const session = worked(home, commit());
    idleWindow(home);
    fs.rmSync(session.transcript);
    const scanner = idleWindow(home);
    expect(scanner.trails.titles()).toMatchObject([{ session: session.id, title: expect.stringContaining("flaky") }]);
    scanner.writes.forgetSession(session.id, Date.now());
    expect(listed(scanner)).toEqual([]);
    expect(allKept(home)).not.toContain("flaky");
  });

  test("removes a record that was damaged", () => {
    const home = scratchHome();
    const session = worked(home, commit());
    const scanner = idleWindow(home);
    for (const file of filesIn(ownFolder(home, "trails"))) fs.appendFileSync(file, "{ half");
    scanner.writes.forgetSession(session.id, Date.now());
    expect(allKept(home)).not.toContain("flaky");
  });

  test("leaves a running session in the list, since it may need the user, and keeps nothing of it", () => {
    const home = scratchHome();
    const session = worked(home, commit()).live();
    const scanner = idleWindow(home);
    scanner.writes.forgetSession(session.id, Date.now());
    expect(scanner.scan().sessions).toHaveLength(1);
    expect(listed(idleWindow(home))).toEqual([]);
    session.exit();
    expect(scanner.scan().sessions).toEqual([]);
    expect(allKept(home)).not.toContain("flaky");
  });

  test("does not come back through a fork that has copied it", () => {
    const home = scratchHome();
    const parent = worked(home, commit());
    const copy = fs.readFileSync(parent.transcript, "utf8");
    const fork = home.session().addText(copy.replace(/^\{/gm, `{"forkedFrom":{"sessionId":"${parent.id}"},`));
    fork.add(t.prompt("Paint the shed"), t.reply("Done."));
    idleWindow(home).writes.forgetSession(parent.id, Date.now());
    expect(idleWindow(home).trails.of(fork.id).turns).toMatchObject([{ prompt: "Paint the shed" }]);
  });
});
