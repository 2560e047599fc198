import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type PullRef, parsePullUrl } from "../../../src/core/pulls/reference";
import { DEFAULT_POLL_INTERVAL } from "../../../src/core/pulls/schedule";
import { SharedPollCache } from "../../../src/store/sharedPollCache";
import { Poller, type PollerOptions } from "../../../src/tracker/polling/poller";
import type { LoopbackForge } from "./loopback";

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

/** A source of these tokens, in this order. Each is said to be from `store 1`, `store 2` and so on. */
export const holding =
  (...values: string[]) =>
  () =>
    values.map((value, index) => ({ value, source: `store ${index + 1}` }));

export function scratchConfigDir() {
  const folder = mkdtempSync(join(tmpdir(), "waypoint-polls-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A signed-in poller that follows some of a loopback forge's pull requests. */
export function following(forge: LoopbackForge, numbers: number[], options: Partial<PollerOptions> = {}) {
  const pull = (number: number) => parsePullUrl(forge.urlOf(number)) as PullRef;
  const poller = new Poller({
    hosts: () => [forge.host],
    tokens: holding(forge.token),
    interval: () => DEFAULT_POLL_INTERVAL,
    cache: new SharedPollCache(scratchConfigDir()),
    now: () => Date.now(),
    onChange: () => {},
    ...options,
  });
  onTestFinished(() => poller.dispose());
  const follow = (wanted: number[], pushedAt = 0) =>
    poller.follow({ pulls: wanted.map((number) => ({ pull: pull(number), pushedAt })), branches: [] });
  follow(numbers);
  return { poller, follow, state: (number: number) => poller.stateOf(pull(number)) };
}

/** The states after one poll. */
export async function pollOnce(forge: LoopbackForge, numbers: number[], options: Partial<PollerOptions> = {}) {
  const { poller, state } = following(forge, numbers, options);
  await poller.pollDue();
  poller.dispose();
  return numbers.map(state);
}
