import path from "node:path";
import { expect, test } from "vitest";
import { waypoint } from "../support/cli";
import { tick } from "../support/configDir";
import { scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const URL = "https://github.com/acme/shop-api/pull/41";
const sessions = (home, ...args) => waypoint(home, ["sessions", "--offline", ...args]);

function busyHome() {
  const home = scratchHome();
  const ended = home.session().add(t.prompt("Rotate keys"), t.pullLink(URL), t.reply("Done."));
  windowOn(home).scanner.writes.mark([{ kind: "installed", at: tick() }]);
  const asking = home
    .session()
    .add(t.prompt("Throttle \x1b[31mit"), t.ask("Which burst?", "50"))
    .waiting("input needed");
  const unread = home.session().add(t.prompt("Export orders"), t.reply("Done.")).live();
  const working = home.session({ gitBranch: "imports" }).add(t.prompt("Tidy imports")).live("busy");
  home.session({ cwd: path.join(home.home, "other") }).add(t.prompt("Elsewhere"));
  return { home, ended, asking, unread, working };
}

test("sessions --json has the view's groups, within the scope", async () => {
  const { home, ended, asking, unread, working } = busyHome();
  const json = async (...args) => JSON.parse((await sessions(home, "--json", ...args)).stdout);
  expect(await json()).toMatchObject({
    version: 1,
    groups: [
      { name: "needsYou", entries: [{ id: asking.id, wait: { kind: "question", certainty: "confirmed" } }] },
      { name: "unread", entries: [{ id: unread.id, title: "Export orders", unread: true }] },
      { name: "working", entries: [{ id: working.id, branch: "imports", fact: "imports", wait: null }] },
      { name: "idle", entries: [{ id: ended.id, state: "ended" }] },
      { name: "pulls", entries: [{ url: URL, need: null, session: ended.id }] },
    ],
  });
  expect((await json("--workspace", "../other")).groups).toMatchObject([{ entries: [{ title: "Elsewhere" }] }]);
});

test("sessions prints a line for each, as plain text", async () => {
  const { home, asking, working } = busyHome();
  const { stdout } = await sessions(home);
  expect(stdout).toContain(`Needs you (1)\n! ${asking.id.slice(0, 8)} Throttle it `);
  expect(stdout).toMatch(new RegExp(`Working \\(1\\)\\n▸ ${working.id.slice(0, 8)} Tidy imports +Working · now\\n`));
  expect(stdout).not.toContain("\x1b");
});

test("sessions cuts a long state before its age", async () => {
  const home = scratchHome();
  const question = "Which burst should the limiter allow for batch clients by default?";
  home.session().add(t.prompt("Throttle it"), t.ask(question, "50")).waiting("input needed");
  expect((await sessions(home)).stdout).toMatch(/Question Which burst.*… · now\n/);
});

test("sessions says when there are none, and refuses two scopes", async () => {
  const home = scratchHome();
  expect((await sessions(home)).stdout).toContain("No sessions");
  expect((await sessions(home, "--all", "--workspace", ".")).stderr).toContain("either --workspace or --all");
});
