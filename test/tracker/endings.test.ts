import path from "node:path";
import { describe, expect, test } from "vitest";
import { carrying, failing, task, taskIs } from "../support/carrying";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const planOf = (...steps) =>
  `# Tide alerts\n\n${steps.map(([title, body = ""], at) => `### Step ${at + 1}: ${title}\n${body}\n`).join("\n")}`;
const FILES = ["src/forecast.py", "src/threshold.py", "src/message.py", "src/delivery.py"];
const TITLES = ["Read the forecast", "Find the threshold", "Word the message", "Deliver the alert"];
const STEPS = TITLES.map((title, at) => [title, `Change \`${FILES[at]}\`.`]);
const FOUR = planOf(...STEPS);
const NO_FILES = planOf(...TITLES.map((title) => [title]));
const SUMMARY = "All tests pass. Here's a summary.";
const lintError = () => failing("ruff check src");

function finished(text = FOUR) {
  const run = carrying(text);
  run.session.add(run.edit(...FILES), t.reply(SUMMARY));
  return run;
}

describe("the end of a turn whose work has reached the steps", () => {
  test("fills the bar, and says why", () => {
    const { window, plan } = finished();
    expect(window.panel().headline).toMatchObject({
      caption: "Probably finished · 4 of 4 done",
      progress: { percent: 100 },
      why: { label: "why?" },
    });
    expect(plan().steps[3].evidence.at(-1).text).toBe("All tests pass.");
  });

  test.each(["四つの手順を実装しました。", "All thirteen are in. Remaining step for you: deploy."])(
    "finishes the plan with the reply %j",
    (reply) => {
      const { session, edit, plan } = carrying(FOUR);
      session.add(edit(...FILES), t.reply(reply));
      expect(plan().finished).toBe(true);
    },
  );

  test("covers steps that name no file", () => {
    expect(finished(NO_FILES).progress()).toBe("done done done done");
  });

  test("finishes nothing while a step is blocked", () => {
    const text = NO_FILES.replace("### Step 4", "### [!] Step 4");
    expect(finished(text).progress()).not.toBe("done done done blocked");
  });

  test("finishes nothing when no work was seen", () => {
    const { session, plan } = carrying(NO_FILES);
    session.add(t.reply(SUMMARY));
    expect(plan().finished).toBe(false);
  });

  test.each([
    [["Review `src/clock.py`"], "done"],
    [["Error handling", "A failure surfaces as `src/errors.py` has it."], "done"],
    [["(Optional) Add `src/beep.py`"], "skipped"],
  ])("is not held back by %j", (step, status) => {
    const { plan, progress } = finished(planOf(...STEPS, step));
    expect([plan().finished, progress()]).toEqual([true, `done done done done ${status}`]);
  });

  test.each([
    ["#### Manual verification", "done"],
    ["#### Also", "active"],
  ])("leaves a step whose open box is under %j %s", (heading, status) => {
    const boxes = `Change \`${FILES[3]}\`.\n- [x] It builds\n\n${heading}\n- [ ] The phone rings`;
    expect(finished(planOf(...STEPS.slice(0, 3), [TITLES[3], boxes])).plan().steps[3].status).toBe(status);
  });

  test("with a failing check gives a finding, and ends the plan", () => {
    const { session, edit, plan, progress, codes } = carrying(planOf(...STEPS, ["Run the tests"]));
    session.add(edit(...FILES), failing("pytest"), t.reply("All steps are implemented."));
    expect([plan().finished, progress()]).toEqual([true, "done done done done done"]);
    expect(codes()).toEqual(["reported-with-failing-test"]);
  });

  test("skips one step with no trace, and names it until it is done", () => {
    const { session, edit, plan, progress, codes } = carrying(FOUR);
    session.add(edit(...FILES.toSpliced(1, 1)), t.reply("All done."));
    expect([plan().finished, progress()]).toEqual([true, "done skipped done done"]);
    expect(plan().findings.map(({ message }) => message)).toEqual([expect.stringContaining("Step 2")]);
    session.add(t.prompt("And the threshold?"), edit(FILES[1]));
    expect(plan().finished).toBe(false);
    session.add(t.reply("It is two metres now."));
    expect([plan().finished, codes()]).toEqual([true, []]);
  });

  test("waits for an open task", () => {
    const { session, edit, plan } = carrying(planOf(...STEPS, ["Announce the release"]));
    session.add(task("1", "Announce the release"), edit(...FILES), t.reply(SUMMARY));
    expect([plan().finished, plan().steps[4].status]).toEqual([false, "pending"]);
  });

  test("waits for a file that was to be created", () => {
    const { plan, progress } = finished(planOf(...STEPS, ["Sound the horn", "Create `src/horn.py`."]));
    expect([plan().finished, progress()]).toEqual([false, "done done done >active pending"]);
  });
});

describe.each([
  ["share a file", "Edit `docs/guide.md`. "],
  ["name no file", ""],
])("steps that %s", (_, file) => {
  describe.each([
    ["English", ["Installing the gauge", "Calibrating against a benchmark", "Replacing batteries", "Winter storage"]],
    ["Japanese", ["潮位計の設置方法", "基準点による校正", "電池を交換する手順", "冬季保管の注意事項"]],
  ])("in %s", (_, titles) => {
    function writing() {
      const run = carrying(planOf(...titles.map((title) => [title, file])));
      const guide = path.join(run.home.workspace, "docs/guide.md");
      const write = (...indexes) => t.edit(guide, "…", indexes.map((index) => `## ${titles[index]}\n`).join(""));
      return { ...run, write };
    }

    test("are told apart by the text that was written", () => {
      const { session, write, progress, plan } = writing();
      session.add(write(0), t.reply("…"));
      expect(plan().finished).toBe(false);
      session.add(t.prompt("…"), write(2));
      expect(progress()).toBe("done pending >active pending");
    });

    test("may all be done by one edit", () => {
      const { session, write, progress } = writing();
      session.add(write(0, 1, 2, 3), t.reply("…"));
      expect(progress()).toBe("done done done done");
    });
  });
});

describe("not the end", () => {
  test.each([
    [FOUR, "All tasks are complete."],
    [FOUR, "Ready for manual verification. All tests pass."],
    [NO_FILES, "Step 1 is complete. Shall I continue with step 2?"],
  ])("a report after the first step (%#)", (text, reply) => {
    const { session, edit, plan, progress } = carrying(text);
    session.add(edit(FILES[0]), t.reply(reply));
    expect(plan().finished).toBe(false);
    expect(progress()).toMatch(/ >?pending pending pending$/);
  });

  test.each([
    ["a report of failure", t.reply("Here's what went wrong: every alert came twice. I reverted it.")],
    ["an interruption", [t.say(SUMMARY), t.interrupt(), t.prompt("Wait")]],
  ])("%s", (_, ending) => {
    const { session, edit, plan } = carrying(FOUR);
    session.add(edit(...FILES), ending);
    expect(plan().finished).toBe(false);
  });
});

test("a step that was passed over is not current while the agent is at a task beside the plan", () => {
  const { session, progress, window } = carrying(FOUR);
  const finish = (id) => [taskIs(id, "in_progress"), taskIs(id, "completed")];
  session.add(...[...TITLES, "Run everything"].map((title, at) => task(`${at + 1}`, title)));
  session.add(...["1", "2", "4"].flatMap(finish), taskIs("5", "in_progress"));
  expect(progress()).toBe("done done pending done");
  expect(window.panel().headline.caption).toBe("3 of 4 done · inferred from tasks");
  session.add(taskIs("3", "in_progress"));
  expect(progress()).toBe("done done >active done");
});

describe("a lint fix", () => {
  test("does not lead back to step 1, but a later edit does", () => {
    const { session, edit, progress } = carrying(FOUR);
    session.add(
      edit(...FILES.slice(0, 3)),
      lintError(),
      edit(FILES[0]),
      t.bash("ruff check src", "All checks passed!"),
    );
    expect(progress()).toBe("done done >active pending");
    session.add(edit(FILES[0]));
    expect(progress()).toBe(">active done done pending");
  });

  test("after the last step reads as final fixes", () => {
    const { session, edit, progress, window } = carrying(FOUR);
    session.add(edit(...FILES), lintError(), edit(FILES[0]));
    expect(progress()).toBe(">done done done active");
    expect(window.panel().headline.caption).toBe("Final fixes · 3 of 4 done");
  });
});

describe("a finished plan", () => {
  test.each([SUMMARY, "Steps 1-4 are done."])("stays so through fixes and a commit, after %j", (reply) => {
    const { session, edit, plan, progress } = carrying(FOUR);
    session.add(edit(...FILES), t.reply(reply));
    for (const more of [
      [t.prompt("Fix the review's comments"), task("1", "Read the forecast in UTC"), taskIs("1", "in_progress")],
      [edit(FILES[0]), lintError(), edit(FILES[1])],
      [t.bash('git commit -m "Read the forecast"'), t.reply("That is in, and lint is clean so far.")],
    ]) {
      session.add(more.flat());
      expect([plan().finished, progress()]).toEqual([true, "done done done done"]);
    }
  });

  test.each([
    ["Step 3 is not yet implemented.", false],
    ["The release notes are not yet done.", true],
  ])("after the agent says %j is finished: %s", (reply, expected) => {
    const { session, plan } = finished();
    session.add(t.prompt("Anything else?"), t.reply(reply));
    expect(plan().finished).toBe(expected);
  });

  test.each([
    ["You skipped step 3.", false],
    ["Step 3 is not done", false],
    ["Explain step 3.", true],
  ])("after the user says %j is finished: %s", (prompt, expected) => {
    const { session, plan } = finished();
    session.add(t.prompt(prompt));
    expect(plan().finished).toBe(expected);
  });

  test.each([
    ["build/tidepool", ""],
    ["tidepool/.claude/worktrees/alerts", ""],
    ["tidepool", ".claude/worktrees/alerts"],
  ])("takes in no other work in %s %s", (folder, worktree) => {
    const home = scratchHome();
    const cwd = path.join(home.workspace, folder);
    const edit = (...names) => names.flatMap((name) => t.edit(path.join(cwd, worktree, name)));
    const session = home.session({ cwd }).add(t.prompt("Plan it"), t.approval(FOUR, home.plan(FOUR)));
    session.add(edit(...FILES), t.reply(SUMMARY), t.prompt("Now the login page"), edit("web/login.py"));
    session.add(t.bash("gh pr create --fill", "https://github.com/acme/tidepool/pull/77"));
    expect(windowOn(home).snapshot().plans).toMatchObject([{ finished: true, pulls: [] }]);
  });
});

describe("subagents whose transcripts are not there", () => {
  const handOut = (description, status = "completed") => {
    const call = t.call("Agent", { description, prompt: "Go" });
    return [call, t.result(call, "", { status })];
  };

  test("do the step that their description names or restates, unless they only look", () => {
    const { session, progress, plan } = carrying(FOUR);
    session.add(handOut("Explore the message wording"), handOut("Code quality review Step 4"));
    expect(progress()).toBe(">pending pending pending pending");
    session.add(handOut("Implement Step 1"), handOut("Fix the threshold for step 2"));
    session.add(handOut("Word the message"));
    expect(progress()).toBe("done done >active pending");
    session.add(handOut("Step 4: delivery"), t.reply(SUMMARY));
    expect([plan().finished, progress()]).toEqual([true, "done done done done"]);
  });

  test("may be given the whole plan", () => {
    const { session, progress } = carrying(FOUR);
    session.add(handOut("Execute plan 03-01"));
    expect(progress()).toBe(">active active active active");
    session.add(t.reply("Execution complete."));
    expect(progress()).toBe("done done done done");
  });

  test("in the background are still at work when the next one starts", () => {
    const { session, progress } = carrying(FOUR);
    session.add(handOut("Step 1: forecast", "async_launched"), handOut("Step 2: threshold", "async_launched"));
    expect(progress()).toBe("active >active pending pending");
  });
});
