import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { DEFAULT_POLL_INTERVAL, pollMillisecondsOf } from "../../../src/core/pulls/schedule";
import type { PollerOptions } from "../../../src/tracker/polling/poller";
import { type LoopbackForge, type Reply, type Scenario, startGitHub } from "../../support/forges";
import { following, pollOnce } from "../../support/forges/following";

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
  signedOut: { status: 401, body: {} },
  limited: { status: 429, body: {} },
};

test.each([
  ["missing missing", undefined],
  ["missing missing missing", true],
  ["missing missing failing missing", undefined],
  ["missing missing failing missing failing", true],
  ["missing signedOut limited missing signedOut limited", undefined],
  ["missing signedOut limited missing signedOut missing", true],
  ["found missing missing missing failing failing", undefined],
])("after %s, dropped is %s", async (replies, dropped) => {
  const { state, secondsUntilPoll } = follow();
  for (const name of replies.split(" ")) {
    forge.intercept(() => REPLIES[name]);
    expect(await secondsUntilPoll()).not.toBeNull();
  }
  expect(state(1).dropped).toBe(dropped);
});

test("being offline drops nothing", async () => {
  const { poller, state } = follow();
  await forge.close();
  for (let polls = 0; polls < 6; polls++) await poller.pollNow();
  expect([state(1).problem?.cause, state(1).dropped]).toEqual(["offline", undefined]);
});

test("a dropped one is polled only by a refresh", async () => {
  const { poller, state, secondsUntilPoll } = follow([2]);
  for (const pause of [0, 60, 120, null]) expect(await secondsUntilPoll()).toBe(pause);
  forge.set(2, { title: "Two" });
  await poller.pollNow();
  expect([state(2).seen?.title, state(2).dropped]).toEqual(["Two", undefined]);
});

test("a limit that names no time is waited out for ever longer", async () => {
  forge.intercept(() => REPLIES.limited);
  const { secondsUntilPoll } = follow();
  for (const pause of [0, 60, 120, 240]) expect(await secondsUntilPoll()).toBe(pause);
});

test("not even a refresh asks about a closed pull request", async () => {
  const { needAfter } = follow();
  expect([await needAfter({ state: "closed" }), await needAfter({})]).toEqual(["closed", "closed"]);
  expect(forge.requests).toHaveLength(1);
});

test.each<[string, Partial<PollerOptions>]>([
  ["not-allowed", { hosts: () => [] }],
  ["signed-out", { token: async () => null }],
  ["signed-out", { token: () => Promise.reject(new Error("The keyring is locked")) }],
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
  expect(state(1)).toMatchObject({ seen, problem: { cause: "failed" } });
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
  expect(await secondsUntilPoll()).toBe(600);
  expect(state(1).problem).toBeNull();
});

test("checking keeps the last need, unless there is a new commit or other news", async () => {
  const { needAfter } = follow();
  await needAfter({ conflicts: true });
  expect(await needAfter({ merge: "checking", ci: "running" })).toBe("conflicts");
  expect(await needAfter({ ci: "running" })).toBe("ci running");
  expect(await needAfter({ merge: "checking" })).toBe("ci running");
  expect(await needAfter({ merge: "checking", ci: "failed" })).toBe("ci failed");
  expect(await needAfter({ merge: "checking", commit: "b" })).toBe("checking");
});

test("a new commit with no checks is not ready at first sight", async () => {
  const { needAfter } = follow();
  await needAfter({ ci: "failed" });
  expect(await needAfter({ ci: "none", commit: "b" })).toBe("checking");
  expect(await needAfter({ ci: "none", commit: "b" })).toBe("ready to merge");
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
