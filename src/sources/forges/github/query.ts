import type { PullRef } from "../../../core/pulls/reference";

/** `old` leaves out the fields that earlier Enterprise Servers lack, since one unknown field fails a whole query. */
export type SchemaAge = "current" | "old";

function fragment(age: SchemaAge): string {
  const recent = (fields: string): string => (age === "current" ? fields : "");
  return `fragment Pull on PullRequest {
    title state isDraft updatedAt mergeable reviewDecision
    baseRefName headRefName headRefOid isCrossRepository
    ${recent("mergeStateStatus mergeQueueEntry { state }")}
    autoMergeRequest { enabledAt }
    viewerLatestReviewRequest { id }
    latestOpinionatedReviews(first: 20, writersOnly: true) { nodes { state author { login } } }
    reviewRequests(first: 20) { nodes { requestedReviewer { ... on User { login } } } }
    reviewThreads(last: 100) { nodes { isResolved isOutdated } }
    commits(last: 1) { nodes { commit { statusCheckRollup { state contexts(first: 100) { totalCount nodes {
      ... on CheckRun {
        name status conclusion detailsUrl startedAt
        checkSuite { workflowRun { ${recent("event")} workflow { name } } }
      }
      ... on StatusContext { context state targetUrl createdAt }
    } } } } } }
  }`;
}

export const aliasAt = (index: number): string => `p${index}`;

/** One alias for each pull request, so that an error names its own. Names travel as variables, never as query text. */
export function pullsQuery(pulls: readonly PullRef[], age: SchemaAge): { query: string; variables: object } {
  const parameters = pulls.map((_, i) => `$o${i}: String!, $r${i}: String!, $n${i}: Int!`);
  const selections = pulls.map(
    (_, i) => `${aliasAt(i)}: repository(owner: $o${i}, name: $r${i}) { pullRequest(number: $n${i}) { ...Pull } }`,
  );
  const variables = pulls.flatMap(({ repository, number }, i) => {
    const [owner, name] = repository.split("/");
    return Object.entries({ [`o${i}`]: owner, [`r${i}`]: name, [`n${i}`]: number });
  });
  return {
    query: `query Pulls(${parameters.join(", ")}) { ${selections.join("\n")} }\n${fragment(age)}`,
    variables: Object.fromEntries(variables),
  };
}
