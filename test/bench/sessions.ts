// What the Sessions view costs with 2,000 sessions, each with a read mark, of which ten are live.
import { join } from "node:path";
import { snapshotOf } from "../../src/core/queue/snapshot";
import { listView } from "../../src/core/view/sessions/listView";
import { Scanner } from "../../src/tracker/scan/scanner";
import { ScratchHome, scopeOf } from "../support/configDir";
import * as t from "../support/transcript";
import { scaled } from "./scale";

const SESSIONS = scaled(2000);
const LIVE = 10;
const ROUNDS = scaled(41);

function report(name, action) {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    action();
    return performance.now() - start;
  }).sort((a, b) => a - b);
  console.log(`${name}: median ${times[ROUNDS >> 1].toFixed(1)} ms`);
}

const home = new ScratchHome();
try {
  const sessions = Array.from({ length: SESSIONS }, (_, index) =>
    home
      .session()
      .add(
        t.prompt(`Fix bug ${index}`),
        t.edit(join(home.workspace, `${index}.ts`)),
        t.reply(`Bug ${index} is fixed. `.repeat(50)),
      ),
  );
  for (const session of sessions.slice(0, LIVE)) session.add(t.prompt("Go on")).live("busy");
  const scanner = new Scanner(scopeOf(home), Date.now);
  const at = Date.now();
  scanner.writes.mark(sessions.map(({ id }) => ({ kind: "read", session: id, turnEndedAt: at, at })));
  const snapshot = snapshotOf(scanner.scan(), () => undefined, []);
  if (snapshot.sessions.length !== SESSIONS) throw new Error("Some sessions were not read.");

  const draw = (times) => () => JSON.stringify(listView(snapshot, null, at, times));
  report("Rows, folded (editor's thread)", draw({}));
  report("Rows, all unfolded (editor's thread)", draw({ idle: SESSIONS }));
  function scanLive() {
    scanner.lookAtLive();
    scanner.readLive(() => false);
    scanner.current();
    scanner.saveRecords();
  }
  report("Scan after an append (worker)", () => {
    sessions[0].add(t.say("Looking."));
    scanLive();
  });
  report("Scan after a mark (worker)", () => {
    scanner.writes.mark([{ kind: "unread", session: sessions[0].id, at: Date.now() }]);
    scanLive();
  });
} finally {
  home.remove();
}
