import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { DEFAULT_POLL_INTERVAL, pollMillisecondsOf } from "../../../src/core/pulls/schedule";
import type { PollerOptions } from "../../../src/tracker/polling/poller";
import { type LoopbackForge, type Reply, type Scenario, startGitHub, startGitLab } from "../../support/forges";
import { following, holding, pollOnce } from "../../support/forges/following";

let forge: LoopbackForge;
let now: number;
beforeEach(async () => {
  forge = await startGitHub();
  forge.set(1, { title: "One" });
  now = 1_800_000_000_000;
});
afterEach(() => forge.close());

function follow(numbers = [1], options: Partial<PollerOptions> = {}) {
  const followed = following(forge, numbers, { now: () => now, ...options });
  /** Lets time pass, second by second, until a request is made. Null if an hour brings none. */
  async function secondsUntilPoll() {
    const before = forge.requests.length;
    for (let seconds = 0; seconds < 3600; seconds++, now += 1000) {
      await followed.poller.pollDue();
      if (forge.requests.length > before) return seconds;
    }
    return null;
  }
  async function needAfter(scenario: Partial<Scenario>) {
    forge.set(1, { title: "One", ...scenario });
    await followed.poller.pollNow();
    return followed.state(1).seen?.need.name;
  }
  return { ...followed, secondsUntilPoll, needAfter };
}

test.each<[Partial<Scenario>, (number | null)[]]>([
  [{}, [120, 120]],
  [{ ci: "running" }, [30, 30]],
  [{ merge: "checking" }, [10, 30]],
  [{ state: "closed" }, [900, 900]],
  [{ state: "closed", updatedAt: Date.UTC(2100) }, [120, 120]],
  [{ state: "merged" }, [null, null]],
])("%j is polled at once, then after %j seconds", async (scenario, pauses) => {
  forge.set(1, { title: "One", ...scenario });
  const { secondsUntilPoll } = follow();
  expect([await secondsUntilPoll(), await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([0, ...pauses]);
});

test("following again asks only about what is new, and dropping one ends its polls", async () => {
  const { follow: want, secondsUntilPoll } = follow();
  await secondsUntilPoll();
  want([1, 2, 2]);
  expect(await secondsUntilPoll()).toBe(0);
  expect(JSON.parse(forge.requests[1].body).variables).toEqual({ o0: "acme", r0: "shop-api", n0: 2 });
  want([]);
  expect(await secondsUntilPoll()).toBeNull();
});

test("the poller needs no prompting", async () => {
  const { state } = follow();
  await vi.waitFor(() => expect(state(1).seen?.title).toBe("One"), 10_000);
});

test.each([
  [45, 45],
  [1, 30],
  ["soon", 120],
])("pollSeconds %j is a pause of %d seconds", async (setting, seconds) => {
  const { secondsUntilPoll } = follow([1], {
    interval: () => ({ milliseconds: pollMillisecondsOf(setting), idle: false }),
  });
  expect([await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([0, seconds]);
});

test("a pause has jitter", async () => {
  now += 500;
  const { secondsUntilPoll } = follow();
  expect([await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([0, 126]);
});

test("an idle window polls rarely, and at once on return", async () => {
  const interval = { ...DEFAULT_POLL_INTERVAL, idle: true };
  const { secondsUntilPoll } = follow([1], { interval: () => interval });
  expect([await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([0, 600]);
  now += 200_000;
  interval.idle = false;
  expect(await secondsUntilPoll()).toBe(0);
});

test("a push brings one early poll", async () => {
  const { follow: want, secondsUntilPoll } = follow();
  await secondsUntilPoll();
  want([1], now);
  expect([await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([5, 120]);
});

test("pull requests that were found apart come to share a request", async () => {
  forge.set(2, { title: "Two" });
  const { follow: want, secondsUntilPoll } = follow();
  await secondsUntilPoll();
  now += 30_000;
  want([1, 2]);
  expect([await secondsUntilPoll(), await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([0, 90, 120]);
});

const REPLIES: Record<string, Reply> = {
  missing: { body: { data: { p0: null }, errors: [{ type: "NOT_FOUND", path: ["p0"], message: "" }] } },
  failing: { status: 500, body: {} },
  rejected: { status: 401, body: {} },
  limited: { status: 429, body: {} },
};

test.each([
  ["missing missing", undefined],
  ["missing missing missing", true],
  ["missing failing rejected limited missing", undefined],
  ["missing failing rejected missing limited missing", true],
  ["failing failing failing failing failing failing", undefined],
  ["found missing missing missing", undefined],
  ["missing missing missing found", undefined],
])("after %s, missing is %s", async (replies, missing) => {
  const { state, secondsUntilPoll } = follow();
  for (const name of replies.split(" ")) {
    forge.intercept(() => REPLIES[name]);
    expect(await secondsUntilPoll()).not.toBeNull();
  }
  expect(state(1).missing).toBe(missing);
});

test.each(["missing", "failing"])(
  "a new one that is %s is tried again soon, and for as long as it takes",
  async (name) => {
    forge.intercept(() => REPLIES[name]);
    const { state, secondsUntilPoll } = follow();
    for (const pause of [0, 10, 20, 40, 80, 160, 320, 640, 900]) expect(await secondsUntilPoll()).toBe(pause);
    forge.intercept(null);
    expect(await secondsUntilPoll()).toBe(900);
    expect(state(1)).toMatchObject({ seen: { title: "One" }, problem: null });
  },
);

test("a limit that names no time is waited out for ever longer", async () => {
  forge.intercept(() => REPLIES.limited);
  const { secondsUntilPoll } = follow();
  for (const pause of [0, 60, 120, 240]) expect(await secondsUntilPoll()).toBe(pause);
});

test("one that was closed long ago is polled rarely, and returns when it is reopened", async () => {
  const { state, needAfter, secondsUntilPoll } = follow();
  await needAfter({ state: "closed" });
  now += 3_600_000;
  await secondsUntilPoll();
  forge.set(1, { title: "One", merge: "checking" });
  expect([await secondsUntilPoll(), state(1).seen?.need.name]).toEqual([900, "checking"]);
});

test("a refresh asks about a closed pull request, but not a merged one", async () => {
  const { needAfter } = follow();
  expect([await needAfter({ state: "closed" }), await needAfter({})]).toEqual(["closed", "ready to merge"]);
  expect([await needAfter({ state: "merged" }), await needAfter({})]).toEqual(["merged", "merged"]);
  expect(forge.requests).toHaveLength(3);
});

const sentTokens = () => forge.requests.splice(0).map(({ authorization }) => authorization?.split(" ")[1]);

test("a rejected token gives way to the next at once, and is sent ever less often", async () => {
  const { poller, state } = follow([1], { tokens: holding("expired", forge.token, "spare") });
  const both = ["expired", forge.token];
  for (const sent of [both, both, both, [forge.token]]) {
    await poller.pollDue();
    expect([sentTokens(), state(1).seen?.at, state(1).problem]).toEqual([sent, now, null]);
    now += 120_000;
  }
  now -= 120_000;
  await poller.pollNow();
  expect(sentTokens()).toEqual(both);
});

test("when every token is rejected, their sources are named, and a new one is found unasked", async () => {
  const held = ["expired", "revoked"];
  const { state, secondsUntilPoll } = follow([1], { tokens: () => holding(...held)() });
  await secondsUntilPoll();
  expect(state(1).problem).toEqual({
    cause: "rejected",
    message: `${forge.host.host} rejected the token from store 1 and store 2. It may have expired or been revoked.`,
  });
  held[1] = forge.token;
  expect([await secondsUntilPoll(), state(1).problem]).toEqual([60, null]);
});

test("no other failure has the next token tried", async () => {
  forge.intercept(() => REPLIES.failing);
  await pollOnce(forge, [1], { tokens: holding("first", "second") });
  expect(sentTokens()).toEqual(["first"]);
});

test.each<[string, Partial<PollerOptions>]>([
  ["not-allowed", { hosts: () => [] }],
  ["signed-out", { tokens: holding() }],
  ["not-found", { hosts: () => [{ ...forge.host, kind: "gitlab" }] }],
])("%s makes no request", async (cause, options) => {
  expect((await pollOnce(forge, [1], options))[0].problem?.cause).toBe(cause);
  expect(forge.requests).toEqual([]);
});

test("failed polls keep the last need and back off until one succeeds", async () => {
  const { state, secondsUntilPoll } = follow();
  await secondsUntilPoll();
  const { seen } = state(1);
  forge.intercept(() => ({ status: 503, body: "Down" }));
  await secondsUntilPoll();
  expect([await secondsUntilPoll(), await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([60, 120, 240]);
  expect(state(1)).toMatchObject({ seen, problem: { cause: "http-error", status: 503 } });
  forge.intercept(null);
  await secondsUntilPoll();
  expect(state(1)).toMatchObject({ seen: { at: now }, problem: null });
});

test.each<Record<string, string>>([
  { "retry-after": "600" },
  { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1800000600" },
])("%j is honoured, by a refresh too", async (headers) => {
  const { poller, state, secondsUntilPoll } = follow();
  forge.intercept(() => ({ status: 403, headers, body: {} }));
  await poller.pollNow();
  forge.intercept(null);
  await poller.pollNow();
  expect([state(1).problem?.cause, forge.requests.length]).toEqual(["rate-limited", 1]);
  expect(state(1).resumesAt).toBe(now + 600_000);
  expect(await secondsUntilPoll()).toBe(600);
  expect(state(1).problem).toBeNull();
});

test("checking keeps the last need, unless there is a new commit or other news", async () => {
  const { needAfter } = follow();
  await needAfter({ conflicts: true });
  expect(await needAfter({ merge: "checking", ci: "running" })).toBe("conflicts");
  expect(await needAfter({ ci: "running" })).toBe("ci running");
  expect(await needAfter({ merge: "checking" })).toBe("checking");
  expect(await needAfter({ merge: "checking", ci: "failed" })).toBe("ci failed");
  expect(await needAfter({ merge: "checking", commit: "b" })).toBe("checking");
});

test("a new commit is not ready at first sight, even where there was no CI", async () => {
  const { needAfter } = follow();
  await needAfter({ ci: "none" });
  expect(await needAfter({ ci: "none", commit: "b" })).toBe("checking");
  expect(await needAfter({ ci: "none", commit: "b" })).toBe("ready to merge");
});

test("a bot's quick check does not stand for the checks that are yet to appear", async () => {
  const passed = (...names: string[]) => {
    const nodes = names.map((context) => ({
      __typename: "StatusContext",
      context,
      state: "SUCCESS",
      createdAt: "2026-01-01T10:00:00Z",
    }));
    const statusCheckRollup = { state: "SUCCESS", contexts: { totalCount: nodes.length, nodes } };
    return { commits: { nodes: [{ commit: { statusCheckRollup } }] } };
  };
  const { needAfter } = follow();
  await needAfter({ raw: passed("bot", "test") });
  expect(await needAfter({ commit: "b", raw: passed("bot") })).toBe("checking");
  expect(await needAfter({ commit: "b", raw: passed("bot", "test") })).toBe("ready to merge");
});

describe.each([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("%s", (name, start) => {
  beforeEach(async () => {
    await forge.close();
    forge = await start();
    forge.set(1, { title: "One" });
  });

  test("after two pushes, one that had CI waits three minutes for its checks", async () => {
    const { needAfter } = follow();
    await needAfter({ ci: "failed" });
    await needAfter({ ci: "none", commit: "b" });
    const needs = [];
    for (const seconds of [0, 13, 160, 10]) {
      now += seconds * 1000;
      needs.push(await needAfter({ ci: "none", commit: "c" }));
    }
    expect(needs).toEqual(["checking", "checking", "checking", "ready to merge"]);
  });

  test("one that was just opened waits a minute for its first checks", async () => {
    const { needAfter } = follow();
    const opened = { ci: "none", updatedAt: now } as const;
    const needs = [];
    for (const seconds of [3, 10, 50]) {
      now += seconds * 1000;
      needs.push(await needAfter(opened));
    }
    expect(needs).toEqual(["checking", "checking", "ready to merge"]);
  });

  test.each<[Partial<Scenario>, Partial<Scenario>, string]>([
    [{ ci: "failed" }, {}, "checking"],
    [{ draft: true }, {}, "checking"],
    [{ ci: "failed" }, { ci: "failed" }, "ci failed"],
    [{ review: "required" }, { review: "required" }, "needs a reviewer"],
    [{}, {}, "ready to merge"],
  ])("%j and then %j, while mergeability is worked out, is %s", async (before, after, need) => {
    const { needAfter } = follow();
    await needAfter(before);
    expect(await needAfter({ ...after, merge: "checking" })).toBe(need);
  });

  if (name === "GitLab")
    test.each([
      ["fix", "a", "b"],
      ["refs/merge-requests/1/head", "a", "b"],
      ["refs/merge-requests/1/merge", "m", "n"],
    ])("a new head does not show the old head's pipeline on %s", async (ref, oldSha, newSha) => {
      const pipeline = (id: number, sha: string, status: string) => ({
        head_pipeline: { id, project_id: 7, ref, sha, status },
      });
      const { needAfter } = follow();
      expect(await needAfter({ commit: "a", raw: pipeline(1, oldSha, "failed") })).toBe("ci failed");
      expect(await needAfter({ commit: "b", raw: pipeline(1, oldSha, "failed") })).toBe("checking");
      expect(await needAfter({ commit: "b", raw: pipeline(1, oldSha, "failed") })).toBe("checking");
      expect(await needAfter({ commit: "b", raw: pipeline(2, newSha, "success") })).toBe("ready to merge");
    });

  const onlyFor = (token: string, reply: Reply) =>
    forge.intercept(({ authorization }) => (authorization?.endsWith(token) ? reply : undefined));

  test.each<Reply>([name === "GitHub" ? REPLIES.missing : { status: 404, body: {} }, { status: 403, body: {} }])(
    "a token that gets %j gives way to the next, and is asked ever less often",
    async (reply) => {
      onlyFor("narrow", reply);
      const { poller, state } = follow([1], { tokens: holding("narrow", forge.token, "spare") });
      const both = ["narrow", forge.token];
      for (const sent of [both, both, both, [forge.token]]) {
        await poller.pollDue();
        expect([sentTokens(), state(1).seen?.at, state(1).problem]).toEqual([sent, now, null]);
        now += 120_000;
      }
    },
  );

  test("what no token may see is put down to that, and not to a rejected one", async () => {
    const { state, secondsUntilPoll } = follow([404], { tokens: holding(forge.token, "expired") });
    expect([await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([0, 10]);
    expect(state(404).problem?.cause).toBe("not-found");
  });

  test.each(["on a refresh", "unasked"])("a new token ends a rate limit %s", async (when) => {
    onlyFor("spent", { status: 429, headers: { "retry-after": "3000" }, body: {} });
    let token = "spent";
    const { poller, state, secondsUntilPoll } = follow([1], { tokens: () => holding(token)() });
    await poller.pollDue();
    expect(state(1).resumesAt).toBe(now + 3_000_000);
    token = forge.token;
    if (when === "unasked") expect(await secondsUntilPoll()).toBe(120);
    else await poller.pollNow();
    expect(state(1)).toMatchObject({ seen: { title: "One" }, problem: null });
  });
});

test("nothing is reported or polled after disposal", async () => {
  const onChange = vi.fn();
  const { poller, secondsUntilPoll } = follow([1], { onChange });
  forge.intercept(() => {
    poller.dispose();
    onChange.mockClear();
  });
  await poller.pollNow();
  expect(onChange).not.toHaveBeenCalled();
  expect(await secondsUntilPoll()).toBeNull();
});
