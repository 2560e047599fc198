import path from "node:path";
import { describe, expect, test } from "vitest";
import { carrying, failing, task, taskIs, UNMARKED } from "../support/carrying";
import * as t from "../support/transcript";

const BUCKET = ["src/bucket.ts", "src/clock.ts", "src/index.ts"];
const PULL = "https://github.com/acme/shop-api/pull/41";

describe("edits", () => {
  test("reading a file, and a failed edit, are no sign", () => {
    const { session, home, progress, window } = carrying();
    const file_path = path.join(home.workspace, "src/middleware.ts");
    const edit = t.call("Edit", { file_path, old_string: "a", new_string: "b" });
    session.add(
      t.tool("Read", { file_path }),
      t.bash("cat src/middleware.ts > /tmp/a; cp src/bucket.ts /tmp/b.ts"),
      edit,
      t.failure(edit, "Not found"),
    );
    expect(progress()).toBe(">pending pending pending pending");
    expect(window.panel().headline.caption).toBe("0 of 4 done · no work seen yet");
  });

  test("a step is done once its files are changed and work has left it", () => {
    const { session, edit, progress, plan } = carrying();
    session.add(edit(...BUCKET));
    expect(progress()).toBe(">active pending pending pending");
    session.add(edit("src/middleware.ts"));
    expect(progress()).toBe("done >active pending pending");
    expect(plan().steps[0]).toMatchObject({ basis: "guessed", files: { done: 3, total: 3 } });
    expect(plan().steps[0].evidence.map(({ text }) => text.replace("\\", "/"))).toEqual(BUCKET);
  });

  test("a later step's start does not finish an earlier one", () => {
    const { session, edit, progress } = carrying();
    session.add(edit("src/bucket.ts", "docs/limits.md"));
    expect(progress()).toBe("active pending pending >active");
  });

  test("a file that two steps name stays with the step in hand", () => {
    const { session, edit, progress } = carrying();
    session.add(edit("src/middleware.ts", "src/index.ts"));
    expect(progress()).toBe("pending >active pending pending");
  });

  test("what the agent says first decides between them", () => {
    const { session, edit, progress } = carrying();
    session.add(edit("src/bucket.ts"), t.say("Now export the middleware."), edit("src/index.ts"));
    expect(progress()).toBe("active >active pending pending");
  });

  test("a return makes a step current, and undoes no later one", () => {
    const { session, edit, progress } = carrying();
    session.add(edit(...BUCKET, "src/middleware.ts", "docs/limits.md", "test/bucket.test.ts"));
    expect(progress()).toBe(">active done pending done");
  });

  test("a subagent's edits count, and its own talk of steps does not", () => {
    const { session, edit, progress } = carrying();
    session.addToSubagent("a", t.say("Step 1 is done."), edit("src/middleware.ts"));
    expect(progress()).toBe("pending >active pending pending");
  });

  test("work in a session that continues the plan counts, and work before approval does not", () => {
    const { home, session, edit, progress } = carrying();
    const before = home.session().add(edit("docs/limits.md"));
    before.add(t.continuation(UNMARKED, session.id), edit("src/middleware.ts"));
    expect(progress()).toBe("pending >active pending pending");
  });

  test.each([
    ["CRLF and a BOM", `\ufeff${UNMARKED.replaceAll("\n", "\r\n")}`],
    ["other letter case", UNMARKED.replace("src/middleware.ts", "SRC/Middleware.ts")],
    ["backslashes", UNMARKED.replace("src/middleware.ts", "src\\middleware.ts")],
    ["a line number", UNMARKED.replace("`src/middleware.ts`", "./src/middleware.ts:12")],
  ])("a plan with %s reads the same", (_, text) => {
    const { session, edit, progress } = carrying(text);
    session.add(edit(...BUCKET, "src/middleware.ts", "docs/limits.md"));
    expect(progress()).toBe("done done pending >active");
  });
});

describe("other evidence", () => {
  test("a step is done with the last task that restates it", () => {
    const { session, progress } = carrying();
    session.add(task("1", "Write the token bucket"), task("2", "Test the token bucket"), task("3", "Tidy up"));
    expect(progress()).toBe(">pending pending pending pending");
    session.add(taskIs("1", "completed"), taskIs("3", "completed"));
    expect(progress()).toBe(">active pending pending pending");
    session.add(taskIs("2", "completed"));
    expect(progress()).toBe("done >pending pending pending");
  });

  test("todos count as tasks do", () => {
    const { session, progress } = carrying();
    const todos = [
      { content: "Roll out the middleware", status: "in_progress" },
      { content: "Token bucket", status: "completed" },
    ];
    session.add(t.tool("TodoWrite", { todos }));
    expect(progress()).toBe("done >active pending pending");
  });

  test("the agent's words end one step and begin another", () => {
    const { session, progress } = carrying();
    session.add(t.say("Step 1 is done. Moving on to step 3."));
    expect(progress()).toBe("done pending >active pending");
  });

  test("a command counts for the step that names it, or whose file it moves", () => {
    const { session, progress } = carrying();
    session.add(t.bash("npm test"), t.bash("cd api && npm run db:migrate -- --yes"));
    expect(progress()).toBe("pending pending >active pending");
    session.add(t.bash("git mv notes.md docs/limits.md"));
    expect(progress()).toBe("pending pending done >active");
  });

  test("a commit completes the step in its subject", () => {
    const { session, edit, progress } = carrying();
    const commit = t.bash(`git commit -m "$(cat <<'EOF'\nfeat: token bucket\n\nWith refill.\nEOF\n)"`);
    session.add(edit("src/bucket.ts"), commit, edit("src/middleware.ts"));
    expect(progress()).toBe("done >active pending pending");
  });

  test.each([
    [["src/middleware.ts"], 8],
    [["src/bucket.ts", "src/middleware.ts"], null],
  ])("a pull request after %j is tied to line %s", (files, step) => {
    const { session, edit, plan } = carrying();
    session.add(edit(...files), t.bash("gh pr create --fill", PULL));
    expect(plan().pulls).toMatchObject([{ step }]);
  });
});

describe("markers and corrections", () => {
  const MARKED = UNMARKED.replaceAll("### ", "### [ ] ");

  test("a marker that the user set fixes only its own step", () => {
    const { home, session, edit, progress, plan } = carrying(MARKED);
    home.plan(MARKED.replace("[ ] 1.", "[-] 1."));
    session.add(edit("src/bucket.ts", "src/middleware.ts"));
    expect(progress()).toBe("skipped >active pending pending");
    expect(plan().steps.map(({ basis }) => basis)).toEqual(["declared", "guessed", "declared", "declared"]);
  });

  test("an edit by the agent that moves none leaves inference on", () => {
    const { home, file, session, edit, progress } = carrying(MARKED.replace("[ ] 1.", "[x] 1."));
    const text = `${MARKED.replace("[ ] 1.", "[x] 1.")}Done when it is green.\n`;
    home.plan(text);
    session.add(t.write(file, text), edit("src/middleware.ts"));
    expect(progress()).toBe("done >active pending pending");
  });

  test("the step that the agent marks in progress is the current one", () => {
    const { home, file, session, edit, progress } = carrying(MARKED);
    home.plan(MARKED.replace("[ ] 1.", "[~] 1."));
    session.add(t.edit(file, "[ ] 1.", "[~] 1."), edit("src/middleware.ts"));
    expect(progress()).toBe(">active active pending pending");
  });

  test("a correction to done holds, and one to pending holds until new evidence", () => {
    const { session, edit, progress, plan, window } = carrying();
    session.add(edit("src/bucket.ts", "src/middleware.ts"));
    const at = plan().activeAt;
    window.scanner.writes.choose({ kind: "correct", plan: plan().id, step: "1", status: "done", at });
    window.scanner.writes.choose({ kind: "correct", plan: plan().id, step: "2", status: "pending", at });
    expect(progress()).toBe("done >pending pending pending");
    session.add(edit("src/bucket.ts", "src/middleware.ts"));
    expect(progress()).toBe("done >active pending pending");
  });
});

describe("the end", () => {
  function finished() {
    const run = carrying();
    run.session.add(run.edit(...BUCKET, "src/middleware.ts", "docs/limits.md"), t.reply("All done."));
    return run;
  }

  test("the end of the turn finishes the plan, and frees the status bar", () => {
    const { plan, progress, window } = finished();
    expect(plan().finished).toBe(true);
    expect(progress()).toBe("done done done done");
    expect(window.statusLine().text).toBe("");
  });

  test.each(["Done. All tests pass.", "Step 1 is done. Here is a summary."])("%j partway does not", (text) => {
    const { session, edit, plan } = carrying();
    session.add(edit(...BUCKET), t.reply(text));
    expect(plan().finished).toBe(false);
  });

  test("a pull request for its changes is the plan's", () => {
    const { session, plan } = finished();
    session.add(t.prompt("Open a PR"), t.bash("npm test"), t.bash("gh pr create --fill", PULL));
    expect(plan()).toMatchObject({ finished: true, pulls: [{ pull: { url: PULL } }] });
  });

  test("later work on something else is the session's alone", () => {
    const { session, edit, plan, window } = finished();
    session.add(t.prompt("Now the logo"), edit("web/logo.svg", "src/index.ts"), t.bash("gh pr create --fill", PULL));
    expect(plan()).toMatchObject({ finished: true, pulls: [] });
    expect(window.snapshot().sessions).toMatchObject([{ plan: null, pulls: [{ url: PULL }] }]);
  });

  test("a notification after the report does not undo it", () => {
    const { session, plan } = finished();
    session.add(t.taskNotification(), t.reply("That was the server exiting."));
    expect(plan().finished).toBe(true);
  });

  test("a step whose command failed keeps the plan open", () => {
    const { session, edit, progress, plan } = carrying();
    session.add(edit(...BUCKET, "src/middleware.ts"), failing("npm run db:migrate | tee log"), t.say("Now step 4."));
    session.add(t.reply("All steps are complete."));
    expect([plan().finished, progress()]).toEqual([false, "done done active >active"]);
  });

  test("a plan that ended without a report absorbs nothing either", () => {
    const { session, edit, plan } = carrying();
    session.add(t.say("Steps 1-4 are done."), t.prompt("Now the logo"), edit("logo.svg"), t.bash("gh pr create", PULL));
    expect(plan()).toMatchObject({ finished: true, pulls: [] });
  });

  test("a plan reopens when a step is said to be left", () => {
    const { session, edit, plan } = finished();
    session.add(t.prompt("It is not"), edit("src/bucket.ts"), t.reply("Step 3 is still open."));
    expect(plan().finished).toBe(false);
  });

  test("a return to a step by name reopens it, until that turn ends", () => {
    const { session, edit, plan, progress } = finished();
    session.add(t.prompt("The refill is wrong"), t.say("Back to step 1."), edit("src/bucket.ts"));
    expect(progress()).toBe(">active done pending done");
    session.add(t.reply("It rounds down now."));
    expect(plan().finished).toBe(true);
  });
});

test("a file in a quoted example is not one that the step changes", () => {
  const example = "````md\n```\nEdit `src/other.ts`\n```\n````";
  const { plan } = carrying(`# Limiter\n\n### 1. Bucket\nEdit \`src/bucket.ts\`.\n\n${example}\n\n### 2. Rollout\n`);
  expect(plan().steps[0].files).toEqual({ done: 0, total: 1 });
});

test("removing a file whose name only ends like the plan's moves no marker", () => {
  const marked = UNMARKED.replaceAll("### ", "### [ ] ");
  const { session, home, plan, file } = carrying(marked);
  home.plan(marked.replace("[ ] 1.", "[x] 1."));
  session.add(t.bash(`rm docs/old-${path.basename(file)}`));
  expect(plan().inferred).toBe(true);
});

test.each(["✓", "☑", "(skipped)", "(完了)"])("an agent that writes %s into the plan keeps its status", (sign) => {
  const { session, home, plan, file } = carrying();
  const heading = /### 1\..*/.exec(UNMARKED)[0];
  home.plan(UNMARKED.replace(heading, `${heading} ${sign}`));
  session.add(t.edit(file, heading, `${heading} ${sign}`));
  expect(plan().inferred).toBe(false);
});

test.each(["#41", PULL.replace("acme", "ACME")])("a pull request rounds off the step that lists it as %s", (name) => {
  const { session, edit, plan } = carrying(UNMARKED.replace("### 2.", `- PR: ${name}\n\n### 2.`));
  session.add(edit("src/bucket.ts", "src/middleware.ts"), t.bash("gh pr create", PULL));
  expect(plan().steps[0].evidence.at(-1).text).toBe(PULL);
});

test("only a step that the plan leaves pending can be corrected", () => {
  const { window } = carrying(UNMARKED.replace("### 1.", "### ✅ 1."));
  expect(window.panel().steps.map(({ tools }) => tools.length)).toEqual([0, 1, 1, 1]);
});
