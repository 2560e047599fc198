import { expect, test } from "vitest";
import { foldEntries } from "../../support/lines";
import { attachment, bash, call, failure, prompt, rejection, tool } from "../../support/transcript";

function commandsIn(...entries) {
  const { work } = foldEntries(entries.flat().map((entry, index) => ({ ...entry, uuid: `u${index}`, cwd: "/app" })));
  return work.filter(({ kind }) => kind === "command");
}
const outcomeAfter = (...entries) => commandsIn(...entries)[0]?.checks[0]?.outcome;

const started = (command) => tool("Bash", { command }, "Running", { backgroundTaskId: "b1" });
const notification = (end, task = "b1") =>
  `<task-notification>\n<task-id>${task}</task-id>\n<summary>Background command "Test" ${end}</summary>\n</task-notification>`;
const notified = (end, task?) => prompt(notification(end, task), { origin: { kind: "task-notification" } });

test("a background run is unknown until its own notification arrives", () => {
  expect(outcomeAfter(started("npm test"))).toBe("unknown");
  expect(outcomeAfter(started("npm test"), notified("completed (exit code 0)", "b2"))).toBe("unknown");
  expect(outcomeAfter(started("npm test"), notified("was stopped"))).toBe("unknown");
  expect(outcomeAfter(started("npm test"), notified("completed (exit code 0)"))).toBe("passed");
  const queued = attachment("queued_command", { prompt: notification("failed with exit code 1") });
  expect(commandsIn(started("npm test"), queued)).toMatchObject([{ failed: true, checks: [{ outcome: "failed" }] }]);
});

test("behind a pipe it waits for its output, however that is read", () => {
  const ended = [...started("npm test | tail"), notified("completed (exit code 0)")];
  const summary = "Tests: 2 failed, 2 total";
  expect(outcomeAfter(ended)).toBe("unknown");
  for (const reading of [
    tool(
      "TaskOutput",
      { task_id: "b1" },
      `<retrieval_status>success</retrieval_status>\n<output>\n${summary}\n</output>`,
    ),
    tool("BashOutput", { bash_id: "b1" }, `<status>completed</status>\n<stdout>\n${summary}\n</stdout>`),
    tool("Read", { file_path: "/tmp/tasks/b1.output" }, `     1\t${summary}`),
    bash("tail /tmp/tasks/b1.output", summary),
  ])
    expect(commandsIn(ended, reading)).toMatchObject([{ checks: [{ outcome: "failed", failures: 2 }] }]);
  expect(outcomeAfter(ended, bash("cat /tmp/tasks/b1.output /tmp/tasks/b2.output", summary))).toBe("unknown");
});

test("a check that was refused or cancelled is unknown, and is marked as never run", () => {
  const made = call("Bash", { command: "npm test" });
  for (const refusal of [
    rejection(made),
    failure(made, "Blocked", { toolDenialKind: "permission-rule" }),
    failure(made, "<tool_use_error>Sibling tool call errored</tool_use_error>"),
  ])
    expect(commandsIn(made, refusal)).toMatchObject([
      { neverRan: true, failed: false, checks: [{ outcome: "unknown" }] },
    ]);
});

test("a run that timed out, or whose end was cut off, is unknown", () => {
  const made = call("Bash", { command: "npm test" });
  expect(outcomeAfter(made, failure(made, "Exit code 143\nCommand timed out after 2m"))).toBe("unknown");
  expect(outcomeAfter(bash("go test ./... | cat", "<persisted-output>\nok  \ta\t0.1s\n</persisted-output>"))).toBe(
    "unknown",
  );
});

test("a background run of no test is no pass, whether its output or its exit code comes first", () => {
  const [ended, shown] = [notified("completed (exit code 0)"), bash("cat /tmp/tasks/b1.output", "0 passing")];
  expect(outcomeAfter(started("npm test"), ended, shown)).toBe("unknown");
  expect(outcomeAfter(started("npm test"), shown, ended)).toBe("unknown");
});

test("a monitor is a command, whose events are its output", () => {
  const monitor = tool("Monitor", { command: "npm test" }, "Monitor started", { taskId: "m1" });
  const event =
    "<task-notification>\n<task-id>m1</task-id>\n<event>Tests: 2 failed, 2 total</event>\n</task-notification>";
  expect(outcomeAfter(monitor)).toBe("unknown");
  expect(outcomeAfter(monitor, prompt(event, { origin: { kind: "task-notification" } }))).toBe("failed");
});

test("Claude Code's own word on a hidden failure counts", () => {
  expect(outcomeAfter(tool("Bash", { command: "npm test; echo" }, "Took 3s", { hiddenRunFailure: "tests" }))).toBe(
    "failed",
  );
});

test("Claude Code's own record gives a commit and a push that the output does not show", () => {
  const gitOperation = { commit: { sha: "1111111", kind: "committed", branch: "a" }, push: { branch: "a" } };
  const entries = tool("Bash", { command: "git commit -m One; git push; ls" }, "src", { gitOperation });
  expect(foldEntries(entries).work).toMatchObject([{ pushed: ["a"] }, { sha: "1111111", branch: "a", text: "One" }]);
});
