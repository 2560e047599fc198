import * as v from "valibot";
import { forgeFailure, obstacle } from "../failure";
import type { BranchResult, Connection, Forge, ForgeFailure, Outcome } from "../forge";
import { ask, type Reply } from "./ask";
import { factsOf } from "./facts";
import { aliasAt, branchesQuery, pullsQuery, type Query, type SchemaAge } from "./query";
import { BranchPulls, Repository } from "./reply";

/** Up to 24 cost one point of the rate limit, but GitHub gives up on a query after ten seconds. */
export const batchSize = 20;

function failureAt({ errors }: Reply, alias: string, host: string): ForgeFailure {
  const type = errors.find(({ path }) => !path || path[0] === alias)?.type;
  if (type === "NOT_FOUND") return forgeFailure("notFound", host);
  return forgeFailure(type === "FORBIDDEN" || type === "INSUFFICIENT_SCOPES" ? "forbidden" : "unreadable", host);
}

/** Halves a batch that overloads GitHub. One subject that does so alone is at fault; two timeouts running mean an outage. */
async function inBatches<Subject, Result extends Outcome | BranchResult>(
  connection: Connection,
  subjects: readonly Subject[],
  queryOf: (batch: readonly Subject[], age: SchemaAge) => Query,
  read: (data: unknown, subject: Subject) => Result | null,
): Promise<Map<Subject, Result | ForgeFailure>> {
  const results = new Map<Subject, Result | ForgeFailure>();
  let size = batchSize;
  let lastOverloaded = false;
  for (let start = 0; start < subjects.length; ) {
    const batch = subjects.slice(start, start + size);
    const answer = obstacle(connection, results.values()) ?? (await ask(connection, (age) => queryOf(batch, age)));
    if (answer.kind === "overloaded" && batch.length > 1) {
      size = Math.ceil(batch.length / 2);
      continue;
    }
    const answered = answer.kind === "overloaded" && answer.timedOut && lastOverloaded ? subjects.slice(start) : batch;
    const resultOf = (subject: Subject, alias: string): Result | ForgeFailure => {
      if (answer.kind !== "reply") return answer.kind === "failure" ? answer : answer.failure;
      return read(answer.data?.[alias], subject) ?? failureAt(answer, alias, connection.host.host);
    };
    for (const [index, subject] of answered.entries()) results.set(subject, resultOf(subject, aliasAt(index)));
    start += answered.length;
    if (lastOverloaded) size = batchSize;
    lastOverloaded = answer.kind === "overloaded";
  }
  return results;
}

export const fetchPulls: Forge["fetchPulls"] = (connection, pulls) =>
  inBatches(connection, pulls, pullsQuery, (data): Outcome | null => {
    const repository = v.safeParse(Repository, data);
    return repository.success ? { kind: "facts", facts: factsOf(repository.output) } : null;
  });

export const searchBranches: Forge["searchBranches"] = (connection, branches) =>
  inBatches(connection, branches, branchesQuery, (data, { repository, headRepository }): BranchResult | null => {
    const listed = v.safeParse(BranchPulls, data);
    if (!listed.success) return null;
    // A branch of the same name in anyone's fork matches too.
    const head = headRepository.toLowerCase();
    const own = listed.output.pullRequests.find(({ isCrossRepository, headRepositoryOwner: owner }) =>
      head === repository.toLowerCase()
        ? !isCrossRepository
        : isCrossRepository && owner?.login?.toLowerCase() === head.split("/")[0],
    );
    return { kind: "branch", url: own?.url ?? null };
  });
