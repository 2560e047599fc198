import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { type LoopbackForge, type Reply, startGitHub, startGitLab } from "../../support/forges";
import { pollOnce } from "../../support/forges/following";

let forge: LoopbackForge;
const using = (start: typeof startGitHub) =>
  beforeEach(async () => {
    forge = await start();
    forge.set(1, { title: "One" });
  });
afterEach(() => forge.close());

const causes = async (...numbers: number[]) => (await pollOnce(forge, numbers)).map(({ trouble }) => trouble?.cause);

describe.each([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("%s", (_, start) => {
  using(start);

  test.each<[Reply, string]>([
    [{ status: 401, body: {} }, "signed-out"],
    [{ status: 403, body: { error: "insufficient_scope" } }, "no-access"],
    [{ status: 403, headers: { "retry-after": "5" }, body: {} }, "rate-limited"],
    [{ status: 429, body: {} }, "rate-limited"],
    [{ status: 502, body: "Bad gateway" }, "failed"],
    [{ body: "<html>Log in to the Wi-Fi</html>" }, "failed"],
    [{ body: { data: { p0: 7 } } }, "failed"],
  ])("%j is %s, after one request", async (reply, cause) => {
    forge.intercept(() => reply);
    expect(await causes(1)).toEqual([cause]);
    expect(forge.requests).toHaveLength(1);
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
    expect(await causes(...Array.from({ length: 50 }, (_, i) => i + 1))).toEqual(Array(50).fill("rate-limited"));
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
    expect((await pollOnce(forge, [1]))[0].trouble?.message).toBe(`${forge.host.host} answered with HTTP 500.`);
  });
});

describe("GitHub alone", () => {
  using(startGitHub);

  test.each([
    [{ errors: [{ type: "RATE_LIMITED", message: "" }] }, "rate-limited"],
    [{ errors: [{ type: "RATE_LIMIT", message: "" }] }, "rate-limited"],
    [{ errors: [{ type: "INSUFFICIENT_SCOPES", message: "" }] }, "no-access"],
    [{ data: { p0: null }, errors: [{ type: "FORBIDDEN", path: ["p0"], message: "SAML" }] }, "no-access"],
  ])("status 200 with %j is %s", async (body, cause) => {
    forge.intercept(() => ({ body }));
    expect(await causes(1)).toEqual([cause]);
  });

  test("50 pull requests take 3 requests", async () => {
    const numbers = Array.from({ length: 50 }, (_, i) => i + 1);
    for (const number of numbers) forge.set(number, { title: `${number}` });
    expect((await pollOnce(forge, numbers)).map(({ seen }) => Number(seen?.title))).toEqual(numbers);
    expect(forge.requests).toHaveLength(3);
  });

  test("an old Enterprise Server is asked for less", async () => {
    const errors = [{ message: "Field 'mergeQueueEntry' doesn't exist on type 'PullRequest'" }];
    forge.intercept(({ body }) => (body.includes("mergeQueueEntry") ? { body: { errors } } : undefined));
    expect((await pollOnce(forge, [1]))[0].seen?.need.name).toBe("open");
  });
});

describe("GitLab alone", () => {
  using(startGitLab);

  test("a merge request with no reviewer or failure takes one request", async () => {
    await causes(1);
    expect(forge.requests.map(({ path }) => path)).toEqual(["/api/v4/projects/acme%2Fshop-api/merge_requests/1"]);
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
