// One batch of polls on one host: learn what other windows know, ask for what is still due, and share the answers.

import { pullKey } from "../../core/pulls/reference";
import { endOfBackoff, type PollInterval } from "../../core/pulls/schedule";
import { FORGES } from "../../forges";
import { forgeFailure, isRejection, stopsHost, tokenFailure } from "../../forges/failure";
import type { BranchResult, Connection, ForgeFailure, ForgeHost, Outcome } from "../../forges/forge";
import type { TokenSource } from "../../forges/tokens";
import type { SharedPollCache } from "../../store/sharedPollCache";
import { isEmpty, type PollBatch, type PollQueue, recordOutcome, recordSearch } from "./pollQueue";
import {
  forgetOld,
  type HostPolls,
  HostPollsSchema,
  hostKey,
  type TokenPolls,
  TokenPollsSchema,
  tokenKey,
} from "./sharedPolls";
import { branchKey } from "./targets";

export interface PollHostOptions {
  hosts: () => readonly ForgeHost[];
  tokens: TokenSource;
  interval: () => PollInterval;
  cache: SharedPollCache;
  now: () => number;
  onChange: () => void;
  signal: AbortSignal;
}

export async function pollHost(queue: PollQueue, options: PollHostOptions): Promise<void> {
  const { cache, now, interval, signal } = options;
  const nothingDue = (): boolean => signal.aborted || isEmpty(queue.due(now(), interval()));
  if (nothingDue()) return;
  const host = options.hosts().find((allowed) => allowed.host === queue.host);
  if (host === undefined) return giveUp(queue, forgeFailure("notAllowed", queue.host), options);

  // Before the token and the lock, either of which may take a while.
  queue.adopt(await cache.read(hostKey(host), HostPollsSchema), now());
  options.onChange();
  if (nothingDue()) return;
  const rejected: string[] = [];
  for await (const { value, source } of options.tokens(host, queue.isRefreshRequested())) {
    const verdict = await cache.alone(hostKey(host), signal, () => pollWith(value, host, queue, options));
    if (verdict !== "rejected") return options.onChange();
    rejected.push(source);
  }
  giveUp(queue, tokenFailure(queue.host, rejected), options);
}

/** What the host did not answer because it rejected the token stays due, for the next token. */
async function pollWith(
  token: string,
  host: ForgeHost,
  queue: PollQueue,
  options: PollHostOptions,
): Promise<"rejected" | "done"> {
  const { cache, now, interval, signal } = options;
  const shared = await cache.read(hostKey(host), HostPollsSchema);
  const own = await cache.read(tokenKey(host, token), TokenPollsSchema);
  if (own.rejection && now() < own.rejection.retryAt && !queue.isRefreshRequested()) return "rejected";
  queue.adopt({ ...shared, ...own }, now());
  if (signal.aborted || isEmpty(queue.due(now(), interval()))) return "done";
  if (shared.limit && now() < shared.limit.retryAt) {
    giveUp(queue, { kind: "failure", ...shared.limit }, options);
    return "done";
  }
  const { reached, rejected } = await ask(queue, { host, token, cache: own.cache, now, signal }, shared, interval());
  if (signal.aborted) return "done";
  const running = (own.rejection?.running ?? 0) + 1;
  own.rejection = rejected ? { retryAt: endOfBackoff(now(), running), running } : undefined;
  enter(reached, shared, own);
  for (const entries of [shared.results, own.failures, own.searches]) {
    forgetOld(entries, now(), (key) => queue.pulls.has(key) || queue.branches.has(key));
  }
  await Promise.all([cache.write(hostKey(host), shared), cache.write(tokenKey(host, token), own)]);
  return rejected ? "rejected" : "done";
}

/** Answers all that is due without a request. That is this window's own affair, and stays out of the cache. */
function giveUp(queue: PollQueue, reason: ForgeFailure, { now, interval, onChange }: PollHostOptions): void {
  const at = now();
  const { pulls, branches } = queue.due(at, interval());
  for (const item of pulls) recordOutcome(item, reason, at);
  for (const item of branches) recordSearch(item, { at, url: null });
  onChange();
}

/** Records the forge's answers in the queue, and any limit in `shared`. Gives the items that the forge was reached for. */
async function ask(
  queue: PollQueue,
  connection: Connection,
  shared: HostPolls,
  interval: PollInterval,
): Promise<{ reached: PollBatch; rejected: boolean }> {
  const { host, now } = connection;
  const forge = FORGES[host.kind];
  // The time of asking, not of the answer: a push in between must still count as news.
  const at = now();
  const due = queue.due(at, interval);
  const seats = Math.ceil(due.pulls.length / forge.batchSize) * forge.batchSize;
  const pulls = [...new Set([...due.pulls, ...queue.nearlyDue(at, interval)])].slice(0, seats);

  // An issue's `#7` on a GitLab host must not be answered with merge request 7.
  const fitting = pulls.map(({ pull }) => pull).filter((pull) => pull.forge === host.kind);
  const outcomes = new Map(
    [...(await forge.fetchPulls(connection, fitting))].map(([pull, outcome]) => [pullKey(pull), outcome]),
  );
  const branches = [...outcomes.values()].some(stopsHost) ? [] : due.branches.map(({ branch }) => branch);
  const branchResults = new Map(
    [...(await forge.searchBranches(connection, branches))].map(([branch, found]) => [branchKey(branch), found]),
  );
  const answers = [...outcomes.values(), ...branchResults.values()];
  shared.limit = limitAmong(answers, shared.limit, at);
  const rejected = answers.some(isRejection);

  const answered = pulls.filter(({ pull }) => !isRejection(outcomes.get(pullKey(pull))));
  for (const item of answered) {
    const outcome = outcomes.get(pullKey(item.pull)) ?? forgeFailure("notFound", host.host);
    recordOutcome(item, isLimit(outcome) ? { ...outcome, retryAt: shared.limit?.retryAt } : outcome, at);
  }
  const searched = due.branches.filter(({ branch }) => {
    const found = branchResults.get(branchKey(branch));
    return found !== undefined && !stopsHost(found);
  });
  for (const item of rejected ? searched : due.branches) {
    const found = branchResults.get(branchKey(item.branch));
    recordSearch(item, { at, url: found?.kind === "branch" ? found.url : null });
  }
  // Another window may have a proxy that this one lacks.
  const polled = answered.filter(({ failure }) => failure?.problem.cause !== "offline");
  return { reached: { pulls: polled, branches: searched }, rejected };
}

const isLimit = (answer: Outcome | BranchResult): answer is ForgeFailure =>
  answer.kind === "failure" && answer.problem.cause === "rate-limited";

function limitAmong(answers: (Outcome | BranchResult)[], previous: HostPolls["limit"], at: number): HostPolls["limit"] {
  const limit = answers.find(isLimit);
  const running = (previous?.running ?? 0) + 1;
  return limit && { problem: limit.problem, retryAt: limit.retryAt ?? endOfBackoff(at, running), running };
}

function enter({ pulls, branches }: PollBatch, shared: HostPolls, own: TokenPolls): void {
  for (const { pull, result, failure } of pulls) {
    if (result) shared.results[pullKey(pull)] = result;
    if (failure) own.failures[pullKey(pull)] = failure;
    else delete own.failures[pullKey(pull)];
  }
  for (const { branch, search } of branches) if (search) own.searches[branchKey(branch)] = search;
}
