import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dialogForm, visible, visibleProse, withAnswering } from "../../src/core/view/panel/answering";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const PULL = "https://github.com/acme/api/pull/50";
const failing = (pull) => ({
  pull,
  seen: { title: "Title", need: { name: "ci failed", move: "agent", details: [] }, at: 1, since: 1, commit: "a" },
  problem: null,
});
const command = (text, rest = {}) => ({
  kind: "permission",
  tool: "Bash",
  reason: "It needs approval",
  format: "command",
  text,
  details: [],
  ...rest,
});
const formOf = (request) => dialogForm({ id: "d1", session: "s", request });

/** Gives the panel of one session under each state of the channel. By default it is on, and reaches the session. */
function panelOf(act) {
  const home = scratchHome();
  const session = home.session().add(t.prompt("Limiter"));
  act(session);
  const window = windowOn(home, {}, failing);
  const [snapshot, view] = [window.snapshot(), window.panel()];
  const draw = ({ request = null, heldFor = session.id, ...state } = {}, parts = {}, waits = snapshot.waits) =>
    withAnswering(
      { ...view, ...parts },
      { ...snapshot, waits },
      {
        availability: "on",
        held: request ? [{ id: "d1", session: heldFor, request }] : [],
        answered: [],
        reachable: [session.id],
        offeredOn: null,
        outcomes: [],
        ...state,
      },
    );
  return { draw, view, snapshot, id: session.id };
}
const atDialog = () =>
  panelOf((session) => session.add(t.call("Bash", { command: "ls" })).waiting("permission prompt"));

describe("a dialog's card", () => {
  test("has one way to request changes: the form takes over the button for the plan's comments", () => {
    const { draw, view } = atDialog();
    const request = { label: "Request changes (2 comments)", intent: { kind: "command", name: "requestChanges" } };
    const waits = [{ ...view.waits[0], actions: [request] }];
    const [card] = draw({ request: { kind: "approval", plan: "# Plan", path: null } }, { waits }).waits;
    expect([card.form.sendsComments, card.actions]).toEqual([request.label, []]);
  });

  test("shows the held dialog, and nothing of the transcript's guess", () => {
    const [card] = atDialog().draw({ request: command("rm -rf build") }).waits;
    expect(card).toMatchObject({ heading: "Permission", form: { dialog: "d1", lines: [{ text: "rm -rf build" }] } });
    expect(JSON.stringify(card)).not.toMatch(/\bls\b/);
  });

  test.each([
    ["another session's dialog is held", { heldFor: "other" }, expect.stringContaining("in its session")],
    [
      "the companion does not reach it",
      { request: null, reachable: [] },
      expect.stringContaining("needs the companion"),
    ],
    ["it is unavailable", { availability: "unavailable" }, expect.stringContaining("unavailable")],
    ["the workspace is untrusted", { availability: "untrusted" }, expect.stringContaining("untrusted")],
    ["it is off", { availability: "off" }, undefined],
  ])("has no form when %s", (_, state, notice) => {
    const [card] = atDialog().draw({ request: command("ls"), ...state }).waits;
    expect([card.form, card.notice, card.code]).toEqual([undefined, notice, "ls"]);
  });

  test("has the whole reason, with hidden characters as their codes", () => {
    const reason = `${"Careful. ".repeat(500)}\nPRODUCTION`;
    expect(formOf(command("ls", { reason: `${reason}\u202e` })).reason).toBe(`${reason}⟨U+202E⟩`);
  });

  test("says why it has no form, unless its dialog has just been answered here", () => {
    const { draw, id } = atDialog();
    expect(draw().waits[0].notice).toContain("while no window listened");
    expect(draw({ answered: [id] }).waits[0].notice).toBeUndefined();
  });

  test("that is not held points to Anthropic's chat panel, if its session runs there", () => {
    const { draw } = panelOf((session) =>
      session.add(t.call("Bash", { command: "ls" })).waiting("permission prompt", { entrypoint: "claude-vscode" }),
    );
    expect(draw({ request: null, reachable: [] }).waits[0].notice).toContain("in the chat panel");
  });

  test("of a subagent only goes to the session, even with the main agent's dialog held behind it", () => {
    const { draw, snapshot } = atDialog();
    const [card] = draw({ request: command("ls") }, {}, [{ ...snapshot.waits[0], fromSubagent: true }]).waits;
    expect([card.form, card.actions.map(({ label }) => label)]).toEqual([undefined, ["Go to session"]]);
  });

  test("makes the offer only while it is off, and no other card has made it", () => {
    const { draw, view } = atDialog();
    const offers = (availability, offeredOn) => "offer" in draw({ availability, offeredOn }).waits[0];
    expect([null, view.waits[0].key, "another", ""].map((key) => offers("off", key))).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(offers("on", null)).toBe(false);
  });
});

describe("a permission's text", () => {
  test("is whole, however long", () => {
    const text = `echo ${"a".repeat(100_000)}\n\n\nrm -rf build`;
    expect(formOf(command(text)).lines.map((line) => line.text)).toEqual(text.split("\n"));
  });

  test.each([
    ["ls\r\x1b[2Krm", "ls⟨U+000D⟩⟨U+001B⟩[2Krm"],
    ["a\u202eb\u2066c\u200fd\u061c", "a⟨U+202E⟩b⟨U+2066⟩c⟨U+200F⟩d⟨U+061C⟩"],
    ["a\u00a0b\u200bc\u2028d\u3164\u{e0041}", "a⟨U+00A0⟩b⟨U+200B⟩c⟨U+2028⟩d⟨U+3164⟩⟨U+E0041⟩"],
    ["é\t日本 😀\n", "é\t日本 😀\n"],
  ])("%j reads %j", (text, shown) => {
    expect(visible(text)).toBe(shown);
  });

  test("in prose, emoji and typography stay, and what hides or reorders text still shows", () => {
    expect(visibleProse("⚠️ 👩‍💻 Prix\u00a0: 5")).toBe("⚠️ 👩‍💻 Prix\u00a0: 5");
    expect(visibleProse("a\u200db\u202e\ufe0f\u{e0041}")).toBe("a⟨U+200D⟩b⟨U+202E⟩⟨U+FE0F⟩⟨U+E0041⟩");
  });

  test("loses no character and hides none", () => {
    const restore = (shown) => shown.replace(/⟨U\+(\w+)⟩/g, (_, hex) => String.fromCodePoint(Number.parseInt(hex, 16)));
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (text) => {
        expect(restore(visible(text))).toBe(text);
        expect(visible(text)).not.toMatch(/[^\P{Cc}\n\t]|\p{Bidi_Control}/u);
      }),
    );
  });

  test("marks the changed lines of a diff and of nothing else, and shows the rest of the input", () => {
    const text = "@@ -1,2 +1,2 @@\n same\n--- old\n+new";
    const form = formOf(command(text, { format: "diff", details: [{ name: "file_path", value: "/a\u202e" }] }));
    expect(form.lines.map(({ change }) => change)).toEqual([null, null, "removed", "added"]);
    expect(form.details).toEqual(["file_path: /a⟨U+202E⟩"]);
    expect(formOf(command(text)).lines.filter(({ change }) => change)).toEqual([]);
  });
});

test("a plan's title loses its “Plan:” in the question", () => {
  expect(formOf({ kind: "approval", plan: "# Plan: Limiter\n", path: null }).question).toBe(
    "Approve the plan “Limiter”?",
  );
});

test("a plan is named by its own title, with a BOM and CRLF too", () => {
  const form = formOf({ kind: "approval", plan: "\ufeff# Limiter\r\n\r\nText\r\n", path: null });
  expect(form).toMatchObject({ question: "Approve the plan “Limiter”?", plan: "# Limiter\n\nText\n" });
});

describe("a reply box", () => {
  test("is on an ask in prose, where the session takes a reply", () => {
    const { draw, id } = panelOf((session) => session.add(t.reply("Should I use a queue, or fail with a 413?")).live());
    expect(draw().waits[0].reply).toMatchObject({ session: id, title: "Reply to “Limiter”", text: "" });
    expect(draw({ reachable: [] }).waits[0].reply).toBeUndefined();
  });

  test("keeps the opening of a note's item, which is pasted where the session takes no reply", () => {
    const note = t.handoff({ items: [{ kind: "decision", text: "Burst?" }] });
    const { draw, view } = panelOf((session) => session.add(note).live());
    expect(draw().waits[0].lines[0].actions[0].reply).toMatchObject({ opening: "About “Burst?”:", text: "" });
    expect(draw({ reachable: [] }).waits).toEqual(view.waits);
  });

  test("starts with the instruction for a pull request or a failed check", () => {
    const { draw, id } = panelOf((session) => session.add(t.pullLink(PULL)).live());
    const run = (tone) => ({
      command: "npm test",
      icon: { tone },
      open: { kind: "openOutput", session: id, call: "c" },
    });
    const { pulls, checks } = draw({}, { checks: [run("bad"), run("good")] });
    expect(pulls.rows[0].actions[0].reply.text).toMatch(/^Fix the failing checks.*pull\/50$/);
    expect(checks.map(({ reply }) => reply?.text)).toEqual([expect.stringMatching(/: npm test$/), undefined]);
  });

  test("carries the review comments that it counts", () => {
    const { draw, id } = panelOf((session) => session.live());
    const comments = { ids: ["a", "b"], recipient: id, label: "2 comments", send: { label: "Send to agent" } };
    const { reply } = draw({}, { review: { comments } }).review.comments.send;
    expect(reply).toMatchObject({ session: id, comments: { ids: ["a", "b"], label: "2 comments" } });
  });
});
