// What the search costs with 2,000 sessions of 20 turns, whose words are as unevenly spread as a language's.
import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { SessionSearch } from "../../src/tracker/history/sessionSearch";
import { Scanner } from "../../src/tracker/scan/scanner";
import { ScratchHome, scopeOf } from "../support/configDir";
import * as t from "../support/transcript";
import { scaled } from "./scale";

const SESSIONS = scaled(2000);
const TURNS = 20;
const VOCABULARY = 30_000;

let seed = 1;
function word() {
  seed = (seed * 48271) % 2147483647;
  const rank = Math.floor(VOCABULARY ** (seed / 2147483647));
  return ((rank * 2654435761) % 26 ** 6).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
}
const words = (count) => Array.from({ length: count }, word).join(" ");

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function heapMegabytes() {
  collectGarbage();
  return process.memoryUsage().heapUsed / 1e6;
}

async function measure(home) {
  const turn = () => [t.prompt(words(25)), t.edit(join(home.workspace, word(), `${word()}.ts`)), t.reply(words(60))];
  for (let count = 0; count < SESSIONS; count++) home.session().add(...Array.from({ length: TURNS }, turn).flat());
  const scanner = new Scanner(scopeOf(home), Date.now);
  scanner.trails.readOn(() => false);
  const search = new SessionSearch(scanner, console.error);
  const ask = (text, limit = 25) => search.answer({ text, everywhere: true, limit });

  scanner.trails.list();
  const before = heapMegabytes();
  const start = performance.now();
  while (ask("", 0).indexing !== null) await setImmediate();
  console.log(`Search: ${SESSIONS} trails indexed in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  if (ask("", SESSIONS).results.length !== SESSIONS) throw new Error("Some sessions were not indexed.");

  const queries = Array.from({ length: scaled(20) }, () => words(3));
  const times = queries
    .flatMap((query) => [...query].map((_, at) => query.slice(0, at + 1)))
    .map((typed) => {
      const start = performance.now();
      ask(typed);
      return performance.now() - start;
    })
    .sort((a, b) => a - b);
  const at = (share) => `${times[Math.floor(share * (times.length - 1))].toFixed(1)} ms`;
  console.log(`Search: a key (worker): median ${at(0.5)}, 95th percentile ${at(0.95)}, slowest ${at(1)}`);

  const relisting = performance.now();
  search.invalidate();
  ask(queries[0]);
  console.log(
    `Search: a key that waits for the sessions to be listed: ${(performance.now() - relisting).toFixed(1)} ms`,
  );

  const held = heapMegabytes() - before;
  search.dispose();
  // V8's compiler holds on to what it is still working on.
  await setTimeout(1000);
  const left = heapMegabytes() - before;
  console.log(`Search: the index holds ${held.toFixed(0)} MB, and ${left.toFixed(0)} MB once it is freed`);
}

const home = new ScratchHome();
void measure(home).finally(() => home.remove());
