import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import type { PollerOptions } from "../../../src/tracker/polling/poller";
import { type LoopbackForge, type Scenario, startGitHub } from "../../support/forges";
import { following, pollOnce } from "../../support/forges/following";

let forge: LoopbackForge;
beforeEach(async () => {
  forge = await startGitHub();
  forge.set(1, { title: "One" });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"], now: 1_800_000_000_000 });
});
afterEach(async () => {
  vi.useRealTimers();
  await forge.close();
});

function follow(numbers = [1], options: Partial<PollerOptions> = {}) {
  let changed = () => {};
  // Every round that may reach the forge starts by asking for the token.
  const token = vi.fn(async () => forge.token);
  const followed = following(forge, numbers, { token, onChange: () => changed(), ...options });
  onTestFinished(() => followed.poller.dispose());
  /** Lets time pass, second by second, until the timer polls. Null if an hour brings no poll. */
  async function secondsUntilPoll() {
    token.mockClear();
    const polled = new Promise<void>((resolve) => {
      changed = resolve;
    });
    for (let seconds = 0; seconds < 3600; seconds++) {
      vi.advanceTimersByTime(1000);
      await Promise.resolve();
      if (token.mock.calls.length > 0) return polled.then(() => seconds);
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
  const { poller, pull, secondsUntilPoll } = follow();
  await secondsUntilPoll();
  poller.follow([pull(1), pull(2), pull(2)]);
  expect(await secondsUntilPoll()).toBe(0);
  expect(JSON.parse(forge.requests[1].body).variables).toEqual({ o0: "acme", r0: "shop-api", n0: 2 });
  poller.follow([]);
  expect(await secondsUntilPoll()).toBeNull();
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
  expect((await pollOnce(forge, [1], options))[0].trouble?.cause).toBe(cause);
  expect(forge.requests).toEqual([]);
});

test("failed polls keep the last need and back off until one succeeds", async () => {
  const { state, secondsUntilPoll } = follow();
  await secondsUntilPoll();
  const { seen } = state(1);
  forge.intercept(() => ({ status: 503, body: "Down" }));
  await secondsUntilPoll();
  expect([await secondsUntilPoll(), await secondsUntilPoll(), await secondsUntilPoll()]).toEqual([60, 120, 240]);
  expect(state(1)).toMatchObject({ seen, trouble: { cause: "failed" } });
  forge.intercept(null);
  await secondsUntilPoll();
  expect(state(1)).toMatchObject({ seen: { at: Date.now() }, trouble: null });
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
  expect([state(1).trouble?.cause, forge.requests.length]).toEqual(["rate-limited", 1]);
  expect(await secondsUntilPoll()).toBe(600);
  expect(state(1).trouble).toBeNull();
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
  forge.intercept(() => void poller.dispose());
  await poller.pollNow();
  expect(onChange).not.toHaveBeenCalled();
  expect(await secondsUntilPoll()).toBeNull();
});
