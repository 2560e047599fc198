import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { withoutAgentWorktree } from "../../src/agents/claude/projects";
import { branchOf, pullActionsOf } from "../../src/core/session/pullActions";
import * as gitSource from "../../src/system/git";
import { foldEntries } from "../support/lines";
import * as t from "../support/transcript";

let root: string;
let repository: string;
const git = (...args) => execFileSync("git", ["-C", repository, ...args], { stdio: "ignore" });

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "remotes-"));
  repository = join(root, "shop");
  mkdirSync(repository);
  // The real ssh ignores HOME, and would read the config of whoever runs the tests.
  const ssh = `#!/bin/sh\ntouch "${root}/asked"\n[ "$*" = "-G work" ] && echo "hostname github.com"\n`;
  writeFileSync(join(root, "ssh"), ssh, { mode: 0o755 });
  vi.stubEnv("PATH", root + delimiter + process.env.PATH);
  vi.stubEnv("HOME", root);
  git("init");
  git("remote", "add", "origin", "git@github.com:me/shop.git");
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

function session(command, fields = {}) {
  return {
    ...foldEntries(t.bash(command).map((entry) => ({ cwd: repository, ...entry, ...fields }))),
    registration: null,
  };
}
const remotesOf = (folder) => [gitSource.repositoryOf(folder) ?? []].flat().flatMap(gitSource.remotesOf);
const repositories = { remotesOf, withoutAgentWorktree };
function resolved(command, fields?) {
  const read = session(command, fields);
  return pullActionsOf(read, read.pullActions, repositories)[0]?.pull.url;
}
const branch = (gitBranch) => branchOf(session("true", { gitBranch }), repositories);

test("a fork's numbers are upstream's, until a default is set", () => {
  git("remote", "add", "upstream", "https://github.com/acme/shop");
  expect(resolved("gh pr ready 4")).toBe("https://github.com/acme/shop/pull/4");
  git("config", "remote.origin.gh-resolved", "base");
  expect(resolved("gh pr ready 4")).toBe("https://github.com/me/shop/pull/4");
  git("config", "remote.origin.gh-resolved", "other/shop");
  expect(resolved("gh pr ready 4")).toBe("https://github.com/other/shop/pull/4");
});

test("glab's default may name a nested group", () => {
  git("remote", "add", "lab", "https://git.example.com/me/shop.git");
  git("config", "remote.lab.glab-resolved", "base:a/b/shop");
  expect(resolved("glab mr rebase 4")).toBe("https://git.example.com/a/b/shop/-/merge_requests/4");
});

test.skipIf(process.platform === "win32").each([
  ["git@work:acme/shop.git", "git@github.com:acme/shop.git", true],
  ["ssh://git@work/acme/shop", "ssh://git@github.com/acme/shop", true],
  ["git@other:acme/shop", "git@other:acme/shop", true],
  ["git@github.com:acme/shop", "git@github.com:acme/shop", false],
  ["https://work/acme/shop", "https://work/acme/shop", false],
  ["https://me:secret@github.com/acme/shop", "https://github.com/acme/shop", false],
  ["git@-v:acme/shop", "git@-v:acme/shop", false],
])("the remote %s", (url, expected, asked) => {
  git("remote", "set-url", "origin", url);
  expect(remotesOf(repository)[0].url).toBe(expected);
  expect(existsSync(join(root, "asked"))).toBe(asked);
});

test("a removed worktree falls back to the session's folder, and an unrelated folder does not", () => {
  const url = "https://github.com/me/shop/pull/4";
  expect(resolved("cd ../shop-fix && gh pr ready 4")).toBe(url);
  expect(resolved("gh pr ready 4", { cwd: join(repository, ".claude/worktrees/fix") })).toBe(url);
  expect(resolved("cd ../clone && gh pr ready 4")).toBeUndefined();
});

test("a branch goes from where it is pushed to the base repository", () => {
  git("remote", "add", "upstream", "https://github.com/acme/shop");
  git("remote", "add", "team", "https://github.com/team/shop");
  git("config", "branch.shared.remote", "team");
  git("config", "branch.shared.merge", "refs/heads/shared");
  const base = { origin: "https://github.com", repository: "acme/shop" };
  expect(branch("fix")).toEqual({ ...base, name: "fix", headRepository: "me/shop" });
  expect(branch("shared")).toEqual({ ...base, name: "shared", headRepository: "team/shop" });
});

test.each(["main", "master", "HEAD", "stable"])("%s is no branch of a session's own", (name) => {
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Start");
  git("update-ref", "refs/remotes/origin/stable", "HEAD");
  git("remote", "set-head", "origin", "stable");
  expect(branch(name)).toBeNull();
});

test("the default branch is known in a repository that uses reftable", ({ skip }) => {
  repository = join(root, "tables");
  skip(spawnSync("git", ["init", "--ref-format=reftable", repository]).status !== 0, "Git has reftable since 2.45");
  git("remote", "add", "origin", "git@github.com:me/shop.git");
  git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/stable");
  expect(remotesOf(repository)[0].defaultBranch).toBe("stable");
});

test("remotes are the folder's own, also where a hook has set GIT_DIR", () => {
  git("init", "../other");
  vi.stubEnv("GIT_DIR", join(root, "other/.git"));
  expect(remotesOf(repository)).toMatchObject([{ url: "git@github.com:me/shop.git" }]);
});
