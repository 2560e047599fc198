import fc from "fast-check";
import { expect, test } from "vitest";
import { parseHostFlag } from "../../src/cli/tracking";
import { allowedHosts } from "../../src/forges/hosts";

const names = (configured: unknown) => allowedHosts(configured).hosts.map(({ host }) => host);

test("the public forges need no setting", () => {
  expect(names(undefined)).toEqual(["github.com", "gitlab.com"]);
  expect(allowedHosts(undefined).problems).toEqual([]);
});

test.each([
  ["git.example.com=github", "git.example.com", "github", "https://git.example.com/api/v3"],
  ["acme.ghe.com=github", "acme.ghe.com", "github", "https://api.acme.ghe.com"],
  [" HTTPS://Git.Example.com/ = GitLab ", "git.example.com", "gitlab", "https://git.example.com/api/v4"],
  ["git.example.com:8443=gitlab", "git.example.com:8443", "gitlab", "https://git.example.com:8443/api/v4"],
  ["git.example.com=gitlab,http://127.0.0.1:1/api/v4/", "git.example.com", "gitlab", "http://127.0.0.1:1/api/v4"],
])("--host %s", (flag, host, kind, api) => {
  const { hosts, problems } = allowedHosts([parseHostFlag(flag)]);
  expect([hosts.at(-1), problems]).toEqual([{ host, kind, api }, []]);
});

test("an entry for a public forge replaces it", () => {
  const entry = { host: "github.com", kind: "github", api: "http://127.0.0.1:1/api/v3" };
  expect(allowedHosts([entry]).hosts.filter(({ host }) => host === "github.com")).toEqual([entry]);
});

test.each([
  [parseHostFlag("git.example.com"), '"kind" must'],
  [{ host: "*.example.com", kind: "github" }, '"host" must'],
  [{ host: "example.com/group", kind: "gitlab" }, '"host" must'],
  [{ host: "me@example.com", kind: "gitlab" }, '"host" must'],
  [{ host: "example.com", kind: "gitlab", api: "https://me:secret@example.com" }, '"api" must'],
  [{ host: "example.com", kind: "gitlab", apiUrl: "https://example.com" }, 'nothing else but "api"'],
  ["example.com", 'must have "host" and "kind"'],
])("%j is named as a problem and costs the others nothing", (entry, problem) => {
  const configured = [entry, { host: "good.example.com", kind: "gitlab" }];
  expect(names(configured)).toEqual(["github.com", "gitlab.com", "good.example.com"]);
  expect(allowedHosts(configured).problems).toEqual([expect.stringContaining(problem)]);
});

test("any setting or flag gives usable hosts", () => {
  const flags = fc.array(fc.oneof(fc.string(), fc.domain()).map((text) => parseHostFlag(`${text}=gitlab`)));
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), flags), (configured) => {
      for (const { api } of allowedHosts(configured).hosts) expect(new URL(api).protocol).toMatch(/^https?:$/);
    }),
  );
});
