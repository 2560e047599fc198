import { expect, test } from "vitest";
import { commitsIn } from "../../../src/core/receipt/commits";
import { commandWork } from "../../../src/core/session/commandWork";

const workOf = (run, result, at = 0) =>
  commandWork({ runs: [] }, run, result, {
    origin: { call: `call ${at}`, places: [] },
    cwd: "/repo",
    startedAt: at,
    at,
  });

/** Each run is a command, its output and how it ended. */
function commitsOf(...runs) {
  const work = runs.flatMap(([command, output = "", kind = "done"], at) =>
    workOf({ kind: "run", shell: "bash", command }, { kind, output }, at),
  );
  return commitsIn(work, () => true).map(
    ({ sha, subject, push }) => `${sha} ${subject}${push === "pushed" ? " pushed" : ""}`,
  );
}

const ONE = ["git commit -m One", "[main 1111111] One"];

test.each([
  ["a first commit", [["git commit -F msg", "[main (root-commit) 1111111] One"]], ["1111111 One"]],
  ["a quiet one", [['git add . && git commit -qm "One"']], ["null One"]],
  ["one before a failure", [["git commit -m One && false", ONE[1], "failed"]], ["1111111 One"]],
  ["one that a hook stopped", [["git commit -m One | tail", "husky - pre-commit script failed (code 1)"]], []],
  ["nothing to commit", [["git commit -m One | tail", "nothing to commit, working tree clean"]], []],
  ["a quoted command", [['echo "git commit -m One"', ONE[1]]], []],
  ["a script's arguments", [["python tool.py git commit -m One"]], []],
  ["one in a container", [["docker exec -u me api git commit -qm One"]], ["null One"]],
  ["an amended one", [ONE, ["git commit --amend -m Two", "[main 2222222] Two"]], ["2222222 Two"]],
  ["a quiet amend with no message", [["git commit -q --amend --no-edit"]], []],
  ["a push", [ONE, ["git push", "To host\n   0000000..1111111  main -> main"]], ["1111111 One pushed"]],
  ["a push in the same command", [["git commit -m One && git push -q", ONE[1]]], ["1111111 One pushed"]],
  ["a push with its tags", [ONE, ["git push origin main --tags"]], ["1111111 One pushed"]],
  ["a push of tags alone", [ONE, ["git push origin --tags"]], ["1111111 One"]],
  ["a reset that the user refused", [ONE, ["git reset HEAD~1 && npm test", "", "rejected"]], ["1111111 One"]],
  ["an earlier push", [["git push"], ONE], ["1111111 One"]],
  ["another branch's push", [ONE, ["git push origin b", " * [new branch]      b -> b"]], ["1111111 One"]],
  ["a rejected push", [ONE, ["git push 2>&1 | tail", " ! [rejected]  main -> main (fetch first)"]], ["1111111 One"]],
  ["two quiet ones", [["git commit -qm One && git commit -q --message='Two'"]], ["null One", "null Two"]],
  [
    "a quiet one before another",
    [["git commit -qm One && git commit -m Two", "[main 2222222] Two"]],
    ["null One", "2222222 Two"],
  ],
  ["a message from cat", [['git commit -q -m "$(cat <<\'EOF\'\nOne "up"\n\nWhy.\nEOF\n)"']], ['null One "up"']],
  [
    "messages on standard input",
    [["git commit -qF - <<A\nOne\nA\ngit commit -q -F- <<'B'\nTwo\nB"]],
    ["null One", "null Two"],
  ],
  ["a merge", [["git merge --no-edit b", "Merge made by the 'ort' strategy."]], ["null Merge b"]],
  ["a fast-forward", [["git merge b -m One", "Fast-forward\n 1 file changed"]], []],
  ["one through rtk", [["rtk git commit -m One && rtk git push", "ok 1111111\nok main"]], ["1111111 One pushed"]],
  ["one that failed in rtk", [["rtk git commit -m One", "FAILED: git commit"]], []],
  ["one through another runner", [["uv run git commit -qm One"]], ["null One"]],
  ["a quiet push of its branch", [ONE, ["git push -qu origin main:other"]], ["1111111 One pushed"]],
  ["a quiet push of another branch", [ONE, ["git push -q origin b"]], ["1111111 One"]],
  ["a quiet push of a tag", [["git commit -qm One"], ["git push -q origin v1"]], ["null One"]],
  ["a quiet push after a switch", [ONE, ["git switch b && git push -q"]], ["1111111 One"]],
  ["a push from a later branch", [["git commit -qm One"], ["git switch b"], ["git push -q"]], ["null One"]],
  [
    "a push of a branch that starts at it",
    [["git commit -qm One"], ["git switch -c b"], ["git push -q origin b"]],
    ["null One pushed"],
  ],
  ["a push after a file was restored", [ONE, ["git checkout a.ts"], ["git push -q"]], ["1111111 One pushed"]],
  [
    "a push of one of two branches",
    [
      ["git checkout -b a && git commit -qm One"],
      ["git checkout main && git commit -qm Two"],
      ["git push -q origin main"],
    ],
    ["null One", "null Two pushed"],
  ],
  [
    "a push from a branch that a failed script switched to",
    [
      ["git checkout main"],
      ["git checkout -b a && ls b", "", "failed"],
      ["git commit -qm One"],
      ["git push -q origin a"],
    ],
    ["null One pushed"],
  ],
  ["a message that is piped in", [["cat <<'EOF' | git commit -q -F -\nOne\n\nWhy.\nEOF"]], ["null One"]],
  ["a message that is echoed", [["printf 'One\\n\\nWhy.' | git commit -q --file=-"]], ["null One"]],
  ["a quiet merge", [["git merge -q --no-ff b -m One"]], ["null One"]],
  ["a merge of nothing", [["git merge --no-ff b -m One", "Already up to date."]], []],
  ["a dry run", [ONE, ["git push --dry-run"]], ["1111111 One"]],
])("reads %s", (_, runs, expected) => {
  expect(commitsOf(...runs)).toEqual(expected);
});

test.each([
  ["git commit -am One 2>&1 | tail -20", "a.py:1:1: F401 unused import", false],
  ["git commit -qam One 2>&1 | tail -20", "a.py:1:1: F401 unused import", false],
  ["git commit -m One; echo done", "Found 2 errors.\ndone", false],
  ["git commit -m One 2>&1 | grep main", "", false],
  ["git commit -qm One >/dev/null 2>&1 || true", "", false],
  ["git diff --quiet || git commit -qm One", "", false],
  ["git diff --stat; git commit -m One | tail -1", " 1 file changed, 1 insertion(+)\nFound 2 errors.", false],
  ["git commit -qm One; git log --oneline -1", "Found 2 errors.\n0000000 Zero", false],
  ["git commit -qm One; git log --oneline -1", "1111111 One", true],
  ["git commit -m One 2>&1 | tail -1", " 1 file changed, 1 insertion(+)", true],
  ["git commit -m One 2>&1 | tail -1", " create mode 100644 a.py", true],
  ["git commit -qm One 2>&1 | tail -3", "", true],
  ["git commit -qm One && npm test | tail -1", "3 passed", true],
  ["set -o pipefail; git commit -qm One | tail -1", "ruff....Passed", true],
])("%s, with %j, made a commit: %s", (command, output, isMade) => {
  expect(commitsOf([command, output])).toEqual(isMade ? ["null One"] : []);
});

test.each([
  ["git push 2>&1 | tail -2", "Please make sure you have the correct access rights\nand the repository exists.", false],
  ["git push -q 2>&1 | tail -1", "and the repository exists.", false],
  ["git push -q 2>&1 | tail -1", "hint: See the 'Note about fast-forwards' in 'git push --help' for details.", false],
  ["git push 2>&1 | head -1", "To github.com:acme/kiln.git", false],
  ["git push -q 2>&1 | head -1", "remote: Permission to acme/kiln.git denied to dev.", false],
  ["git push -q 2>/dev/null || true", "", false],
  ["npm test && git push -q; echo done", "1 failed\ndone", false],
  ["git fetch; git push 2>&1 | head -1", "   0000000..2222222  main -> origin/main\nTo host", false],
  ["git push 2>&1 | tail -1", "0000000..1111111  main -> main", true],
  ["git push 2>&1 | tail -1", "Everything up-to-date", true],
  ["git push -u origin HEAD 2>&1 | tail -1", "branch 'main' set up to track 'origin/main'.", true],
  ["git push 2>&1 | grep remote", "remote:      https://github.com/acme/kiln/pull/new/main\nremote:", true],
  ["git push -q 2>&1 | tail -1; git status -s", "remote:\n?? notes", true],
])("%s, with %j, pushed: %s", (command, output, isPushed) => {
  expect(commitsOf(ONE, [command, output])).toEqual([isPushed ? "1111111 One pushed" : "1111111 One"]);
});

test("a push that goes on in the background is not seen", () => {
  const result = { kind: "done", output: "", notes: { background: "b1" } };
  const run = { kind: "run", shell: "bash", command: "git push -q" };
  expect(workOf(run, result).flatMap(({ pushed }) => pushed)).toEqual([]);
});

const TWO = ["git commit -m Two", "[main 2222222] Two"];

test.each([
  [[["git reset --soft HEAD~1"]], ["1111111 One"]],
  [[["git reset HEAD^"], ["git reset --hard HEAD~"]], []],
  [[["git reset --soft HEAD~5 && git commit -m Both", "[main 3333333] Both"]], ["3333333 Both"]],
  [[["git reset HEAD~1 -- a.py"]], ["1111111 One", "2222222 Two"]],
  [[["git reset HEAD~1", "fatal: Unable to create index.lock", "failed"]], ["1111111 One", "2222222 Two"]],
  [
    [["git switch other"], ["git reset --hard HEAD~1"]],
    ["1111111 One", "2222222 Two"],
  ],
])("after two commits and %j, %j stand", (runs, expected) => {
  expect(commitsOf(ONE, TWO, ...runs)).toEqual(expected);
});

test("a quiet commit is silent, though the result says so in words", () => {
  const result = { kind: "done", output: "(Bash completed with no output)", notes: { printed: "" } };
  const run = { kind: "run", shell: "bash", command: "git commit -qm One 2>&1 | tail" };
  expect(workOf(run, result).at(-1)).toMatchObject({ kind: "commit" });
});

test("PowerShell's here-string gives the subject", () => {
  const run = { kind: "run", shell: "powershell", command: "git commit -q -m @'\nOne\n\nWhy.\n'@" };
  expect(workOf(run, { kind: "done", output: "" }).at(-1)).toMatchObject({ text: "One" });
});
