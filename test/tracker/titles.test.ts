import path from "node:path";
import { describe, expect, test } from "vitest";
import { planText, scratchHome, statusIn, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const PLAN = planText("Limiter", "~ Core");
const find = ({ sessions }, { id }) => sessions.find((one) => one.id === id);

describe("a session's title", () => {
  test("is its name, else its plan's, else Claude Code's, else a prompt, else the branch", () => {
    const home = scratchHome();
    const session = home.session({ gitBranch: "burst" }).live();
    const titleAfter = (...entries) => {
      session.add(...entries);
      return statusIn(home).sessions[0].title;
    };
    expect(titleAfter()).toBe("New session in shop-api");
    expect(titleAfter(t.prompt("commit this"))).toBe("burst");
    expect(titleAfter(t.prompt("Throttle the API"), t.prompt("And the uploads"))).toBe("Throttle the API");
    expect(titleAfter(t.title("API throttling"))).toBe("API throttling");
    expect(titleAfter(t.approval(PLAN, home.plan(PLAN)))).toBe("Limiter");
    expect(titleAfter({ type: "custom-title", customTitle: "mine" })).toBe("mine");
  });

  test("leaves out the “Plan:” of a plan's heading", () => {
    const home = scratchHome();
    const plan = planText("Plan: Limiter", "~ Core");
    home.session().add(t.prompt("Throttle the API"), t.approval(plan, home.plan(plan)));
    expect(statusIn(home).sessions[0].title).toBe("Limiter");
  });

  test("is not that of a plan which another session has too, or which has no heading", () => {
    const home = scratchHome();
    const file = home.plan(PLAN);
    const first = home.session().live().add(t.prompt("Throttle the API"), t.approval(PLAN, file));
    const second = home
      .session()
      .live()
      .add(t.prompt("Document the limits"), t.edit(file, "Core", "Core"));
    const bare = "### [ ] WP1: Keys\n";
    const third = home.session().add(t.prompt("Rotate keys"), t.approval(bare, home.plan(bare, "calm-otter")));
    const status = statusIn(home);
    expect(status.plans.find(({ title }) => title === "Limiter").sessions).toHaveLength(2);
    expect([first, second, third].map((one) => find(status, one).title)).toEqual([
      "Throttle the API",
      "Document the limits",
      "Rotate keys",
    ]);
  });

  test("stays that of the plan which it was started for, and is never a hook's refusal", () => {
    const home = scratchHome();
    const planner = home.session().add(t.prompt("Throttle the API"), t.present(PLAN, home.plan(PLAN)));
    const builder = home.session().add(t.continuation(PLAN, planner.id), t.prompt("It is slow"));
    const refused = home.session().add(t.prompt("Operation stopped by hook: busy", { origin: undefined }));
    refused.add(t.prompt("Rotate keys"));
    expect([builder, refused].map((one) => find(statusIn(home), one).title)).toEqual(["Limiter", "Rotate keys"]);
  });
});

test("status gives each session's branch", () => {
  const home = scratchHome();
  const sessions = ["burst", "main", "HEAD"].map((gitBranch) => home.session({ gitBranch }).add(t.prompt("Go")));
  expect(sessions.map((one) => find(statusIn(home), one).branch)).toEqual(["burst", "main", null]);
});

test("live sessions that changed the same file in one checkout name each other", () => {
  const home = scratchHome();
  const file = (name) => path.join(home.workspace, name);
  const memory = t.write(path.join(home.configDir, "memory.txt"));
  const refused = t.call("Edit", { file_path: file("b.ts"), old_string: "a", new_string: "b" });
  const first = home
    .session()
    .live()
    .add(t.prompt("One"), t.edit(file("a.ts")), t.edit(file("b.ts")), memory);
  const second = home.session().live().add(t.prompt("Two"), refused, t.rejection(refused), memory);
  second.addToSubagent("writer", t.write(file("a.ts")));
  const cwd = file(".claude/worktrees/burst");
  const inWorktree = home
    .session({ cwd })
    .live()
    .add(t.prompt("Three"), t.edit(path.join(cwd, "a.ts")));
  const window = windowOn(home);
  const shared = () => [first, second, inWorktree].map((one) => find(window.snapshot(), one).sharedFiles);
  expect(shared()).toEqual([[{ session: second.id, paths: ["a.ts"] }], [{ session: first.id, paths: ["a.ts"] }], []]);
  second.exit();
  expect(shared()).toEqual([[], [], []]);
});
