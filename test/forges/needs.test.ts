import { afterAll, describe, expect, test } from "vitest";
import { type LoopbackForge, type Scenario, startGitHub, startGitLab } from "../support/forges";
import { pollOnce } from "../support/forges/following";

const [github, gitlab] = await Promise.all([startGitHub(), startGitLab()]);
afterAll(() => Promise.all([github.close(), gitlab.close()]));

type Row = [scenario: Partial<Scenario>, need: string];

async function need(forge: LoopbackForge, scenario: Partial<Scenario>) {
  forge.set(1, { title: "Add the field", ...scenario });
  const [{ seen, problem }] = await pollOnce(forge, [1]);
  if (!seen) return problem?.message;
  return [seen.need.name, seen.need.move, ...seen.need.details.map(({ text }) => text)].join(" | ");
}

describe.each([github, gitlab])("$host.kind", (forge) => {
  test.each<Row>([
    [{ state: "merged", ci: "failed" }, "merged | none"],
    [{ state: "closed", conflicts: true }, "closed | none"],
    [{ merge: "queued" }, "merging | none"],
    [{ conflicts: true, draft: true, ci: "failed" }, "conflicts | agent"],
    [{ ci: "failed", check: "load-test", review: "changes" }, "ci failed | agent | load-test"],
    [{ review: "changes", reviewer: "maintainer", openThreads: 1 }, "changes requested | agent | maintainer"],
    [{ behind: true, ci: "running" }, "behind | agent | main"],
    [{ draft: true, review: "requested" }, "draft | agent"],
    [{ review: "yours" }, "your review | you"],
    [{ review: "requested", reviewer: "maintainer" }, "awaiting review | others | maintainer"],
    [{ review: "required" }, "needs a reviewer | you"],
    [{ merge: "checking" }, "checking | none"],
    [{ merge: "auto" }, "auto-merge set | none"],
    [{ review: "approved" }, "ready to merge | you"],
    [{ ci: "none" }, "ready to merge | you | no checks"],
    [{ ci: "none", updatedAt: Date.now() + 30_000 }, "checking | none"],
  ])("%j is %s", async (scenario, expected) => expect(await need(forge, scenario)).toBe(expected));

  test("a stacked pull request waits on its parent until that is merged", async () => {
    forge.set(2, { title: "Parent", branch: "first" });
    forge.set(3, { title: "Child", base: "first" });
    const [, child] = await pollOnce(forge, [2, 3]);
    expect(child.seen?.need).toMatchObject({ name: "waits on", details: [{ url: forge.urlOf(2) }] });
    forge.set(2, { title: "Parent", branch: "first", state: "merged" });
    expect((await pollOnce(forge, [2, 3]))[1].seen?.need.name).toBe("ready to merge");
  });

  test("a title loses its control characters", async () => {
    forge.set(1, { title: "\u001b[31mRed\nalert\u202e" });
    expect((await pollOnce(forge, [1]))[0].seen?.title).toBe("Red alert");
  });
});

const rollup = (state: string, nodes: unknown[]) => ({
  commits: { nodes: [{ commit: { statusCheckRollup: { state, contexts: { totalCount: nodes.length, nodes } } } }] },
});
const status = { __typename: "StatusContext", context: "deploy", state: "ERROR", createdAt: "2026-01-01T00:00:00Z" };
const askedAgain = { reviewRequests: { nodes: [{ requestedReviewer: { __typename: "User", login: "reviewer" } }] } };
const outdated = { reviewThreads: { nodes: [{ isResolved: false, isOutdated: true }] } };

test.each<Row>([
  [{ ci: "cancelled" }, "ci failed | agent | test (cancelled)"],
  [{ ci: "failed", raw: { mergeStateStatus: "UNSTABLE" } }, "ci failed | agent | test (optional)"],
  [{ raw: rollup("ERROR", [status]) }, "ci failed | agent | deploy"],
  [{ raw: rollup("FAILURE", [null]) }, "ci failed | agent | unlisted checks"],
  [{ openThreads: 2 }, "open threads | agent | 2 threads"],
  [{ raw: outdated }, "ready to merge | you"],
  [{ merge: "blocked", raw: outdated }, "open threads | agent | 1 thread"],
  [{ ci: "manual" }, "ci needs a go | you | test"],
  [{ ci: "running", draft: true }, "ci running | none | test"],
  [{ review: "changes", raw: { reviewDecision: null } }, "changes requested | agent | reviewer"],
  [{ review: "changes", raw: askedAgain }, "awaiting review | others | reviewer"],
  [{ merge: "blocked" }, "blocked | you | a branch rule is not met"],
  [{ raw: { mergeQueueEntry: { state: "UNMERGEABLE" } } }, "blocked | you | the merge queue cannot merge it"],
])("GitHub: %j is %s", async (scenario, expected) => expect(await need(github, scenario)).toBe(expected));

test.each<Row>([
  [{ ci: "cancelled" }, "ci failed | agent | pipeline (cancelled)"],
  [{ openThreads: 2 }, "open threads | agent"],
  [{ ci: "manual" }, "ci needs a go | you | pipeline"],
  [{ ci: "running", draft: true }, "ci running | none | pipeline"],
  [{ raw: { head_pipeline: undefined, detailed_merge_status: "ci_still_running" } }, "ci running | none | pipeline"],
  [{ raw: { detailed_merge_status: "requested_changes" } }, "changes requested | agent"],
  [{ raw: { detailed_merge_status: "merge_request_blocked" } }, "waits on | none | another merge request"],
  [{ raw: { detailed_merge_status: "some_new_rule" } }, "blocked | you | some new rule"],
  [{ raw: { user: { can_merge: false } } }, "ready to merge | others"],
  [{ raw: { detailed_merge_status: undefined } }, "open | none"],
])("GitLab: %j is %s", async (scenario, expected) => expect(await need(gitlab, scenario)).toBe(expected));

test.each([
  ["https://ci.example.com/1", "https://ci.example.com/1"],
  ["command:workbench.action.quit", null],
])("a check's link %s becomes %s", async (targetUrl, url) => {
  github.set(1, { title: "Link", raw: rollup("ERROR", [{ ...status, targetUrl }]) });
  expect((await pollOnce(github, [1]))[0].seen?.need.details).toEqual([{ text: "deploy", url }]);
});
