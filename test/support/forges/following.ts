import { type PullRef, parsePullUrl } from "../../../src/core/pulls/reference";
import { Poller, type PollerOptions } from "../../../src/tracker/polling/poller";
import type { LoopbackForge } from "./loopback";

/** A signed-in poller that follows some of a loopback forge's pull requests. */
export function following(forge: LoopbackForge, numbers: number[], options: Partial<PollerOptions> = {}) {
  const pull = (number: number) => parsePullUrl(forge.urlOf(number)) as PullRef;
  const poller = new Poller({
    hosts: () => [forge.host],
    token: async () => forge.token,
    now: () => Date.now(),
    onChange: () => {},
    ...options,
  });
  poller.follow(numbers.map(pull));
  return { poller, pull, state: (number: number) => poller.stateOf(pull(number)) };
}

/** The states after one poll. */
export async function pollOnce(forge: LoopbackForge, numbers: number[], options: Partial<PollerOptions> = {}) {
  const { poller, state } = following(forge, numbers, options);
  await poller.pollNow();
  poller.dispose();
  return numbers.map(state);
}
