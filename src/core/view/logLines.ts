import { oneLine } from "../base/text";
import { pullKey } from "../pulls/reference";
import type { Snapshot } from "../queue/snapshot";

/** What a snapshot says, in sentences that hold no word of a conversation. The log writes each as it first appears. */
export function logLines({ sessions, plans, pulls, waits, problems }: Snapshot): {
  facts: string[];
  problems: string[];
} {
  const facts = [
    ...sessions.map(({ id, state }) => `Session ${id} is ${state}.`),
    ...sessions.flatMap(({ id, registration }) =>
      registration?.driver === "background"
        ? `Session ${id} is a background job, ${registration.offScreen ? "off" : "on"} screen.`
        : [],
    ),
    ...plans.map(
      ({ id, stage, finished, current }) =>
        `Plan ${id} is ${finished ? "finished" : stage}${current === null ? "" : `, at line ${current}`}.`,
    ),
    ...[...pulls.values()].map(
      ({ pull, seen }) => `Pull request ${pullKey(pull)}: ${seen?.need.name ?? "not polled"}.`,
    ),
    ...waits.map(
      ({ kind, certainty, session }) =>
        `A wait (${kind}, ${certainty})${session === null ? "" : ` in session ${session}`}.`,
    ),
  ];
  const pollProblems = [...pulls.values()].flatMap(({ problem }) => problem?.message ?? []);
  return {
    facts: facts.map(oneLine),
    problems: [...problems.map(({ message }) => message), ...pollProblems].map(oneLine),
  };
}
