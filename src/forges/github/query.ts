import type { PullRef } from "../../core/pulls/reference";
import type { Branch } from "../../core/pulls/remote";

/** `old` leaves out the fields that earlier Enterprise Servers lack, since one unknown field fails a whole query. */
export type SchemaAge = "current" | "old";

function fragment(age: SchemaAge): string {
  const recent = (fields: string): string => (age === "current" ? fields : "");
  return `fragment Pull on PullRequest {
    url title state isDraft updatedAt mergeable reviewDecision
    baseRefName headRefName headRefOid isCrossRepository
    baseRef { refUpdateRule { viewerCanPush } }
    ${recent("mergeStateStatus mergeQueueEntry { state }")}
    autoMergeRequest { enabledAt }
    viewerLatestReviewRequest { id }
    latestOpinionatedReviews(first: 20, writersOnly: true) { nodes { state author { login } } }
    reviewRequests(first: 20) { nodes { requestedReviewer { ... on Actor { login } } } }
    reviewThreads(last: 100) { nodes { isResolved isOutdated } }
    commits(last: 1) { nodes { commit {
      checkSuites(last: 20) { nodes { conclusion workflowRun { ${recent("event")} workflow { name } } } }
      statusCheckRollup { state contexts(first: 100) { totalCount nodes {
        ... on CheckRun {
          name status conclusion detailsUrl startedAt completedAt
          checkSuite { workflowRun { ${recent("event")} workflow { name } } }
        }
        ... on StatusContext { context state targetUrl createdAt }
      } } }
    } } }
  }`;
}

export const aliasAt = (index: number): string => `p${index}`;

export interface Query {
  text: string;
  variables: object;
}

/**
 * One alias for each subject, so that an error names its own. Names travel as variables, never as query text.
 * `select` is given the variable that holds a subject's `key`.
 */
function batched(
  subjects: readonly { repository: string; key: string | number }[],
  keyType: string,
  select: (key: string) => string,
): Query {
  const parameters = subjects.map((_, i) => `$o${i}: String!, $r${i}: String!, $n${i}: ${keyType}`);
  const selections = subjects.map(
    (_, i) => `${aliasAt(i)}: repository(owner: $o${i}, name: $r${i}) { ${select(`$n${i}`)} }`,
  );
  const variables = subjects.flatMap(({ repository, key }, i) => {
    const [owner = "", name = ""] = repository.split("/");
    return Object.entries({ [`o${i}`]: owner, [`r${i}`]: name, [`n${i}`]: key });
  });
  return {
    text: `query Pulls(${parameters.join(", ")}) { ${selections.join("\n")} }`,
    variables: Object.fromEntries(variables),
  };
}

export function pullsQuery(pulls: readonly PullRef[], age: SchemaAge): Query {
  const subjects = pulls.map(({ repository, number }) => ({ repository, key: number }));
  const { text, variables } = batched(
    subjects,
    "Int!",
    (number) => `viewerPermission pullRequest(number: ${number}) { ...Pull }`,
  );
  return { text: `${text}\n${fragment(age)}`, variables };
}

export const branchesQuery = (branches: readonly Branch[]): Query =>
  batched(
    branches.map(({ repository, name }) => ({ repository, key: name })),
    "String!",
    (
      name,
    ) => `pullRequests(headRefName: ${name}, states: OPEN, first: 30, orderBy: { field: CREATED_AT, direction: DESC }) {
      nodes { url isCrossRepository headRepositoryOwner { login } }
    }`,
  );
