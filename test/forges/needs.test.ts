import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { type LoopbackForge, type Reply, type Scenario, startGitHub, startGitLab } from "../support/forges";
import { following, pollOnce, upTo } from "../support/forges/following";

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
    [{ review: "again" }, "awaiting review | others | reviewer"],
    [{ review: "commented" }, "needs a reviewer | you"],
    [{ review: "requested", approver: "passer-by" }, "ready to merge | you"],
    [{ access: "read" }, "ready to merge | others"],
    [{ access: "restricted" }, "ready to merge | others"],
    [{ merge: "blocked", ci: "none", updatedAt: Date.now() }, "checking | none"],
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

  test("after a push, a required check has three minutes to appear before it is blocked", async () => {
    let now = 1_800_000_000_000;
    const { poller, state } = following(forge, [1], { now: () => now });
    const needAfter = async (seconds: number, scenario: Partial<Scenario>) => {
      now += seconds * 1000;
      forge.set(1, { title: "One", merge: "blocked", ci: "none", ...scenario });
      await poller.pollNow();
      return state(1).seen?.need.name;
    };
    expect(await needAfter(0, { commit: "a" })).toBe("blocked");
    expect(await needAfter(60, { commit: "b" })).toBe("checking");
    expect(await needAfter(170, { commit: "b" })).toBe("checking");
    expect(await needAfter(10, { commit: "b", updatedAt: now }), "a comment is no push").toBe("blocked");
    expect(await needAfter(60, { commit: "c" })).toBe("checking");
    expect(await needAfter(10, { commit: "c", ci: "passed" }), "that may be a bot's alone").toBe("checking");
    expect(await needAfter(50, { commit: "c", ci: "passed" })).toBe("blocked");
  });

  test("a need dates from the forge's last update or check, and not from the poll", async () => {
    const start = 1_800_000_000_000;
    const minute = (count: number) => start + count * 60_000;
    let now = start;
    const { poller, state } = following(forge, [1], { now: () => now });
    const sinceAt = async (count: number, scenario: Partial<Scenario>) => {
      now = minute(count);
      forge.set(1, { title: "One", ...scenario });
      await poller.pollNow();
      return (state(1).seen.since - start) / 60_000;
    };
    expect(await sinceAt(30, { updatedAt: minute(1), checkedAt: minute(5) })).toBe(5);
    expect(await sinceAt(40, { updatedAt: minute(35) }), "a comment changes no need").toBe(5);
    expect(await sinceAt(90, { review: "yours", updatedAt: minute(50) })).toBe(50);
    expect(await sinceAt(91, { conflicts: true }), "it was not so at the poll before").toBe(90);
    expect(await sinceAt(92, { updatedAt: minute(99) }), "the forge's clock is ahead").toBe(92);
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
const suite = (conclusion: string) => ({
  conclusion,
  workflowRun: { event: "pull_request", workflow: { name: "CI" } },
});
const suites = (...nodes: unknown[]) => ({ commits: { nodes: [{ commit: { checkSuites: { nodes } } }] } });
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
  [{ review: "again", reviewer: "copilot", reviewerType: "Bot" }, "awaiting review | others | copilot"],
  [{ review: "requested", reviewerType: "Mannequin" }, "awaiting review | others | reviewer"],
  [{ review: "requested", reviewerType: "Team" }, "awaiting review | others | a team"],
  [{ ci: "none", heldWorkflow: "Build" }, "ci needs a go | you | Build"],
  [{ review: "required", access: "read" }, "needs a reviewer | others"],
  [{ ci: "none", heldWorkflow: "Build", merge: "blocked", access: "read" }, "ci needs a go | others | Build"],
  [{ ci: "running", heldWorkflow: "Build", access: "restricted" }, "ci needs a go | you | Build"],
  [{ raw: suites(suite("ACTION_REQUIRED"), suite("SUCCESS"), null) }, "ready to merge | you | no checks"],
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
  [{ empty: true }, "blocked | you | no commits, or a branch is missing"],
  [{ empty: true, raw: { diff_refs: null } }, "blocked | you | no commits, or a branch is missing"],
  [{ empty: true, draft: true }, "draft | agent"],
  [{ mergeAfter: "2031-01-04T10:00:00+01:00" }, "waits on | none | its merge time, 2031-01-04 09:00 UTC"],
  [{ mergeAfter: "soon" }, "waits on | none | its merge time"],
  [{ mergeAfter: "2031-01-04T09:00:00Z", conflicts: true }, "conflicts | agent"],
  [{ review: "again", approver: "passer-by" }, "awaiting review | others | reviewer"],
  [{ review: "commented", raw: { detailed_merge_status: "mergeable" } }, "ready to merge | you"],
  [{ review: "commented", raw: { detailed_merge_status: "requested_changes" } }, "changes requested | agent"],
  [{ raw: { detailed_merge_status: undefined } }, "open | none"],
])("GitLab: %j is %s", async (scenario, expected) => expect(await need(gitlab, scenario)).toBe(expected));

test.each([
  ["https://ci.example.com/1", "https://ci.example.com/1"],
  ["command:workbench.action.quit", null],
])("a check's link %s becomes %s", async (targetUrl, url) => {
  github.set(1, { title: "Link", raw: rollup("ERROR", [{ ...status, targetUrl }]) });
  expect((await pollOnce(github, [1]))[0].seen?.need.details).toEqual([{ text: "deploy", url }]);
});

test.each<[string, Reply, Partial<Scenario>, string]>([
  ["/reviewers", { status: 404, body: {} }, { review: "changes" }, "changes requested | agent"],
  ["/approvals", { status: 403, body: {} }, { review: "requested" }, "awaiting review | others | reviewer"],
  [
    "/approvals",
    { body: { approved_by: [{ user: { username: "passer-by" } }], approvals_left: 1 } },
    { review: "requested", mergeAfter: "2031-01-04T09:00:00Z" },
    "awaiting review | others | reviewer",
  ],
])("GitLab: when %s gives %j, %j is %s", async (part, reply, scenario, expected) => {
  gitlab.intercept(({ path }) => (path.includes(part) ? reply : undefined));
  onTestFinished(() => gitlab.intercept(null));
  expect(await need(gitlab, scenario)).toBe(expected);
});

test("GitHub: a list of reviews that is missing does not read as empty", async () => {
  const raw = { latestOpinionatedReviews: null };
  expect(await need(github, { raw })).toContain("cannot read");
});

test("GitHub: a query that runs out of resources is halved, and only what is too large alone fails", async () => {
  for (const number of upTo(8)) github.set(number, { title: "Heavy", review: "changes", weight: number > 2 ? 0.4 : 2 });
  const states = await pollOnce(github, upTo(8));
  expect(states.map(({ seen, problem }) => seen?.need.details[0].text ?? problem?.message)).toEqual([
    ...Array(2).fill(expect.stringContaining("too large")),
    ...Array(6).fill("reviewer"),
  ]);
});
