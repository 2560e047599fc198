import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { branchOf, pullActionsOf } from "../../../src/core/session/pullActions";
import { called, done, failedRun, fold, prompt, pullLink, run } from "../../support/events";

const REMOTES = {
  "/src/api": ["git@github.com:acme/api.git", "git@gitlab.com:g/sub/api.git"],
  "/src/web": ["git@github.com:acme/web.git"],
  "~/web": ["git@github.com:acme/web.git"],
  "/src/corp": ["git@git.example.com:corp/app.git"],
};
const remotesOf = (cwd) => (REMOTES[cwd] ?? []).map((url, i) => ({ name: `remote${i}`, url }));
const repositories = { remotesOf, withoutAgentWorktree: (folder) => folder.replace(/\/\.claude\/worktrees\/.*/, "") };
const url = (number) => `https://github.com/acme/api/pull/${number}`;

const resolved = (lookup, ...logs) =>
  pullActionsOf(
    { ...logs[0], registration: null },
    logs.flatMap(({ pullActions }) => pullActions),
    lookup,
  );
const label = ({ kind, pull }) =>
  `${kind} ${pull.url
    .replace(/https:\/\/(git(hub|lab)\.com\/)?/, "")
    .replace("/pull/", "#")
    .replace("/-/merge_requests/", "!")}`;
const found = (...entries) => resolved(repositories, fold(entries)).map(label).join(", ");

test.each([
  ["gh pr merge 4 --squash", "changed acme/api#4"],
  ["gh pr merge -sd '#4'", "changed acme/api#4"],
  ["gh pr merge -m 4", "changed acme/api#4"],
  ["gh pr edit -m 9 4", "changed acme/api#4"],
  ["gh pr review -c 4 -b 9", "changed acme/api#4"],
  ["gh pr close -c 9 4", "changed acme/api#4"],
  ['gh pr comment --body="$TEXT" 4', "changed acme/api#4"],
  ["gh pr ready -- 4", "changed acme/api#4"],
  ["gh pr checks -i 30 4 2>&1 | tail -5", "viewed acme/api#4"],
  ["gh pr comment 4 --web", "viewed acme/api#4"],
  [`gh pr diff ${url(4)}/files -R x/y`, "viewed acme/api#4"],
  ["gh pr view 4 -Rx/y", "viewed x/y#4"],
  ["gh --repo=x/y pr view 4", "viewed x/y#4"],
  ["gh pr -R git.example.com/x/y view 4", "viewed git.example.com/x/y#4"],
  ["GH_REPO=x/y timeout -k 5 60 env A=1 /usr/bin/gh pr \\\n view 4", "viewed x/y#4"],
  ["export GH_HOST=git.example.com; gh pr view 4 -R x/y", "viewed git.example.com/x/y#4"],
  ["export GH_REPO=x/y; unset GH_REPO; gh pr view 4", "viewed acme/api#4"],
  ["cd ../corp && gh pr view 4 -R corp/lib", "viewed git.example.com/corp/lib#4"],
  ["cd ../corp && gh pr view 4 -R x/y", "viewed x/y#4"],
  ["(cd ../web && gh pr view 4); gh pr view 5", "viewed acme/web#4, viewed acme/api#5"],
  ["cd /src/web | cat; echo $(cd /src/web); gh pr view 4", "viewed acme/api#4"],
  ['cd "$HOME/web" && gh pr view 4', "viewed acme/web#4"],
  ['cd "$(git rev-parse --show-toplevel)" && gh pr view 4', "viewed acme/api#4"],
  ["cd ../api-fix && gh pr view 4", "viewed acme/api#4"],
  ['cd "$DIR" && gh pr view 4 -R x/y', "viewed x/y#4"],
  ['until [ "$(gh pr view 4 --json state)" ]; do sleep 5; done', "viewed acme/api#4"],
  ["glab mr approve 4,5 '!6' -s 7", "changed g/sub/api!4, changed g/sub/api!5, changed g/sub/api!6"],
  ["glab mr merge -s 4 -R a/b/c", "changed a/b/c!4"],
  ["glab mr note resolve 12345678 4", "changed g/sub/api!4"],
  ["glab mr note list 4", "viewed g/sub/api!4"],
  ["glab mr view 4 -R https://git.example.com/a/b/c.git", "viewed git.example.com/a/b/c!4"],
  ["GITLAB_HOST=https://example.com/gitlab GITLAB_REPO=a/b glab mr show 4", "viewed example.com/gitlab/a/b!4"],
])("%s", (command, expected) => expect(found(run(command, url(99)))).toBe(expected));

test.each([
  "gh pr list --limit 4",
  "gh pr merge #4",
  "gh pr merge 4,5",
  "gh pr merge {4,5}",
  "gh pr merge 4 --help",
  "gh pr merge --novel 4",
  "gh pr view --novel 4",
  "gh pr view my-branch",
  "gh pr view --json body",
  "gh pr view --comments",
  "gh pr merge 4 -R '\"x/y\"'",
  "gh pr merge 4 -R '{owner}/{repo}'",
  'gh pr merge 4 --repo="$REPO"',
  "GH_REPO=$REPO gh pr merge 4",
  "GH_HOST=git.example.com gh pr merge 4",
  'cd "$DIR" && gh pr merge 4',
  "cd /tmp/clone && gh pr merge 4",
  "gh pr create --dry-run",
  "gh pr create -w",
  "glab mr create --web",
  "glab mr view 4,5",
  "echo gh pr merge 4",
  "command -v gh pr merge 4",
  "land() { gh pr merge 4; }",
  `gh pr merge 4 -b ${"x".repeat(100_000)}`,
  `${"$(".repeat(20_000)}gh pr merge 4`,
])("yields nothing: %#", (command) => expect(found(run(command, url(99)))).toBe(""));

test.each([
  [run(`gh pr create -b "$(cat <<'E'\nIt's after ${url(1)}\nE\n)"`, `${url(4)}\n${url(5)}`), "created acme/api#4"],
  [run("git push && gh pr create", `https://github.com/acme/api/pull/new/x\n${url(4)}`), "created acme/api#4"],
  [run("gh pr create -H a; gh pr create -H b", `${url(4)}\n${url(5)}`), "created acme/api#4, created acme/api#5"],
  [run("gh pr view", `title:\tFix\nurl:\t${url(4)}\n--\nAfter ${url(1)}`), "changed acme/api#4"],
  [failedRun("gh pr create", `a pull request for branch "a" already exists:\n${url(4)}`), "changed acme/api#4"],
  [failedRun("glab mr create", "merge request already exists for this source branch: !4"), "changed g/sub/api!4"],
  [failedRun("gh pr create && false", `Exit code 1\n${url(4)}`), "created acme/api#4"],
  [failedRun("npm test && gh pr create", `See ${url(4)} for why`), ""],
  [failedRun("gh pr checks 4", "Exit code 8"), "viewed acme/api#4"],
  [failedRun("gh pr merge 4", "Pull request #4 is not mergeable"), "changed acme/api#4"],
  [called({ kind: "run", shell: "bash", command: "gh pr merge 4" }, { kind: "denied", reason: "Not allowed" }), ""],
  [called({ kind: "run", shell: "bash", command: "gh pr merge 4" }, { kind: "rejected", feedback: null }), ""],
  [failedRun("glab mr merge 4", "failed to get merge request 4: 404 Not Found"), ""],
  [failedRun("gh pr merge 4 -R x/y", "GraphQL: Could not resolve to a Repository with the name 'x/y'."), ""],
  [
    run("gh pr ready 4; gh pr ready 5 | cat", "GraphQL: Could not resolve to a PullRequest with the number of 5."),
    "changed acme/api#4",
  ],
  [called({ kind: "run", shell: "bash", command: "gh pr merge" }, done({ pull: 4 })), "changed acme/api#4"],
])("output %#", (entries, expected) => expect(found(entries)).toBe(expected));

test("a link means created, unless the session had dealt with the pull request", () => {
  const link = pullLink(url(4));
  const [call, result] = run("gh pr edit 4");
  expect(found(link, call, result, link)).toBe("created acme/api#4, changed acme/api#4");
  expect(found(call, link, result)).toBe("changed acme/api#4");
  expect(found(run("gh pr view 4"), link)).toBe("viewed acme/api#4, changed acme/api#4");
});

test("subagents count, in order of time, and repeats add nothing", () => {
  const main = fold(Array.from({ length: 50 }, () => run("gh pr checks 4")));
  const pullActions = resolved(repositories, main, fold([run("gh pr ready 5")], 10));
  expect(main.pullActions).toHaveLength(1);
  expect(pullActions.map(({ pull, at }) => `${pull.number} at ${at}`)).toEqual(["4 at 2", "5 at 11", "4 at 100"]);
});

test("a command starts in the folder of its call, not of its result", () => {
  const [call, result] = run("gh pr view 4; cd ../web");
  expect(found(call, { ...result, cwd: "/src/web" })).toBe("viewed acme/api#4");
});

test("git is not asked when addresses and the branch's name settle it", () => {
  const asked = { ...repositories, remotesOf: vi.fn(remotesOf) };
  const session = fold([{ ...prompt("Go"), branch: "main" }, run(`gh pr merge ${url(4)}`)]);
  expect(resolved(asked, session)).toHaveLength(1);
  expect(branchOf(session, asked)).toBeNull();
  expect(asked.remotesOf).not.toHaveBeenCalled();
});

test.each([
  [run("git -C ../web push -u origin fix"), 2],
  [run('gh pr ready "$N"'), 2],
  [run("git push --dry-run"), 0],
  [run("git stash push"), 0],
  [run("gh pr view 4"), 0],
  [failedRun("git push", "rejected"), 0],
])("pushedAt %#", (entries, at) => expect(fold(entries).pushedAt).toBe(at));

const numbers = fc.integer({ min: 5, max: 999_999 });
const calls = fc
  .tuple(fc.constantFrom("gh pr merge", "gh pr view", "glab mr approve"), numbers)
  .map((words) => words.join(" "));

test("text that is not run hides no call and adds none", () => {
  const notRun = fc.oneof(
    calls.chain((call) =>
      fc.constantFrom(
        `cat <<'E'\n${call}\nE`,
        `cat > a.sh <<E\n$(${call})\nE`,
        `bash -c '${call}'`,
        `echo "a; ${call}"`,
        `true # ; ${call}`,
        `NEXT="${call}"`,
        call.replace(/\d+/, "$&$N"),
      ),
    ),
    fc
      .tuple(fc.constantFrom("edit -m", "merge -t", "comment --body", "checks -i", "close -c"), numbers, fc.boolean())
      .map(([flag, number, full]) => `gh pr ${flag} ${full ? url(number) : number}`),
  );
  fc.assert(
    fc.property(fc.array(notRun), fc.array(notRun), (before, after) => {
      expect(found(run([...before, "gh pr ready 4", ...after].join("\n")))).toBe("changed acme/api#4");
    }),
  );
});

test("any command and output leave plain data and web addresses", () => {
  const pieces = fc.constantFrom(..."-R -- - = $( ) ` ' \" ; && cd env export GH_HOST= <<E \n a/b a:b@c //".split(" "));
  const script = fc.array(fc.oneof(calls, pieces, fc.string({ maxLength: 4 }))).map((words) => words.join(" "));
  fc.assert(
    fc.property(script, fc.string(), (command, output) => {
      const session = fold([run(command, output)]);
      expect(JSON.parse(JSON.stringify(session))).toEqual(session);
      for (const { pull } of resolved(repositories, session)) expect(pull.url).toMatch(/^https?:[\w./:-]+\d$/);
    }),
  );
});
