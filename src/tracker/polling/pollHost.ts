// One batch of polls on one host: learn what other windows know, ask for what is still due, and share the answers.

import { failureAfter } from "../../core/pulls/pollFailure";
import { pullKey } from "../../core/pulls/reference";
import { endOfBackoff, type PollInterval } from "../../core/pulls/schedule";
import { FORGES } from "../../forges";
import { forgeFailure, isDenied, isRejection, stopsHost, tokenFailure } from "../../forges/failure";
import type { BranchResult, Connection, ForgeFailure, ForgeHost, Outcome } from "../../forges/forge";
import type { TokenSource } from "../../forges/tokens";
import type { SharedPollCache } from "../../store/sharedPollCache";
import { Denials } from "./denials";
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
  const denials = new Denials();
  let wasAccepted = false;
  for await (const { value, source } of options.tokens(host, queue.isRefreshRequested())) {
    const verdict = await cache.alone(hostKey(host), signal, () => pollWith(value, host, queue, denials, options));
    if (verdict === "rejected") {
      rejected.push(source);
      continue;
    }
    wasAccepted = true;
    options.onChange();
    if (signal.aborted || isEmpty(denials.among(queue.due(now(), interval())))) return;
  }
  if (!wasAccepted) return giveUp(queue, tokenFailure(queue.host, rejected), options);
  denials.settle(queue.due(now(), interval()));
  options.onChange();
}

/** What the host did not answer because it rejected the token, or did not let it see, stays due for the next token. */
async function pollWith(
  token: string,
  host: ForgeHost,
  queue: PollQueue,
  denials: Denials,
  options: PollHostOptions,
): Promise<"rejected" | "done"> {
  const { cache, now, interval, signal } = options;
  const shared = await cache.read(hostKey(host), HostPollsSchema);
  const own = await cache.read(tokenKey(host, token), TokenPollsSchema);
  if (own.rejection && now() < own.rejection.retryAt && !queue.isRefreshRequested()) return "rejected";
  queue.adopt({ ...shared, ...own }, now());
  // The time of asking, not of the answer: a push in between must still count as news.
  const at = now();
  const due = denials.skipKnown(queue.due(at, interval()), own, at, interval());
  if (signal.aborted || isEmpty(due)) return "done";
  if (own.limit && at < own.limit.retryAt) {
    recordAll(due, { kind: "failure", ...own.limit }, at);
    return "done";
  }
  const riders = queue.nearlyDue(at, interval()).filter(({ pull }) => !own.failures[pullKey(pull)]);
  const { batchSize } = FORGES[host.kind];
  const pulls = [...new Set([...due.pulls, ...riders])].slice(0, Math.ceil(due.pulls.length / batchSize) * batchSize);
  const connection = { host, token, cache: own.cache, now, signal };
  const { reached, rejected } = await ask({ ...due, pulls }, at, connection, own, denials);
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

function recordAll({ pulls, branches }: PollBatch, reason: ForgeFailure, at: number): void {
  for (const item of pulls) recordOutcome(item, reason, at);
  for (const item of branches) recordSearch(item, { at, url: null });
}

/** Answers all that is due without a request. That is this window's own affair, and stays out of the cache. */
function giveUp(queue: PollQueue, reason: ForgeFailure, { now, interval, onChange }: PollHostOptions): void {
  const at = now();
  recordAll(queue.due(at, interval()), reason, at);
  onChange();
}

/** Records the forge's answers in the items, and any limit or denial in `own`. Gives the items that the forge answered for. */
async function ask(
  due: PollBatch,
  at: number,
  connection: Connection,
  own: TokenPolls,
  denials: Denials,
): Promise<{ reached: PollBatch; rejected: boolean }> {
  const { host } = connection;
  const forge = FORGES[host.kind];
  // An issue's `#7` on a GitLab host must not be answered with merge request 7.
  const fitting = due.pulls.map(({ pull }) => pull).filter((pull) => pull.forge === host.kind);
  const outcomes = new Map(
    [...(await forge.fetchPulls(connection, fitting))].map(([pull, outcome]) => [pullKey(pull), outcome]),
  );
  const branches = [...outcomes.values()].some(stopsHost) ? [] : due.branches.map(({ branch }) => branch);
  const branchResults = new Map(
    [...(await forge.searchBranches(connection, branches))].map(([branch, found]) => [branchKey(branch), found]),
  );
  const answers = [...outcomes.values(), ...branchResults.values()];
  own.limit = limitAmong(answers, own.limit, at);
  const rejected = answers.some(isRejection);

  const reached: PollBatch = { pulls: [], branches: [] };
  for (const item of due.pulls) {
    const key = pullKey(item.pull);
    const outcome = outcomes.get(key) ?? forgeFailure("notFound", host.host);
    if (outcome.kind === "failure" && isDenied(outcome)) {
      own.failures[key] = failureAfter(outcome, at, item.failure ?? own.failures[key] ?? null);
      denials.pulls.set(item, own.failures[key]);
    } else if (!isRejection(outcome)) {
      recordOutcome(item, isLimit(outcome) ? { ...outcome, retryAt: own.limit?.retryAt } : outcome, at);
      // Another window may have a proxy that this one lacks.
      if (item.failure?.problem.cause !== "offline") reached.pulls.push(item);
    }
  }
  for (const item of due.branches) {
    const found = branchResults.get(branchKey(item.branch));
    const wasSearched = found !== undefined && !stopsHost(found);
    if (isDenied(found)) {
      const search = { at, url: null, denied: true };
      own.searches[branchKey(item.branch)] = search;
      denials.branches.set(item, search);
    } else if (wasSearched || !rejected) {
      recordSearch(item, { at, url: found?.kind === "branch" ? found.url : null });
      if (wasSearched) reached.branches.push(item);
    }
  }
  return { reached, rejected };
}

const isLimit = (answer: Outcome | BranchResult): answer is ForgeFailure =>
  answer.kind === "failure" && answer.problem.cause === "rate-limited";

function limitAmong(
  answers: (Outcome | BranchResult)[],
  previous: TokenPolls["limit"],
  at: number,
): TokenPolls["limit"] {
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
