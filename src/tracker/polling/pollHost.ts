// One round of polling on one host: learn what other windows know, ask for what is still due, and share the answers.
import type { ForgeHost } from "../../core/pulls/hosts";
import { pullKey } from "../../core/pulls/reference";
import { endOfLimit, type Pace } from "../../core/pulls/schedule";
import { FORGE_CLIENTS } from "../../forges/clients";
import { failure, stopsHost } from "../../forges/failure";
import type { Connection, Failure, Finding, Outcome } from "../../forges/forge";
import type { TokenSource } from "../../forges/tokens";
import type { PollCache } from "../../store/pollCache";
import { type Agenda, type Due, isEmpty, recordOutcome, recordSearch } from "./pollQueue";
import {
  forgetOld,
  type HostLedger,
  HostLedgerSchema,
  hostKey,
  type TokenLedger,
  TokenLedgerSchema,
  tokenKey,
} from "./sharedPolls";
import { branchKey } from "./targets";

export interface RoundOptions {
  hosts: () => readonly ForgeHost[];
  token: TokenSource;
  pace: () => Pace;
  cache: PollCache;
  now: () => number;
  onChange: () => void;
  signal: AbortSignal;
}

export async function pollRound(agenda: Agenda, options: RoundOptions): Promise<void> {
  const { cache, now, pace, signal } = options;
  const nothingDue = (): boolean => signal.aborted || isEmpty(agenda.due(now(), pace()));
  if (nothingDue()) return;
  const host = options.hosts().find((allowed) => allowed.host === agenda.host);
  if (host === undefined) return giveUp(agenda, failure("notAllowed", agenda.host), options);

  // Before the token and the lock, either of which may take a while.
  agenda.adopt(await cache.read(hostKey(host), HostLedgerSchema), now());
  options.onChange();
  if (nothingDue()) return;
  const token = await options.token(host).catch(() => null);
  if (!token) return giveUp(agenda, failure("noToken", agenda.host), options);

  await cache.alone(hostKey(host), signal, async () => {
    const shared = await cache.read(hostKey(host), HostLedgerSchema);
    const own = await cache.read(tokenKey(host, token), TokenLedgerSchema);
    agenda.adopt({ ...shared, ...own }, now());
    if (nothingDue()) return;
    if (shared.limit && now() < shared.limit.retryAt)
      return giveUp(agenda, { kind: "failure", ...shared.limit }, options);
    const asked = await ask(agenda, { host, token, lessons: own.lessons, now, signal }, shared, pace());
    if (signal.aborted) return;
    enter(asked, shared, own);
    for (const entries of [shared.sightings, own.setbacks, own.searches]) {
      forgetOld(entries, now(), (key) => agenda.pulls.has(key) || agenda.branches.has(key));
    }
    await Promise.all([cache.write(hostKey(host), shared), cache.write(tokenKey(host, token), own)]);
  });
  options.onChange();
}

/** Answers all that is due without a request. That is this window's own affair, and stays out of the cache. */
function giveUp(agenda: Agenda, reason: Failure, { now, pace, onChange }: RoundOptions): void {
  const at = now();
  const { pulls, branches } = agenda.due(at, pace());
  for (const item of pulls) recordOutcome(item, reason, at);
  for (const item of branches) recordSearch(item, { at, url: null });
  onChange();
}

/** Records the forge's answers in the agenda, and any limit in `shared`. Gives the items that the forge was reached for. */
async function ask(agenda: Agenda, connection: Connection, shared: HostLedger, pace: Pace): Promise<Due> {
  const { host, now } = connection;
  const client = FORGE_CLIENTS[host.kind];
  // The time of asking, not of the answer: a push in between must still count as news.
  const at = now();
  const due = agenda.due(at, pace);
  const seats = Math.ceil(due.pulls.length / client.batchSize) * client.batchSize;
  const pulls = [...new Set([...due.pulls, ...agenda.nearlyDue(at, pace)])].slice(0, seats);

  // An issue's `#7` on a GitLab host must not be answered with merge request 7.
  const fitting = pulls.map(({ pull }) => pull).filter(({ forge }) => forge === host.kind);
  const outcomes = new Map(
    [...(await client.fetchPulls(connection, fitting))].map(([pull, outcome]) => [pullKey(pull), outcome]),
  );
  const branches = [...outcomes.values()].some(stopsHost) ? [] : due.branches.map(({ branch }) => branch);
  const findings = new Map(
    [...(await client.searchBranches(connection, branches))].map(([branch, finding]) => [branchKey(branch), finding]),
  );
  shared.limit = limitAmong([...outcomes.values(), ...findings.values()], shared.limit, at);

  for (const item of pulls) {
    const outcome = outcomes.get(pullKey(item.pull)) ?? failure("notFound", host.host);
    recordOutcome(item, isLimit(outcome) ? { ...outcome, retryAt: shared.limit?.retryAt } : outcome, at);
  }
  const reached = due.branches.filter(({ branch }) => {
    const finding = findings.get(branchKey(branch));
    return finding !== undefined && !stopsHost(finding);
  });
  for (const item of due.branches) {
    const finding = findings.get(branchKey(item.branch));
    recordSearch(item, { at, url: finding?.kind === "finding" ? finding.url : null });
  }
  // Another window may have a proxy that this one lacks.
  return { pulls: pulls.filter(({ setback }) => setback?.trouble.cause !== "offline"), branches: reached };
}

const isLimit = (answer: Outcome | Finding): answer is Failure =>
  answer.kind === "failure" && answer.trouble.cause === "rate-limited";

function limitAmong(answers: (Outcome | Finding)[], previous: HostLedger["limit"], at: number): HostLedger["limit"] {
  const limit = answers.find(isLimit);
  const running = (previous?.running ?? 0) + 1;
  return limit && { trouble: limit.trouble, retryAt: limit.retryAt ?? endOfLimit(at, running), running };
}

function enter({ pulls, branches }: Due, shared: HostLedger, own: TokenLedger): void {
  for (const { pull, sighting, setback } of pulls) {
    if (sighting) shared.sightings[pullKey(pull)] = sighting;
    if (setback) own.setbacks[pullKey(pull)] = setback;
    else delete own.setbacks[pullKey(pull)];
  }
  for (const { branch, search } of branches) if (search) own.searches[branchKey(branch)] = search;
}
