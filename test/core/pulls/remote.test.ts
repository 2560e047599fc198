import fc from "fast-check";
import { expect, test } from "vitest";
import { mentionsIn } from "../../../src/core/pulls/reference";
import { resolveMention } from "../../../src/core/pulls/remote";

function resolve(text: string, remotes: Record<string, string>) {
  const list = Object.entries(remotes).map(([name, url]) => ({ name, url }));
  return resolveMention(mentionsIn(text)[0], list)?.url ?? null;
}

test.each([
  ["#4", "git@github.com:acme/api.git", "https://github.com/acme/api/pull/4"],
  ["#4", "https://me:secret@GitHub.com/acme/api.git/", "https://github.com/acme/api/pull/4"],
  ["#4", "ssh://git@ssh.github.com:443/acme/api", "https://github.com/acme/api/pull/4"],
  ["#4", "http://127.0.0.1:8080/acme/api.git", "http://127.0.0.1:8080/acme/api/pull/4"],
  ["acme/web#4", "git@github.com:acme/api.git", "https://github.com/acme/web/pull/4"],
  ["!4", "ssh://git@git.example.com:2222/a/b/c.git", "https://git.example.com/a/b/c/-/merge_requests/4"],
  ["https://github.com/a/b/pull/1", "/srv/api.git", "https://github.com/a/b/pull/1"],
  ["#4", "git@gitlab.com:acme/api.git", null],
  ["!4", "git@github.com:acme/api.git", null],
  ["#4", "/srv/api.git", null],
  ["#4", "C:/repos/api", null],
])("%s with the remote %s", (text, origin, url) => expect(resolve(text, { origin })).toBe(url));

test("upstream outranks the forge's name, which outranks origin", () => {
  const remotes = { backup: "git@github.com:d/r", origin: "git@github.com:c/r" };
  expect(resolve("#1", remotes)).toContain("/c/r/");
  expect(resolve("#1", { ...remotes, github: "git@github.com:b/r" })).toContain("/b/r/");
  expect(resolve("#1", { github: "git@github.com:b/r", upstream: "git@github.com:a/r" })).toContain("/a/r/");
});

test("any remote gives a web address or nothing", () => {
  const remotes = fc.oneof(
    fc.webUrl(),
    fc.string().map((text) => `git@${text}:acme/api`),
  );
  fc.assert(
    fc.property(remotes, (origin) => {
      const url = resolve("#1", { origin });
      if (url !== null) expect(url).toMatch(/^https?:\/\/[^@/]+\/[\w.-]+\/[\w.-]+\/pull\/1$/);
    }),
  );
});
