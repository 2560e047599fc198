import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { startWaypoint } from "../support/cli";
import { put } from "../support/configDir";
import { planText, scratchHome } from "../support/scan";
import * as t from "../support/transcript";

/** Makes the pipe pass for a terminal of 60 by 8. */
const AS_TERMINAL = `Object.assign(process.stdout, {
  isTTY: true, columns: 60, rows: 8, getColorDepth: require("tty").WriteStream.prototype.getColorDepth,
  hasColors: require("tty").WriteStream.prototype.hasColors,
})`;

function watching(args, env?) {
  const home = scratchHome();
  const text = planText("Limiter", ...Array.from({ length: 12 }, () => "  Step"));
  const session = home
    .session()
    .add(t.prompt("Go"), t.approval(text, home.plan(text)))
    .live("busy");
  const preload = env
    ? { NODE_OPTIONS: `--require ${JSON.stringify(put(`${home.home}/tty.cjs`, AS_TERMINAL))}`, TERM: "xterm-256color" }
    : {};
  const child = startWaypoint(home, ["status", "--watch", "--offline", ...args], { ...preload, ...env });
  onTestFinished(() => child.kill());
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const shows = (part) => expect.poll(() => output, { timeout: 30_000 }).toContain(part);
  return { session, child, shows, output: () => output };
}

test("with --json it prints a line for each change", async () => {
  const { session, shows, output } = watching(["--json"]);
  await shows("working");
  session.add(t.ask("Which size?")).waiting("input needed");
  await shows("Which size?");
  const lines = output().trim().split("\n").map(JSON.parse);
  expect([lines[0].waiting.length, lines.at(-1).waiting.length]).toEqual([0, 1]);
});

test.skipIf(process.platform === "win32").each([
  [{}, true],
  [{ NO_COLOR: "1" }, false],
])("in a terminal with %j it is a pane that fits, and gives the screen back", async (env, coloured) => {
  const { session, child, shows, output } = watching([], env);
  await shows("Limiter");
  session.add(t.ask("Which size?")).waiting("input needed");
  await shows("Which size?");
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([0, null]);
  for (const frame of output().split("\x1b[H")) expect(frame.split("\n").length).toBeLessThanOrEqual(8);
  expect(output().endsWith("\x1b[?1049l")).toBe(true);
  expect(/\[\d+m/.test(output())).toBe(coloured);
});
