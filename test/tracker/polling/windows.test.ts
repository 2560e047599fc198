import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { SharedPollCache } from "../../../src/store/sharedPollCache";
import type { PollerOptions } from "../../../src/tracker/polling/poller";
import { hostKey } from "../../../src/tracker/polling/sharedPolls";
import { type LoopbackForge, startGitHub } from "../../support/forges";
import { following, holding, scratchConfigDir, upTo } from "../../support/forges/following";

let forge: LoopbackForge;
let now: number;
let configDir: string;
beforeEach(async () => {
  forge = await startGitHub();
  for (const number of upTo(50)) forge.set(number, { title: `${number}` });
  now = 1_800_000_000_000;
  configDir = scratchConfigDir();
});
afterEach(() => forge.close());

const open = (numbers = [1], options: Partial<PollerOptions> = {}) =>
  following(forge, numbers, { now: () => now, cache: new SharedPollCache(configDir), ...options });
const poll = (...windows) => Promise.all(windows.map(({ poller }) => poller.pollDue()));
const folder = () => path.join(configDir, "waypoint", "cache", "pulls");
const files = () => fs.readdirSync(folder()).map((name) => path.join(folder(), name));

test("two windows that are due together make the requests of one", async () => {
  const windows = [open(upTo(50)), open(upTo(50))];
  for (const requests of [3, 6]) {
    await poll(...windows);
    expect(forge.requests).toHaveLength(requests);
    expect(windows.map(({ state }) => state(50).seen?.at)).toEqual([now, now]);
    now += 120_000;
  }
});

test("a failure is asked about once, too", async () => {
  const windows = [open([404]), open([404])];
  await poll(...windows);
  expect(windows.map(({ state }) => state(404).problem?.cause)).toEqual(["not-found", "not-found"]);
  expect(forge.requests).toHaveLength(1);
});

test("one 429 holds back every window", async () => {
  forge.intercept(() => ({ status: 429, headers: { "retry-after": "300" }, body: {} }));
  const [first, second] = [open(upTo(25)), open(upTo(50))];
  await poll(first, second);
  now += 299_000;
  await Promise.all([first.poller.pollNow(), second.poller.pollNow()]);
  expect([second.state(50).problem?.cause, forge.requests.length]).toEqual(["rate-limited", 1]);
  forge.intercept(null);
  now += 70_000;
  await poll(second);
  await poll(first);
  expect([first.state(1).problem, forge.requests.length]).toEqual([null, 4]);
});

test("a restart shows the last need before it has a token, and never asks about a merged one", async () => {
  forge.set(2, { title: "Two", state: "merged" });
  const before = open([1, 2]);
  await poll(before);
  before.poller.dispose();
  const at = now;
  now += 86_400_000;
  let shown: unknown;
  const after = open([1, 2], {
    tokens: () => {
      shown = after.state(1).seen;
      return holding(forge.token)();
    },
  });
  await after.poller.pollNow();
  expect([shown, after.state(2).seen]).toMatchObject([
    { at, need: { name: "ready to merge" } },
    { need: { name: "merged" } },
  ]);
  expect(JSON.parse(forge.requests[1].body).variables).toEqual({ o0: "acme", r0: "shop-api", n0: 1 });
});

test.each<[string, Partial<PollerOptions>]>([
  ["signed-out", { tokens: holding() }],
  ["rejected", { tokens: holding("expired") }],
  ["not-allowed", { hosts: () => [] }],
])("a window that is %s misleads no other", async (cause, options) => {
  const [poor, good] = [open([1], options), open()];
  await poll(poor);
  await poll(good);
  expect([poor.state(1).problem?.cause, good.state(1).problem, good.state(1).seen?.title]).toEqual([cause, null, "1"]);
});

test("a token that one window saw rejected is not sent by the next", async () => {
  const tokens = holding("expired", forge.token);
  await poll(open([1], { tokens }));
  const second = open([2], { tokens });
  await poll(second);
  expect(second.state(2).seen?.title).toBe("2");
  expect(forge.requests.filter(({ authorization }) => authorization?.endsWith("expired"))).toHaveLength(1);
});

test("the cache is private, and holds no token", async () => {
  await poll(open([1, 404]));
  expect(files()).toHaveLength(2);
  for (const file of files()) {
    expect(file + fs.readFileSync(file, "utf8")).not.toContain(forge.token);
    if (process.platform !== "win32") expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  }
});

test.each<[string, () => void]>([
  ["deleted", () => fs.rmSync(folder(), { recursive: true })],
  ["damaged", () => files().map((file) => fs.writeFileSync(file, '{"sightings":{"a":7}}'))],
  ["not a folder", () => [fs.rmSync(folder(), { recursive: true }), fs.writeFileSync(folder(), "")]],
  ["from the future", () => (now -= 3_600_000)],
])("a cache that is %s costs only a request", async (_, spoil) => {
  const before = open();
  await poll(before);
  before.poller.dispose();
  spoil();
  const after = open();
  await poll(after);
  expect([after.state(1).seen?.at, forge.requests.length]).toEqual([now, 2]);
});

test("the claim of a window that has gone is taken over", async () => {
  const window = open();
  await new SharedPollCache(configDir).alone(hostKey(forge.host), new AbortController().signal, async () => {
    fs.utimesSync(files()[0], 1, 1);
    await poll(window);
  });
  expect(window.state(1).seen?.title).toBe("1");
});
