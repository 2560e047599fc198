import { expect, test } from "vitest";
import { commitsIn } from "../../src/core/receipt/commits";
import { commandWork } from "../../src/core/work/commandWork";

/** Each run is a command, its output and how it ended. */
function commitsOf(...runs) {
  const work = runs.flatMap(([command, output = "", kind = "done"], at) =>
    commandWork(`call ${at}`, { kind: "run", shell: "bash", command }, { kind, output }, { shellCwd: "/repo" }, at),
  );
  return commitsIn(work, () => true).map(({ sha, subject, pushed }) => `${sha} ${subject}${pushed ? " pushed" : ""}`);
}

const ONE = ["git commit -m One", "[main 1111111] One"];

test.each([
  ["a first commit", [["git commit -F msg", "[main (root-commit) 1111111] One"]], ["1111111 One"]],
  ["a quiet one", [['git add . && git commit -qm "One"']], ["null One"]],
  ["one before a failure", [["git commit -m One && false", ONE[1], "failed"]], ["1111111 One"]],
  ["one that a hook stopped", [["git commit -m One | tail", "husky - pre-commit script failed (code 1)"]], []],
  ["nothing to commit", [["git commit -m One | tail", "nothing to commit, working tree clean"]], []],
  ["a quoted command", [['echo "git commit -m One"', ONE[1]]], []],
  ["an amended one", [ONE, ["git commit --amend -m Two", "[main 2222222] Two"]], ["2222222 Two"]],
  ["a quiet amend with no message", [["git commit -q --amend --no-edit"]], []],
  ["a push", [ONE, ["git push", "To host\n   0000000..1111111  main -> main"]], ["1111111 One pushed"]],
  ["a push in the same command", [["git commit -m One && git push -q", ONE[1]]], ["1111111 One pushed"]],
  ["an earlier push", [["git push"], ONE], ["1111111 One"]],
  ["another branch's push", [ONE, ["git push origin b", " * [new branch]      b -> b"]], ["1111111 One"]],
  ["a rejected push", [ONE, ["git push 2>&1 | tail", " ! [rejected]  main -> main (fetch first)"]], ["1111111 One"]],
  ["a dry run", [ONE, ["git push --dry-run"]], ["1111111 One"]],
])("reads %s", (_, runs, expected) => {
  expect(commitsOf(...runs)).toEqual(expected);
});
