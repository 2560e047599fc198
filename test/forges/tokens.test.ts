import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { ForgeKind } from "../../src/core/pulls/conventions/conventions";
import { commandLineTokens, inOrder } from "../../src/forges/tokens";

let bin: string;
const install = (name: string, script: string) =>
  writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
const hostOf = (kind: ForgeKind, host: string) => ({ host, kind, api: `https://${host}/api` });

/** Takes as many as a poll would if the host rejected all but the last of them. */
async function take(count: number, tokens) {
  const taken = [];
  for await (const one of tokens) if (taken.push(one) === count) break;
  return taken;
}

const token = async (kind: ForgeKind, host: string) =>
  (await take(1, commandLineTokens(Date.now)(hostOf(kind, host), false)))[0]?.value ?? null;

test("sources are asked in turn and only as needed, past one that fails, and give each token once", async () => {
  const giving = (value) => vi.fn(() => [{ value, source: value }]);
  const locked = () => {
    throw new Error("The keyring is locked");
  };
  const last = giving("c");
  const tokens = inOrder(giving("a"), locked, giving("a"), giving("b"), last);
  expect(await take(2, tokens(hostOf("github", "github.com"), false))).toMatchObject([{ value: "a" }, { value: "b" }]);
  expect(last).not.toHaveBeenCalled();
});

beforeEach(() => {
  bin = mkdtempSync(join(tmpdir(), "waypoint-bin-"));
  for (const name of Object.keys(process.env)) if (/^(GH|GL|GITHUB|GITLAB)_/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("PATH", bin);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(bin, { recursive: true });
});

describe.skipIf(process.platform === "win32")("gh and glab", () => {
  test("each is asked for the one host", async () => {
    for (const name of ["gh", "glab"]) install(name, 'IFS=,; echo "$*"');
    expect(await token("github", "a.example.com")).toBe("auth,token,--hostname,a.example.com");
    expect(await token("gitlab", "b.example.com")).toBe("config,get,token,--host,b.example.com");
  });

  test.each([null, "exit 1", "true", "echo Please log in"])("the script %j gives no token", async (script) => {
    if (script) install("gh", script);
    expect(await token("github", "github.com")).toBeNull();
  });

  test.each<[ForgeKind, string, Record<string, string>, string, string]>([
    ["github", "GH_TOKEN", {}, "github.com", "acme.ghe.com"],
    ["github", "GH_TOKEN", { GH_HOST: "acme.ghe.com" }, "acme.ghe.com", "github.com"],
    ["github", "GH_ENTERPRISE_TOKEN", { GH_HOST: "a.example.com" }, "a.example.com", "b.example.com"],
    ["gitlab", "GITLAB_TOKEN", {}, "gitlab.com", "a.example.com"],
    ["gitlab", "GITLAB_TOKEN", { GITLAB_HOST: "https://A.example.com/" }, "a.example.com", "gitlab.com"],
  ])("%s: %s with %j reaches %s but not %s", async (kind, variable, env, meant, other) => {
    for (const name of ["gh", "glab"]) install(name, `echo "$${variable}"`);
    for (const [name, value] of Object.entries({ ...env, [variable]: "secret" })) vi.stubEnv(name, value);
    expect([await token(kind, meant), await token(kind, other)]).toEqual(["secret", null]);
  });

  test("the login that a variable hides comes after it", async () => {
    install("gh", 'if [ -n "$GH_TOKEN" ]; then echo "$GH_TOKEN"; else echo stored; fi');
    vi.stubEnv("GH_TOKEN", "expired");
    expect(await take(3, commandLineTokens(Date.now)(hostOf("github", "github.com"), false))).toEqual([
      { value: "expired", source: "GH_TOKEN" },
      { value: "stored", source: "gh" },
    ]);
  });
});

describe.skipIf(process.platform === "win32")("glab's credential helper", () => {
  const EXPIRY = "2027-01-01T12:00:00Z";
  const credential = (value: string, instance_url = "https://gitlab.com") => ({
    type: "success",
    instance_url,
    token: { type: "oauth2", token: value, expiry_timestamp: EXPIRY },
  });
  const answering = (reply: object) =>
    install("glab", `if [ "$2" = credential-helper ]; then echo '${JSON.stringify(reply)}'; else echo stored; fi`);

  test.each([
    [credential("renewed"), "renewed"],
    [{ ...credential(""), token: { type: "pat", token: "lasting" } }, "lasting"],
    [credential("another-hosts", "https://git.example.com"), "stored"],
    [{ type: "error", message: "glab is not authenticated" }, "stored"],
  ])("%j gives %s", async (reply, expected) => {
    answering(reply);
    expect(await token("gitlab", "gitlab.com")).toBe(expected);
  });

  test("its token is kept until it nearly expires, is rejected, or the user refreshes", async () => {
    let now = Date.parse(EXPIRY) - 3_600_000;
    const tokens = commandLineTokens(() => now);
    async function givenOnceItHas(value: string, { count = 1, afresh = false } = {}) {
      answering(credential(value));
      return (await take(count, tokens(hostOf("gitlab", "gitlab.com"), afresh))).map((one) => one.value);
    }
    expect([await givenOnceItHas("a"), await givenOnceItHas("b")]).toEqual([["a"], ["a"]]);
    expect(await givenOnceItHas("b", { count: 2 })).toEqual(["a", "b"]);
    expect(await givenOnceItHas("c", { afresh: true })).toEqual(["c"]);
    now = Date.parse(EXPIRY) - 30_000;
    expect(await givenOnceItHas("d")).toEqual(["d"]);
  });
});
