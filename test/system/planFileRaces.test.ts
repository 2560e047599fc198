// A mark races an agent on a real file. The seed says before which of the mark's file calls each step of the agent comes.
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { changePlanFile } from "../../src/system/planFile";

const race = vi.hoisted(() => ({ before: (_call: string) => {} }));

vi.mock("node:fs", async (original) => {
  const calls = Object.entries(await original<object>()).filter(([name]) => name.endsWith("Sync"));
  const raced =
    (name, call) =>
    (...args) => {
      race.before(name);
      return call(...args);
    };
  return {
    ...(await original<object>()),
    ...Object.fromEntries(calls.map(([name, call]) => [name, raced(name, call)])),
  };
});
vi.mock("node:timers/promises", () => ({ setTimeout: async () => race.before("sleep") }));
// Flushing each text to the disk would make the test slow.
vi.mock("atomically", () => import("node:fs"));

const fs = await vi.importActual<typeof import("node:fs")>("node:fs");
const folder = fs.mkdtempSync(join(tmpdir(), "waypoint-"));
const path = join(folder, "plan.md");
afterAll(() => fs.rmSync(folder, { recursive: true }));

const read = () => fs.readFileSync(path, "utf8");
const planOf = (first: string, second: string) => `# Café\n\n## One${first}\n\n## Two${second}\n\nThe end.\n`;
const withWord = (step: string, word: string) => (text: string) =>
  text.replace(new RegExp(`## ${step}.*`), `## ${step}${word}`);

/** Claude Code renames a new file over the old one. */
function* editAsClaude(edit) {
  const text = edit(read());
  yield;
  fs.writeFileSync(`${path}.tmp.1`, text);
  yield;
  fs.renameSync(`${path}.tmp.1`, path);
}

function* editAsScript(edit) {
  const bytes = Buffer.from(edit(read()));
  yield;
  const file = fs.openSync(path, "w");
  yield;
  fs.writeSync(file, bytes.subarray(0, 20));
  yield;
  fs.writeSync(file, bytes.subarray(20));
  fs.closeSync(file);
}

test("in a thousand races the plan stays whole, and keeps the mark", async () => {
  const word = fc.constantFrom("", " (done)", " (in progress)");
  const races = fc.record({
    mark: word,
    edit: word,
    agent: fc.constantFrom(editAsClaude, editAsScript),
    start: fc.nat(18),
    gaps: fc.array(fc.nat(8), { minLength: 4, maxLength: 4 }),
  });
  const old = " (blocked)";
  let redone = 0;
  await fc.assert(
    fc.asyncProperty(races, async ({ mark, edit, agent, start, gaps }) => {
      fs.rmSync(path, { force: true });
      fs.writeFileSync(path, planOf(old, old));
      const steps = agent(withWord("Two", edit));
      let [wait, taken, renames, isDone, wasUnseen] = [start, 0, 0, false, false];
      let isAfterChecks = false;
      race.before = (call) => {
        // An edit that has begun ends within a pause.
        while (!isDone && (wait <= 0 || (call === "sleep" && taken > 0))) {
          isDone = steps.next().done;
          wait = gaps[taken++];
          wasUnseen ||= taken === 2 && isAfterChecks;
        }
        wait--;
        if (call === "renameSync") renames++;
        isAfterChecks = call === "readdirSync" || (isAfterChecks && call === "statSync");
      };
      expect(await changePlanFile(path, withWord("One", mark))).toBe(true);
      Array.from(steps);
      // No system call renames on a condition, so a write that begins between the last checks and the rename can go.
      expect([planOf(mark, edit), ...(wasUnseen ? [planOf(mark, old)] : [])]).toContain(read());
      expect(fs.readdirSync(folder)).toEqual(["plan.md"]);
      if (renames > 1) redone++;
    }),
    { numRuns: 1000 },
  );
  expect(redone).toBeGreaterThan(50);
}, 30_000);

test("a mark that is written over each time is reported", async () => {
  race.before = (call) => call === "sleep" && fs.writeFileSync(path, planOf("", ""));
  fs.writeFileSync(path, planOf("", ""));
  await expect(changePlanFile(path, withWord("One", " (done)"))).rejects.toThrow("Check that it has your change");
});
