import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { describe, expect, test } from "vitest";
import { asMarkdown } from "../../src/core/base/escape";
import { duration } from "../../src/core/base/time";
import { focusOf } from "../../src/core/view/focus";
import { awaySummaryOf, lastSeenOf, recordLook, SUMMARY_SHOWN_MS } from "../../src/core/view/panel/away";
import { timelineOf, waitedIn } from "../../src/core/view/panel/timeline";
import { waypoint } from "../support/cli";
import { tick } from "../support/configDir";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const MINUTE = 60_000;
const pullLine = (number) => `\n- PR: https://github.com/acme/shop-api/pull/${number}`;
const focusIn = (snapshot) => focusOf(snapshot, { pinned: null, inTerminal: null });
const plain = (phrase) => phrase.map((part) => part.label ?? part).join("");

/** An approved plan. `needs` are its pull requests', by number, and may be changed. */
function approved(steps, needs = {}) {
  const home = scratchHome();
  const text = planText("Limiter", ...steps);
  const session = home
    .session()
    .live()
    .add(t.prompt("Plan"), t.approval(text, home.plan(text)));
  const polled = (pull) => {
    const need = { name: needs[pull.number], move: "none", details: [] };
    return {
      pull,
      seen: need.name ? { title: "Bucket", need, at: 0, since: 0, commit: "a", parent: null } : null,
      problem: null,
    };
  };
  return { home, session, window: windowOn(home, {}, polled) };
}

describe("a step and its pull requests", () => {
  test.each([
    ["x", ["ci failed"], ["WP1 is marked done, but #1 fails CI"]],
    ["x", ["closed"], ["WP1 is marked done, but #1 was closed unmerged"]],
    ["x", ["closed", "merged"], []],
    ["x", ["closed", undefined], []],
    ["x", ["awaiting review"], []],
    ["~", ["ci failed"], []],
    ["~", ["merged"], ["WP1 is not marked done, but #1 is merged"]],
    ["~", ["merged", "draft"], []],
    ["-", ["merged"], []],
  ])("[%s] with %j", (marker, needs, messages) => {
    const lines = needs.map((_, index) => pullLine(index + 1)).join("");
    const { window } = approved([`${marker} Bucket${lines}`, "  Rollout"], [null, ...needs]);
    expect(window.status().plans[0].findings.map(({ message }) => message)).toEqual(messages);
  });

  test("a finding links to its proof, raises no wait, and can be dismissed", () => {
    const { window } = approved([`x Bucket${pullLine(1)}`, "  Rollout"], { 1: "closed" });
    const { findings, waits } = window.panel();
    expect(findings).toMatchObject([{ proof: "Bucket: closed", show: { intent: { kind: "openLink" } } }]);
    expect(waits).toEqual([]);
    window.scanner.writes.choose({ ...findings[0].tools[0].intent, at: tick() });
    expect(window.panel().findings).toEqual([]);
  });
});

test("a finished plan keeps its open pull requests, and leaves the status bar", () => {
  const { window } = approved([`x Bucket${pullLine(1)}`, `x Rollout${pullLine(2)}`, "- Docs"], {
    1: "merged",
    2: "draft",
  });
  const { headline, pulls } = window.panel();
  expect(headline.progress.percent).toBe(100);
  expect(pulls.rows.map(({ link }) => link.label)).toEqual(["#2"]);
  expect(window.statusLine().text).toBe("");
});

describe("coming back", () => {
  test("the summary has what changed since the last look, and is absent when nothing has", () => {
    const needs = { 1: "ci running" };
    const { home, session, window } = approved(["x Schema", `~ Bucket${pullLine(1)}`, "  Rollout"], needs);
    const look = lastSeenOf(window.snapshot(), Date.now() - 120 * MINUTE, null);
    const awaySummary = (snapshot = window.snapshot()) => awaySummaryOf(snapshot, focusIn(snapshot), look, Date.now());
    expect(awaySummary()).toBeNull();

    home.plan(planText("Limiter", "x Schema", `x Bucket${pullLine(1)}`, "! Rollout"));
    needs[1] = "merged";
    const content = "The bucket is built. (disable recaps in /config)";
    session.add(t.reply("Stopping."), { type: "system", subtype: "away_summary", content });
    expect(awaySummary().heading).toBe("While you were away (2h)");
    expect(awaySummary().lines.map(plain)).toEqual([
      "WP2 is done: Bucket",
      "#1: CI running → merged",
      "Claude Code's recap: The bucket is built.",
    ]);

    const other = home.session().live().add(t.prompt("Tidy up"));
    const snapshot = window.snapshot();
    const elsewhere = focusOf(snapshot, { pinned: null, inTerminal: other.id });
    expect(awaySummaryOf(snapshot, elsewhere, look, Date.now())).toBeNull();
  });

  test("an absence begins after the set time, and its summary ends by itself", () => {
    const snapshot = approved(["  Bucket"]).window.snapshot();
    const awayAfter = (times, awayMs = 30 * MINUTE) =>
      times.reduce((state, now) => recordLook(state, snapshot, now, awayMs), { last: null, away: null }).away;
    expect(awayAfter([0, 29 * MINUTE, 58 * MINUTE])).toBeNull();
    expect(awayAfter([0, 30 * MINUTE, 31 * MINUTE])).toMatchObject({ lastSeen: { at: 0 }, returnedAt: 30 * MINUTE });
    expect(awayAfter([0, 30 * MINUTE, 30 * MINUTE + SUMMARY_SHOWN_MS])).toBeNull();
    expect(awayAfter([0, 30 * MINUTE], 0)).toBeNull();
  });
});

describe("the timeline", () => {
  test("counts a wait once, and only within the stretch", () => {
    const pauses = [
      [15, 30],
      [0, 12],
      [18, 20],
      [38, 90],
    ].map(([from, until]) => ({ from, until }));
    expect(waitedIn(pauses, { from: 10, until: 40 })).toBe(2 + 15 + 2);
  });

  test.each([
    [999, "0s"],
    [59 * MINUTE + 5000, "59m"],
    [125 * MINUTE, "2h 5m"],
    [1500 * MINUTE, "1d 1h"],
  ])("%i ms is %s", (milliseconds, text) => expect(duration(milliseconds)).toBe(text));

  test("has each step's start, end and wait", () => {
    const step = (label, status, startedAt, since) => ({
      label,
      title: "Work",
      status,
      basis: status === "pending" ? "none" : "guessed",
      startedAt,
      since,
    });
    const plan = {
      title: "Limiter",
      presentations: [{ at: 0, outcome: "approved" }],
      steps: [
        step("1", "done", MINUTE, 21 * MINUTE),
        step("2", "active", 21 * MINUTE, 21 * MINUTE),
        step("3", "pending", null, null),
        step("4", "pending", 2 * MINUTE, 2 * MINUTE),
      ],
      pauses: [{ from: 5 * MINUTE, until: 10 * MINUTE }],
      activeAt: 30 * MINUTE,
    };
    expect(timelineOf(plan, (at) => `:${at / MINUTE}`).split("\n")).toEqual([
      "Limiter",
      "",
      ":0   presented, approved",
      "",
      "Step           Status                 Started   Ended   Took   Waited on you",
      "Step 1: Work   probably done          :1        :21     20m    5m",
      "Step 2: Work   probably in progress   :21               9m",
      "Step 3: Work   pending",
      "Step 4: Work   pending",
      "",
      "30m in all, 5m of it waiting on you.",
      "",
    ]);
  });
});

describe("the status as Markdown", () => {
  test("lists steps, pull requests and waits", async () => {
    const { home } = approved([`x Bucket${pullLine(1)}`, "! Ask @team about #7"]);
    const link = "[#1](<https://github.com/acme/shop-api/pull/1>)";
    const { stdout } = await waypoint(home, ["status", "--markdown", "--offline"]);
    expect(stdout.trim().split("\n\n")).toEqual([
      "### Limiter",
      "WP2 · 1 of 2 done",
      `- [x] WP1: Bucket ${link}\n- [ ] WP2: Ask @\u200bteam about \\#7 (blocked)`,
      "**Pull requests**",
      `- ${link}`,
      "**Waiting on**",
      "- WP2 Ask @\u200bteam about \\#7 is blocked on you.",
    ]);
    expect((await waypoint(home, ["status", "--markdown", "--json"])).code).toBe(2);
  });

  test("keeps any text as text", () => {
    const pieces = fc.constantFrom(..."*_`[]()<>!#-+=|~&;\\.1a ", "&amp;", "<b>", "```", "1.", "---");
    fc.assert(
      fc.property(fc.array(pieces), (parts) => {
        const text = parts.join("").replace(/ +/g, " ").trim();
        fc.pre(text !== "");
        expect(fromMarkdown(asMarkdown(text)).children).toMatchObject([
          { type: "paragraph", children: [{ type: "text", value: text }] },
        ]);
      }),
    );
  });
});

test("an approval shows the user's feedback, also after a denial in between", () => {
  const home = scratchHome();
  const text = planText("Limiter", "  Bucket");
  const [first, second, third] = [1, 2, 3].map(() => t.present(text, home.plan(text)));
  const denial = t.failure(second, "Too long", { toolDenialKind: "hook" });
  home.session().add(t.prompt("Plan"), first, t.rejection(first, "Shorter"), second, denial, third).live("waiting");
  expect(windowOn(home).panel().waits[0].lines[0].text).toEqual(["You asked: “Shorter”"]);
});

test("a click on a folded wait neither dismisses it nor resumes its session", () => {
  const home = scratchHome();
  home.session().add(t.prompt("Go"), t.handoff({ summary: "Decide" }));
  expect(windowOn(home).panel().waits).toMatchObject([{ actions: [{ label: "Resume" }, {}], visit: null }]);
});
