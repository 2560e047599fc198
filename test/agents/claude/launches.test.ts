import { expect, test } from "vitest";
import { attachesTo, launchesOf } from "../../../src/agents/claude/launches";

const command = (seconds, line = "claude") => ({ line, startedAt: seconds * 1000 });

/** For each process, given by the second at which it registered, the position of its command. */
function match(seconds, commands) {
  const launches = launchesOf(
    seconds.map((second, pid) => ({ pid, startedAt: second * 1000 })),
    commands,
  );
  return seconds.map((_, pid) => (launches.has(pid) ? commands.indexOf(launches.get(pid)) : null));
}

test.each([
  "claude",
  "claude.exe --continue",
  "cd /c/src/shop-api && claude --permission-mode plan",
  'DEBUG=1 "/c/Users/Ana Lima/AppData/Roaming/npm/claude" "fix the build"',
])("Git Bash's %s starts the process that registers next", (line) => {
  expect(match([12], [command(10, line)])).toEqual([0]);
});

test.each([
  ["another program", command(10, "npm run dev")],
  ["a line that only names it", command(10, "less claude")],
  ["a command that started later", command(13)],
  ["a command that started long before", command(-100)],
])("%s does not", (_, other) => expect(match([12], [other])).toEqual([null]));

test("each of two terminals gets its own process, and a third process gets none", () => {
  expect(match([22, 12, 25], [command(10), command(20)])).toEqual([1, 0, null]);
});

test("two that start at once are not guessed at", () => {
  expect(match([12, 13], [command(10), command(11)])).toEqual([null, null]);
});

test.each([
  ["claude attach 403fa3b1", true],
  ["claude attach 0a0a0a0a", false],
  ["claude stop 403fa3b1", false],
  ["echo claude attach 403fa3b1", false],
])("whether %s attaches to the job", (line, expected) => {
  expect(attachesTo(command(0, line), "403fa3b1")).toBe(expected);
});
