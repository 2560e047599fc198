import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { type LoopbackForge, type Reply, startGitHub, startGitLab } from "../support/forges";
import { following, pollOnce, upTo } from "../support/forges/following";

let forge: LoopbackForge;
const using = (start: typeof startGitHub) =>
  beforeEach(async () => {
    forge = await start();
    forge.set(1, { title: "One" });
  });
afterEach(() => forge.close());

const causes = async (...numbers: number[]) => (await pollOnce(forge, numbers)).map(({ problem }) => problem?.cause);

describe.each([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("%s", (_, start) => {
  using(start);

  test.each<[Reply, string]>([
    [{ status: 401, body: {} }, "rejected"],
    [{ status: 403, body: { error: "insufficient_scope" } }, "no-access"],
    [{ status: 403, headers: { "retry-after": "5" }, body: {} }, "rate-limited"],
    [{ status: 429, body: {} }, "rate-limited"],
    [{ status: 502, body: "Bad gateway" }, "http-error"],
    [{ body: "<html>Log in to the Wi-Fi</html>" }, "unreadable"],
    [{ body: { data: { p0: 7 } } }, "unreadable"],
  ])("%j is %s, after one request", async (reply, cause) => {
    forge.intercept(() => reply);
    expect(await causes(1)).toEqual([cause]);
    expect(forge.requests).toHaveLength(1);
  });

  test("a tenth of the rate limit is left to the agent", async () => {
    const prefix = forge.host.kind === "github" ? "x-ratelimit" : "ratelimit";
    let now = 1_800_000_000_000;
    const { poller, state } = following(forge, upTo(50), { now: () => now });
    forge.headers = { [`${prefix}-limit`]: "5000", [`${prefix}-remaining`]: "499", [`${prefix}-reset`]: "1800000900" };
    await poller.pollNow();
    now += 899_000;
    await poller.pollNow();
    expect([state(1).seen?.title, state(50).problem?.cause, forge.requests.length]).toEqual(["One", "rate-limited", 1]);
    now += 1000;
    await poller.pollNow();
    expect(state(1).problem).toBeNull();
  });

  test("a missing pull request costs the others nothing", async () => {
    expect(await causes(404, 1)).toEqual(["not-found", undefined]);
  });

  test("a forge that is down is offline", async () => {
    await forge.close();
    expect(await causes(1)).toEqual(["offline"]);
  });

  test("a limit ends the round", async () => {
    forge.intercept(() => ({ status: 429, body: {} }));
    expect(await causes(...upTo(50))).toEqual(Array(50).fill("rate-limited"));
    expect(forge.requests).toHaveLength(1);
  });

  test("a request that gets no answer times out", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    forge.intercept(() => void vi.advanceTimersByTime(15_000));
    expect(await causes(1)).toEqual(["offline"]);
  });

  test("the token follows no redirect to another origin", async () => {
    const other = await start();
    onTestFinished(other.close);
    forge.intercept(() => ({ status: 307, headers: { location: other.host.api }, body: {} }));
    await causes(1);
    expect(other.requests.map(({ authorization }) => authorization)).toEqual([undefined]);
  });

  test("an error that echoes the token is not shown", async () => {
    forge.intercept(({ authorization }) => ({ status: 500, body: { message: authorization } }));
    expect((await pollOnce(forge, [1]))[0].problem?.message).toBe(`${forge.host.host} answered with HTTP 500.`);
  });
});

describe("GitHub alone", () => {
  using(startGitHub);

  test.each([
    [{ errors: [{ type: "RATE_LIMITED", message: "" }] }, "rate-limited"],
    [{ errors: [{ type: "RATE_LIMIT", message: "" }] }, "rate-limited"],
    [{ errors: [{ message: "You have exceeded a secondary rate limit" }] }, "rate-limited"],
    [{ data: { p0: null }, errors: [{ type: "NOT_FOUND", path: ["p0"], message: "" }] }, "not-found"],
    [{ errors: [{ type: "INSUFFICIENT_SCOPES", message: "" }] }, "no-access"],
    [{ data: { p0: null }, errors: [{ type: "FORBIDDEN", path: ["p0"], message: "SAML" }] }, "no-access"],
  ])("status 200 with %j is %s", async (body, cause) => {
    forge.intercept(() => ({ body }));
    expect(await causes(1)).toEqual([cause]);
  });

  test("a 404 is put down to the API's address", async () => {
    forge.intercept(() => ({ status: 404, body: {} }));
    expect((await pollOnce(forge, [1]))[0].problem?.message).toMatch(/HTTP 404\. Check its API address/);
  });

  test("50 pull requests take 3 requests", async () => {
    const numbers = upTo(50);
    for (const number of numbers) forge.set(number, { title: `${number}` });
    expect((await pollOnce(forge, numbers)).map(({ seen }) => Number(seen?.title))).toEqual(numbers);
    expect(forge.requests).toHaveLength(3);
  });

  test("a secondary limit is known by its message", async () => {
    forge.intercept(() => ({ status: 403, body: { message: "You have exceeded a secondary rate limit" } }));
    expect(await causes(1)).toEqual(["rate-limited"]);
  });

  test("a token that may not read checks still gets their overall state", async () => {
    const denied = () => {
      throw Object.assign(new Error("Resource not accessible by personal access token"), { type: "FORBIDDEN" });
    };
    const contexts = { totalCount: 1, nodes: [{ __typename: "CheckRun", name: denied }] };
    forge.set(1, {
      title: "One",
      raw: { commits: { nodes: [{ commit: { statusCheckRollup: { state: "FAILURE", contexts } } }] } },
    });
    expect((await pollOnce(forge, [1]))[0].seen?.need).toMatchObject({
      name: "ci failed",
      details: [{ text: "unlisted checks" }],
    });
  });

  test.each([502, 504])("a %d halves the batch, and costs only the pull request that causes it", async (status) => {
    for (const number of upTo(50)) forge.set(number, { title: "Light" });
    forge.intercept(({ body }) =>
      Object.values(JSON.parse(body).variables).includes(1) ? { status, body: "" } : undefined,
    );
    expect(await causes(...upTo(50))).toEqual(["http-error", ...Array(49).fill(undefined)]);
    const sizes = forge.requests.map(({ body }) => Object.keys(JSON.parse(body).variables).length / 3);
    expect(sizes).toEqual([20, 10, 5, 3, 2, 1, 1, 20, 20, 8]);
  });

  test("an outage ends the halving", async () => {
    forge.intercept(() => ({ status: 502, body: "" }));
    expect(await causes(...upTo(50))).toEqual(Array(50).fill("http-error"));
    expect(forge.requests).toHaveLength(7);
  });

  test("an old Enterprise Server is asked for less, from then on", async () => {
    const errors = [{ message: "Field 'mergeQueueEntry' doesn't exist on type 'PullRequest'" }];
    forge.intercept(({ body }) => (body.includes("mergeQueueEntry") ? { body: { errors } } : undefined));
    const { poller, state } = following(forge, [1]);
    await poller.pollNow();
    await poller.pollNow();
    expect([state(1).seen?.need.name, forge.requests.length]).toEqual(["open", 3]);
  });
});

describe("GitLab alone", () => {
  using(startGitLab);

  test("a merge request with no reviewer or failure takes one request", async () => {
    await causes(1);
    expect(forge.requests.map(({ path }) => path)).toEqual(["/api/v4/projects/acme%2Fshop-api/merge_requests/1"]);
  });

  test("jobs are asked for once for each failure, and the user once", async () => {
    const failedAt = (updated_at: string) =>
      forge.set(1, {
        title: "One",
        ci: "failed",
        review: "yours",
        raw: { head_pipeline: { id: 1, project_id: 7, status: "failed", updated_at } },
      });
    const { poller, state } = following(forge, [1]);
    const asked = async () => {
      await poller.pollNow();
      return forge.requests.splice(0).map(({ path }) => /(\w+)(\?|$)/.exec(path)?.[1]);
    };
    failedAt("2026-01-01T10:00:00Z");
    expect([await asked(), await asked()]).toEqual([
      ["1", "reviewers", "approvals", "user", "jobs"],
      ["1", "reviewers", "approvals"],
    ]);
    expect(state(1).seen?.need.details).toMatchObject([{ text: "test" }]);
    failedAt("2026-01-01T11:00:00Z");
    expect(await asked()).toEqual(["1", "reviewers", "approvals", "jobs"]);
  });

  test("a moved project is followed to its id", async () => {
    const location = "/api/v4/projects/7/merge_requests/1";
    forge.intercept(({ path }) => (path === location ? undefined : { status: 301, headers: { location }, body: {} }));
    expect(await causes(1)).toEqual([undefined]);
  });

  test.each<[string, Record<string, Reply>]>([
    ["pipeline", { jobs: { status: 403, body: {} } }],
    ["child", { jobs: { body: [] }, bridges: { body: [{ name: "child" }] } }],
  ])("a failure with no job to name is put down to the %s", async (text, replies) => {
    forge.set(1, { title: "One", ci: "failed" });
    forge.intercept(({ path }) => replies[/(\w+)\?/.exec(path)?.[1] ?? ""]);
    expect((await pollOnce(forge, [1]))[0].seen?.need).toMatchObject({ name: "ci failed", details: [{ text }] });
  });

  test("a relative root is no part of the project's path", async () => {
    const rooted = await startGitLab({ repository: "gitlab/acme/shop-api" });
    onTestFinished(rooted.close);
    await pollOnce(rooted, [1], {
      hosts: () => [{ ...rooted.host, api: rooted.host.api.replace("/api", "/gitlab/api") }],
    });
    expect(rooted.requests[0].path).toBe("/gitlab/api/v4/projects/acme%2Fshop-api/merge_requests/1");
  });
});
