// A row, the panel, a receipt and a plan all read one log, however and whenever that was read.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { skimHeader } from "../../src/agents/claude/skim";
import { Tail } from "../../src/agents/claude/tail";
import { verdictOf } from "../../src/core/receipt/verdict";
import { finishedHeader } from "../../src/core/session/header";
import { Receipts } from "../../src/tracker/scan/receipts";
import { liveScan, scratchHome, statuses, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const PLAN =
  "# Kiln\n\n## Steps\n\n### Step 1: Cone\nChange `src/a.ts`.\n\n### Step 2: Soak\nChange `src/b.ts`.\n\n## Verification\n\n- `pytest`\n";

function failing(command, output = "1 failed") {
  const call = t.call("Bash", { command });
  return [call, t.failure(call, `Exit code 1\n${output}`)];
}

function receiptIn({ scanner }, subject) {
  return new Receipts(scanner).receipt({ subject, span: { kind: "all" } });
}

const ofSession = (window, { id }) => receiptIn(window, { kind: "session", id });
const names = ({ files }) => files.map(({ name }) => name).sort();

const ACTS = {
  editA: (home) => t.edit(path.join(home.workspace, "src/a.ts")),
  editB: (home) => t.edit(path.join(home.workspace, "src/b.ts")),
  fail: () => failing("pytest"),
  miscall: () => failing("pytest --fast", "error: unrecognized argument --fast"),
  pass: () => t.bash("pytest", "3 passed in 0.1s"),
  lint: () => failing("npm run lint"),
  turn: () => [t.reply("Done."), t.prompt("Go on with the kiln")],
};

test("every surface agrees, and a session reads the same live, in parts, ended and from the index", () => {
  const act = fc.record({
    name: fc.constantFrom(...Object.keys(ACTS)),
    bySubagent: fc.boolean(),
    isSeen: fc.boolean(),
  });
  const agree = (acts, hasPlan) => {
    const home = scratchHome();
    const session = home.session().add(t.prompt("Fire the kiln"), hasPlan ? t.approval(PLAN, home.plan(PLAN)) : []);
    const window = windowOn(home);
    session.live("busy");
    window.snapshot();
    for (const { name, bySubagent, isSeen } of acts) {
      if (bySubagent && name !== "turn") session.addToSubagent("a", ACTS[name](home));
      else session.add(ACTS[name](home));
      if (isSeen) liveScan(window);
    }
    expect(liveScan(window).sessions[0].verdict).toBeNull();
    session.add(t.reply("Stopped here.")).live("idle");

    const factsIn = (one) => {
      const { sessions, plans } = one.snapshot();
      const receipt = ofSession(one, session);
      expect(sessions[0].verdict).toEqual(verdictOf(receipt.verdictFacts, []));
      expect(sessions[0].changedFiles).toBe(receipt.files.length);
      for (const plan of plans) {
        const ofPlan = receiptIn(one, { kind: "plan", id: plan.id });
        expect([ofPlan.files, ofPlan.checks]).toEqual([receipt.files, receipt.checks]);
        expect(plan.steps.map(({ files }) => files.done === 1)).toEqual(
          ["src/a.ts", "src/b.ts"].map((name) => names(receipt).includes(name)),
        );
        const ran = receipt.checks.findLast(({ command }) => command.startsWith("pytest"));
        if (ran?.command === "pytest") expect(plan.verification[0].run.outcome).toBe(ran.outcome);
      }
      return [sessions[0].verdict, receipt, plans.map(statuses)];
    };
    const live = factsIn(window);
    session.exit();
    expect(factsIn(windowOn(home))).toEqual(live);
    expect(factsIn(windowOn(home))).toEqual(live);
  };
  fc.assert(fc.property(fc.array(act, { minLength: 2, maxLength: 10 }), fc.boolean(), agree), { numRuns: 25 });
});

test("entries that Claude Code appends again count once", () => {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Raise the cone"), ACTS.editA(home), ACTS.fail(), t.reply("Longer too?"));
  const first = fs.readFileSync(session.transcript, "utf8");
  session.add(t.prompt("No"), ACTS.pass(), t.reply("Done.")).addText(first).live();
  const window = windowOn(home);
  expect(window.status().waiting).toEqual([]);
  expect(ofSession(window, session)).toMatchObject({ turns: 2, checks: { length: 2 }, findings: [] });
});

test.each([
  ["its own", "last", "Cone raised"],
  ["another session's", "elsewhere", "Raise the cone"],
])("a summary that is %s", (_, leafUuid, title) => {
  const home = scratchHome();
  const summary = { type: "summary", summary: "Cone raised", leafUuid };
  home.session().add(summary, t.prompt("Raise the cone"), { ...t.say("Done."), uuid: "last" });
  expect(windowOn(home).status().sessions[0].title).toBe(title);
});

describe("a fork", () => {
  function forked(namesParent) {
    const home = scratchHome();
    // The parent has the lower id, which tells the older of two files that were made at once.
    const parent = home
      .session({ id: "a" })
      .add(t.prompt("Raise the cone"), t.title("Cone"), ACTS.editA(home), t.reply("Done."));
    const copy = fs.readFileSync(parent.transcript, "utf8");
    const fork = home.session({ id: "b" });
    if (namesParent) {
      fork.addText(copy.replaceAll('"uuid"', '"forkedFrom":{"sessionId":"a"},"uuid"'));
      fs.rmSync(parent.transcript);
      parent.addText(copy);
    } else fork.addText(copy);
    const window = windowOn(home);
    const seen = () => {
      const { title } = window.snapshot().sessions.find(({ id }) => id === "b");
      return [title, ...names(ofSession(window, fork))];
    };
    return { home, parent, fork, seen };
  }

  test.each([false, true])("has only its own work and title, while its parent exists (named: %s)", (namesParent) => {
    const { home, parent, fork, seen } = forked(namesParent);
    expect(seen()).toEqual(["Fork of Cone"]);
    fork.add(t.prompt("Shorten the soak"), ACTS.editB(home));
    expect(seen()).toEqual(["Shorten the soak", "src/b.ts"]);
    fs.rmSync(parent.transcript);
    expect(seen()).toEqual(["Cone", "src/a.ts", "src/b.ts"]);
  });
});

test("a plan keeps the work of a subagent whose transcript alone is deleted", () => {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Go"), t.approval(PLAN, home.plan(PLAN)));
  session.addToSubagent("a", ACTS.editA(home), ACTS.editB(home)).add(t.reply("All steps are implemented."));
  const progress = () => statuses(windowOn(home).status().plans[0]);
  expect(progress()).toBe("done done");
  fs.rmSync(session.transcript.replace(".jsonl", ""), { recursive: true });
  expect([progress(), progress()]).toEqual(["done done", "done done"]);
});

describe("reading on demand", () => {
  function history(count) {
    const home = scratchHome();
    const ended = Array.from({ length: count }, (_, index) =>
      home.session().add(t.prompt(`Firing ${index} of the kiln`), ACTS.fail()),
    );
    const live = home.session().add(t.prompt("Now")).live();
    const reads = vi.spyOn(Tail.prototype, "read");
    reads.mockClear();
    const read = () => [...new Set(reads.mock.contexts.map((tail) => path.basename(tail.path, ".jsonl")))];
    return { home, ended, live, read, forget: () => reads.mockClear() };
  }

  test("the first view reads the live sessions and the newest headers, and then a session that is opened", () => {
    const { home, ended, live, read } = history(60);
    const window = windowOn(home);
    expect(liveScan(window)).toMatchObject({ sessions: { length: 41 }, reading: expect.any(Number) });
    expect(read()).toEqual([live.id]);
    const { id } = ended.at(-5);
    window.scanner.inHand.show({ plan: null, session: id });
    expect(liveScan(window).sessions.filter(({ verdict }) => verdict)).toMatchObject([{ id }]);
    expect(read()).toEqual([live.id, id]);
  });

  test("what was read once is known to the next start, which reads only the live sessions", () => {
    const { home, live, read, forget } = history(3);
    const { sessions } = windowOn(home).snapshot();
    forget();
    expect(windowOn(home).snapshot().sessions).toEqual(sessions);
    expect(read()).toEqual([live.id]);
  });

  test("a header from a transcript's two ends is that of the whole, however long its first and last lines", () => {
    const size = fc.constantFrom(1, 3000, 70_000, 300_000);
    const agree = (first, middle, last) => {
      const padding = (length) => t.bash("cat log", "x".repeat(length));
      const session = scratchHome()
        .session()
        .add(t.attachment({ type: "skills", content: "x".repeat(first) }), t.prompt("Raise the cone"));
      session.add(
        middle.map(padding),
        padding(last),
        t.reply("Raised."),
        t.title("Cone"),
        t.pullLink("https://github.com/a/b/pull/1"),
      );
      const whole = new Tail(session.transcript).read(() => false).transcript.header;
      expect(skimHeader(session.transcript)).toEqual(finishedHeader(whole));
    };
    fc.assert(fc.property(size, fc.array(size, { maxLength: 3 }), size, agree), { numRuns: 20 });
  });
});
