import { expect, test } from "vitest";
import { asLabel, asMessage } from "../../src/core/base/escape";
import { focusOf } from "../../src/core/view/focus";
import { logLines } from "../../src/core/view/logLines";
import { statusMarkdown } from "../../src/core/view/markdown";
import { timelineOf } from "../../src/core/view/panel/timeline";
import { waypoint } from "../support/cli";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const HOSTILE = "Evil \x1b]0;title\x07\x1b[2J\x9b1m\u202e `[run](command:quit)` <b>$(bug)";
const CONTROL = /[^\P{Cc}\n]|\u202e/u;
const PULL = "https://github.com/acme/shop-api/pull/41";

function hostileHome() {
  const home = scratchHome();
  const text = `# ${HOSTILE}\n\n### [!] WP1: ${HOSTILE}\n- [ ] ${HOSTILE}\n- PR: ${PULL}\n\n### [x] WP2: Edit a.ts ${HOSTILE}\n`;
  const file = home.plan(text);
  const note = t.handoff({ summary: HOSTILE, items: [{ kind: "action", text: HOSTILE }] });
  const session = home
    .session()
    .add(t.prompt(HOSTILE), t.approval(text, file), note, t.call("Bash", { command: HOSTILE }));
  session.waiting();
  return { home, file };
}

test("no output of the command line holds a control character", async () => {
  const { home, file } = hostileHome();
  const status = (...flags) => ["status", "--offline", ...flags];
  for (const args of [status(), status("--json"), status("--markdown"), ["plan", file], ["gate", "replay"]]) {
    const { stdout, stderr } = await waypoint(home, args);
    expect(stdout, args.join(" ")).toContain("Evil");
    expect(stdout + stderr, args.join(" ")).not.toMatch(CONTROL);
  }
});

test("a title, a note and a check's name stay text in the panel, the timeline, the log and Markdown", () => {
  const need = { name: "ci failed", move: "agent", details: [{ text: HOSTILE, url: "command:quit" }] };
  const polled = (pull) => ({ pull, problem: null, seen: { title: HOSTILE, need, since: 0, at: 0, commit: "a" } });
  const window = windowOn(hostileHome().home, {}, polled);
  const snapshot = window.snapshot();
  const texts = [timelineOf(snapshot.plans[0], String), ...logLines(snapshot).facts];
  JSON.stringify([window.panel(), window.statusLine()], (key, value) => {
    if (key === "url") expect(value).toMatch(/^https:/);
    else if (typeof value === "string" && key !== "key") texts.push(value);
    return value;
  });
  const markdown = statusMarkdown(snapshot, focusOf(snapshot, { pinned: null, inTerminal: null }));
  for (const text of [...texts, markdown]) expect(text).not.toMatch(CONTROL);
  expect(markdown).not.toMatch(/(?<!\\)(?:\]\(command|<b>)/);
});

test("labels draw no icon, and messages no link", () => {
  expect(asLabel(HOSTILE)).not.toContain("$(");
  expect(asMessage(HOSTILE)).not.toContain("](");
});
