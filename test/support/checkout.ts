// A live session in a real repository. Its commands really run, and Waypoint looks after each, as a window does.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, onTestFinished } from "vitest";
import { CLOCK_SLACK_MS } from "../../src/core/receipt/git/attribution";
import { LocalScanService } from "../../src/tracker/scan/localScanService";
import { put, scopeOf, tick } from "./configDir";
import { scratchHome } from "./scan";
import * as t from "./transcript";

const ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
const LONG_AGO = "export GIT_AUTHOR_DATE=2020-01-01T00:00 GIT_COMMITTER_DATE=2020-01-01T00:00";
const INIT = "git init -q -b main && git config user.name Test && git config user.email test@example.com";

/** Files' times tell whose a change is, so no two acts may fall within the clocks' slack. */
function letClockPass() {
  const until = tick() + 2 * CLOCK_SLACK_MS;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, until - Date.now());
}

export async function checkout(files, prepare = "true") {
  const home = scratchHome();
  const cwd = home.workspace;
  const sh = (script) => execFileSync("sh", ["-c", script], { cwd, env: ENV, encoding: "utf8", stdio: "pipe" });
  for (const [name, text] of Object.entries(files)) put(join(cwd, name), text);
  sh(`${LONG_AGO} && ${INIT} && git add -A && git commit -q -m Start && ${prepare}`);
  letClockPass();
  const session = home.session().add(t.prompt("Work on it")).live("busy");
  const service = new LocalScanService(
    { scope: scopeOf(home), now: Date.now, mode: "watch" },
    { onScan: () => {}, onFailure: expect.unreachable },
  );
  onTestFinished(() => service.dispose());
  await service.refresh();

  let isLooking = true;
  async function play(call, act) {
    letClockPass();
    session.add(call);
    session.add(t.result(call, "", act()));
    if (isLooking) await service.refresh();
  }
  return {
    sh,
    service,
    session,
    cwd,
    run: (command) => play(t.call("Bash", { command }), () => ({ stdout: sh(command) })),
    /** Runs a slow command whose one hunk Claude Code records, as with `bashEditDiff`. */
    runRecorded: (command, name, hunk) =>
      play(t.call("Bash", { command }), () => {
        const stdout = sh(command);
        letClockPass();
        return { stdout, bashEditDiff: { files: [{ filePath: join(cwd, name), hunks: [hunk] }] } };
      }),
    /** Puts a line at the top of a file, with the Edit tool. */
    edit(name, line) {
      const file_path = join(cwd, name);
      const originalFile = readFileSync(file_path, "utf8");
      const [first] = originalFile.split("\n");
      const hunk = { oldStart: 1, oldLines: 1, newStart: 1, newLines: 2, lines: [`+${line}`, ` ${first}`] };
      return play(t.call("Edit", { file_path, old_string: first, new_string: `${line}\n${first}` }), () => {
        writeFileSync(file_path, `${line}\n${originalFile}`);
        return { filePath: file_path, originalFile, structuredPatch: [hunk] };
      });
    },
    /** Acts while no window is open, and then runs the user's own script. */
    async unwatched(acts, script) {
      isLooking = false;
      await acts();
      letClockPass();
      sh(script);
      isLooking = true;
      await service.refresh();
    },
    /** What the user does in an editor or a terminal of their own. */
    async byHand(script, name) {
      letClockPass();
      sh(script);
      await service.hint([{ path: join(cwd, name), isSavedByUser: true }]);
    },
    async receipt() {
      const receipt = await service.receipt({ subject: { kind: "session", id: session.id }, span: { kind: "all" } });
      const rows = receipt.files.map((file) => `${file.added}\t${file.removed}\t${relative(cwd, file.path)}`);
      return { ...receipt, rows: rows.sort() };
    },
  };
}
