// Mutates real input for one reader, and prints what throws or takes too long.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { askIn } from "../../src/core/language/ask";
import { conform } from "../../src/core/plan/conform";
import { parsePlan } from "../../src/core/plan/parse";
import { collectEvidence } from "../../src/core/progress/evidence/log";
import { revisionFindings } from "../../src/core/progress/findings/revisionFindings";
import { foldEntries, foldLines } from "../support/lines";
import * as t from "../support/transcript";

/** A plan at the limits takes over a second, as do 10,000 broken lines, and a case reads them several times. */
const SLOW_MS = 6000;
const [name = "", seconds = "180"] = process.argv.slice(2);
const pick = (list) => list[Math.floor(Math.random() * list.length)];
const upTo = (limit) => Math.floor(Math.random() * limit);
const textsIn = (folder, extension) =>
  readdirSync(folder, { recursive: true }).flatMap((file) =>
    file.endsWith(extension) ? readFileSync(join(folder, file), "utf8") : [],
  );

const PIECES = [
  ..."\"'`\\{}[]()<>|&;$#*_~:,.-/ \t\n\r\0\u2028é😀",
  ...[
    "```",
    "### ",
    "- [x] ",
    "1. ",
    "> ",
    "$(",
    "<<EOF\n",
    "null",
    "step 1",
    " and ",
    "a.ts",
    "git commit -m ",
    "gh pr ",
  ],
];

function mutated(seed) {
  let text = seed;
  for (let count = 1 + upTo(4); count > 0; count--) {
    const [at, length] = [upTo(text.length), upTo(40)];
    const piece = pick([pick(PIECES), pick(PIECES) + pick(PIECES), text.substr(upTo(text.length), length), ""]);
    text =
      text.slice(0, at) +
      piece.repeat(upTo(20) ? 1 : upTo(20_000)).slice(0, 90_000) +
      text.slice(at + upTo(2) * length);
  }
  return text;
}

const WORK = [
  { kind: "edit", at: 1, session: "s", path: "/a.ts", lead: "Now the bucket", marks: false },
  { kind: "command", at: 2, session: "s", shell: "bash", text: "npm test", failed: false, checks: [], moves: [] },
];

const READERS = {
  plans: {
    seeds: () => textsIn("docs", ".md"),
    read(text) {
      const plan = parsePlan(text);
      conform(plan, { rewrite: true });
      collectEvidence(WORK, {
        plan,
        path: null,
        cwd: "/",
        readWritten: () => text,
        inferred: true,
        settledAt: () => undefined,
      });
      revisionFindings(plan, parsePlan("# Other"), "id");
    },
  },
  transcripts: {
    seeds: () =>
      textsIn("test/fixtures/recordings", ".jsonl").flatMap((text) => {
        const lines = text.split("\n").filter((line) => line.length < 4000);
        return lines.map((_, index) => lines.slice(index, index + 3).join("\n"));
      }),
    read: (text) => foldLines(text.split("\n")),
  },
  commands: {
    seeds: () => [
      `cd ../web && GH_REPO=a/b gh pr create --title "x" --body "$(cat <<'EOF'\nFixes #4\nEOF\n)" 2>&1 | tail -1`,
      `$env:GH_REPO = 'a/b'; cd C:\\src; if ($?) { & gh pr create -b @'\nIt's "$(1)"\n'@ 2>&1 | Out-File a.txt }`,
      "(git push -u origin HEAD; glab mr merge !12 --squash) || env -i timeout 5 gh pr view 7 --json url",
      `git add -A && git commit -m "$(cat <<'EOF'\nStep 2: Add it\nEOF\n)"`,
      "All three steps are done. Steps 1-3 are complete, and `npm test` passes. Should I push?",
    ],
    read(text) {
      foldEntries([t.bash(text, text), t.tool("PowerShell", { command: text }, text), t.reply(text), t.prompt(text)]);
      askIn(text);
    },
  },
};

const reader = READERS[name];
if (!reader) throw new Error(`Name a reader: ${Object.keys(READERS).join(", ")}`);
const seeds = reader.seeds();
let [cases, found, slowest] = [0, 0, 0];
for (const end = Date.now() + 1000 * Number(seconds); Date.now() < end && found < 5; cases++) {
  const [input, start] = [mutated(pick(seeds)), performance.now()];
  try {
    reader.read(input);
    slowest = Math.max(slowest, performance.now() - start);
    if (performance.now() - start > SLOW_MS) throw new Error(`It took ${Math.round(performance.now() - start)} ms.`);
  } catch (error) {
    const file = `.cache/fuzz-${name}-${++found}.txt`;
    writeFileSync(file, input);
    console.log(`${file}: ${error.message.slice(0, 400)}`);
  }
}
console.log(`${name}: ${cases} cases, ${found} found; the slowest took ${Math.round(slowest)} ms`);
process.exitCode = found > 0 ? 1 : 0;
