import { describe, expect, onTestFinished, test } from "vitest";
import { parsePullUrl, pullKey } from "../../../src/core/pulls/reference";
import { DEFAULT_POLL_INTERVAL } from "../../../src/core/pulls/schedule";
import { runDoctor } from "../../../src/tracker/doctor/doctor";
import { LocalScanService } from "../../../src/tracker/scan/localScanService";
import { Tracker } from "../../../src/tracker/tracker";
import { scopeOf, tick } from "../../support/configDir";
import { startGitHub, startGitLab } from "../../support/forges";
import { holding } from "../../support/forges/following";
import { planText, scratchHome } from "../../support/scan";
import * as t from "../../support/transcript";

describe.each([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("%s", (_, start) => {
  /** A tracker with a session on each of the branches. */
  async function trackerOn(branches: object[], overrides = {}) {
    const forge = await start({ formerly: "acme/shop" });
    onTestFinished(forge.close);
    const home = scratchHome();
    const sessions = branches.map(() => home.session().add(t.prompt("Go")));
    const usual = {
      origin: new URL(forge.urlOf(1)).origin,
      repository: "acme/shop-api",
      headRepository: "acme/shop-api",
      name: "fix",
    };
    const withBranch = (session) => ({
      ...session,
      branch: { ...usual, ...branches[sessions.findIndex(({ id }) => id === session.id)] },
    });
    const clock = { now: Date.now() };
    const tracker = new Tracker({
      openScanService: ({ onScan, onFailure }) =>
        new LocalScanService(
          { scope: scopeOf(home), now: Date.now, mode: "once" },
          { onFailure, onScan: (scan) => onScan({ ...scan, sessions: scan.sessions.map(withBranch) }) },
        ),
      forges: {
        hosts: () => ({ hosts: [forge.host], problems: [] }),
        tokens: holding(forge.token),
        interval: () => DEFAULT_POLL_INTERVAL,
        ...overrides,
      },
      now: () => clock.now,
    });
    onTestFinished(() => tracker.dispose());
    async function listedAfter(seconds: number) {
      clock.now += seconds * 1000;
      await tracker.catchUp();
      return [...tracker.snapshot.pulls.values()].map(({ pull, seen }) => `${pull.number} ${seen?.need.name}`);
    }
    return { forge, home, tracker, sessions, listedAfter };
  }

  test.each([
    ["acme/shop-api", 1],
    ["me/shop-api", 2],
  ])("the open pull request of a branch in %s is found and polled in one run", async (headRepository, number) => {
    const { forge, tracker, listedAfter } = await trackerOn([{ headRepository }]);
    forge.set(1, { title: "Own", branch: "fix" });
    forge.set(2, { title: "My fork's", branch: "fix", fork: "me/shop-api" });
    forge.set(3, { title: "A stranger's", branch: "fix", fork: "other/shop-api" });
    forge.set(4, { title: "Closed", branch: "fix", state: "closed" });
    expect(await listedAfter(0)).toEqual([`${number} ready to merge`]);
    expect(tracker.snapshot.sessions[0].pulls.map(pullKey)).toEqual([pullKey(parsePullUrl(forge.urlOf(number)))]);
    forge.requests.length = 0;
    await listedAfter(140);
    expect(forge.requests).toHaveLength(1);
  });

  describe("a branch's pull request beside a later session that only asked a question", () => {
    const committed = () => t.bash("git commit -am Fix", "[fix 1a2b3c4] Fix\n 1 file changed");
    async function twoSessions() {
      const { forge, home, tracker, sessions, listedAfter } = await trackerOn([{}, {}]);
      for (const session of sessions) session.fields = { gitBranch: "fix" };
      forge.set(1, { title: "One", branch: "fix", ci: "failed" });
      async function holders() {
        await listedAfter(0);
        const holding = tracker.snapshot.sessions.filter(({ pulls }) => pulls.length > 0);
        return holding.map(({ id }) => sessions.findIndex((one) => one.id === id));
      }
      return { forge, home, tracker, sessions, holders };
    }

    test.each([
      ["committed", committed],
      ["committed quietly", () => t.bash("git commit -qam Fix")],
      ["pushed", () => t.bash("git push -u origin HEAD", " * [new branch]      HEAD -> fix")],
      ["edited what the user committed", () => t.edit("/shop/limit.ts")],
    ])("belongs to the one that %s", async (_, work) => {
      const { sessions, holders } = await twoSessions();
      sessions[1].add(work());
      sessions[0].add(t.prompt("What does it do?"));
      expect(await holders()).toEqual([1]);
      sessions[0].add(t.prompt("And why?"), t.bash("git log -1"));
      expect(await holders()).toEqual([1]);
    });

    test("moves only with a later commit to that branch", async () => {
      const { sessions, holders } = await twoSessions();
      sessions[0].add(committed());
      expect(await holders()).toEqual([0]);
      sessions[1].add(t.bash("git commit -am Other", "[other 1a2b3c4] Other"), t.edit("/shop/limit.ts"));
      sessions[1].add(t.bash("git commit -am Fix", "nothing to commit, working tree clean"));
      expect(await holders()).toEqual([0]);
      sessions[1].add(committed().map((entry) => ({ ...entry, timestamp: new Date(tick() + 1000).toISOString() })));
      expect(await holders()).toEqual([1]);
    });

    test("stays where the user tracked it", async () => {
      const { forge, tracker, sessions, holders } = await twoSessions();
      sessions[0].add(committed());
      const choice = { kind: "trackPull", url: forge.urlOf(1), session: sessions[1].id, plan: null, at: tick() };
      await tracker.scanService.write("choose", choice);
      expect(await holders()).toEqual([1]);
    });
  });

  test("branches with no pull request or no repository show nothing, until one is opened", async () => {
    const { forge, tracker, listedAfter } = await trackerOn([{}, {}, { name: "other" }, { repository: "acme/gone" }]);
    expect([await listedAfter(0), tracker.snapshot.problems]).toEqual([[], []]);
    expect(forge.requests).toHaveLength(forge.host.kind === "github" ? 1 : 3);
    forge.set(1, { title: "One", branch: "fix" });
    expect([await listedAfter(60), await listedAfter(80)]).toEqual([[], ["1 ready to merge"]]);
  });

  test("a branch's pull request that is closed and reopened comes back", async () => {
    const { forge, listedAfter } = await trackerOn([{}]);
    for (const state of ["open", "closed", "open"] as const) {
      forge.set(1, { title: "One", branch: "fix", state });
      expect(await listedAfter(140)).toEqual([state === "open" ? "1 ready to merge" : "1 closed"]);
    }
  });

  test("of those that are not found, only one that a plan merely names leaves, and all recover", async () => {
    const { forge, home, tracker, sessions, listedAfter } = await trackerOn([{}]);
    const text = planText("Limiter", `~ Core\n- PR: ${forge.urlOf(1)}`, `  Docs\n- PR: ${forge.urlOf(2)}`);
    sessions[0].add(t.approval(text, home.plan(text)), t.pullLink(forge.urlOf(2)), t.pullLink(forge.urlOf(3)));
    await listedAfter(0);
    const plan = tracker.snapshot.plans[0].id;
    await tracker.scanService.write("choose", { kind: "trackPull", url: forge.urlOf(4), plan, session: null, at: 1 });
    for (let polls = 0; polls < 6; polls++) await listedAfter(1000);
    const states = [...tracker.snapshot.pulls.values()];
    expect(states.map(({ pull, problem }) => `${pull.number} ${problem?.cause}`)).toEqual([
      "2 not-found",
      "3 not-found",
      "4 not-found",
    ]);
    for (const number of [1, 2, 3, 4]) forge.set(number, { title: "Here" });
    expect(await listedAfter(1000)).toEqual([1, 2, 3, 4].map((number) => `${number} ready to merge`));
  });

  test("a branch is searched with the token behind a rejected one", async () => {
    const held = ["expired"];
    const { forge, listedAfter } = await trackerOn([{}], { tokens: () => holding(...held)() });
    held.push(forge.token);
    forge.set(1, { title: "One", branch: "fix" });
    expect(await listedAfter(0)).toEqual(["1 ready to merge"]);
  });

  test("a branch is searched with the token behind one that may not see its repository, as the doctor says", async () => {
    const held = ["narrow"];
    const { forge, tracker, listedAfter } = await trackerOn([{}], { tokens: () => holding(...held)() });
    forge.intercept(({ authorization, path }) => {
      if (!authorization?.endsWith("narrow")) return undefined;
      return /rate_limit|user/.test(path) ? { body: {} } : { status: 403, body: {} };
    });
    forge.set(1, { title: "One", branch: "fix" });
    expect(await listedAfter(0)).toEqual([]);
    held.push(forge.token);
    expect(await listedAfter(140)).toEqual(["1 ready to merge"]);
    expect(await runDoctor(tracker)).toMatch(/! The token from store 1 cannot see acme\/shop-api.1\.\n.* from store 2/);
    held.pop();
    expect(await runDoctor(tracker)).toMatch(/! The token from store 1 cannot see .*\n.*Sign In/);
  });

  test("an untracked one stays away", async () => {
    const { forge, tracker, listedAfter } = await trackerOn([{}]);
    forge.set(1, { title: "One", branch: "fix" });
    await tracker.scanService.write("choose", { kind: "untrackPull", url: forge.urlOf(1), at: 1 });
    expect(await listedAfter(0)).toEqual([]);
  });

  test.each([{ tokens: holding() }, { hosts: () => ({ hosts: [], problems: [] }) }])(
    "no branch is asked about with %o",
    async (overrides) => {
      const { forge, tracker, listedAfter } = await trackerOn([{}], overrides);
      expect([await listedAfter(0), tracker.snapshot.problems, forge.requests]).toEqual([[], [], []]);
    },
  );

  test("a pull request of a renamed repository is listed once, at today's address", async () => {
    const { forge, tracker, sessions, listedAfter } = await trackerOn([{}]);
    forge.set(1, { title: "One" });
    sessions[0].add(t.pullLink(forge.urlOf(1).replace("shop-api", "shop")), t.pullLink(forge.urlOf(1)));
    expect(await listedAfter(0)).toEqual(["1 ready to merge"]);
    expect(tracker.snapshot.sessions[0].pulls).toMatchObject([{ url: forge.urlOf(1) }]);
  });

  test("a session's push has its pull request polled early", async () => {
    const { forge, sessions, listedAfter } = await trackerOn([{}]);
    forge.set(1, { title: "One" });
    sessions[0].add(t.pullLink(forge.urlOf(1)));
    await listedAfter(-40);
    forge.set(1, { title: "One", ci: "running" });
    expect(await listedAfter(10)).toEqual(["1 ready to merge"]);
    sessions[0].add(t.bash("git push"));
    expect(await listedAfter(60)).toEqual(["1 ci running"]);
  });
});
