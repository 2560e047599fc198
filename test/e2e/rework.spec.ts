import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { ScratchSession } from "../support/configDir";
import * as t from "../support/transcript";
import { expect, test } from "./harness/fixtures";
import { textOf } from "./harness/messages-api";
import { type Block, editPlan, say, writePlan } from "./harness/script";

const SHORT = "# Limiter\n\n### [ ] WP1: Core\n";
const LONG = `${SHORT}\nFiller. ${"detail ".repeat(20)}`;

const readPlan: Block = ({ planPath }) => ({ type: "tool_use", name: "Read", input: { file_path: planPath() } });

test("the rework script measures a denied plan under each deny text", async ({ home, model }) => {
  home.write(".claude/waypoint/options.json", '{"sizeLimit":100}');
  const rejected = (text: string, feedback: string) => {
    const call = t.present(text, join(home.path, ".claude/plans/limiter.md"));
    return [call, t.rejection(call, feedback)];
  };
  const session = new ScratchSession(join(home.path, ".claude"), home.workspace);
  session.add(t.prompt("Plan"), rejected("# Limiter\n\nA sketch.\n", "Give it steps"), rejected(LONG, "Shorter"));
  model.on("Move detail to sidecar files", [readPlan, writePlan(SHORT), say("Ready.")]);
  model.on("over the limit of 100.\n", [
    readPlan,
    editPlan("Filler. ", ""),
    editPlan("No such words", ""),
    editPlan("Core", "Base"),
    say("Ready."),
  ]);

  const args = ["test/bench/run.mjs", "rework", "--claude", "claude", "--json"];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: join(__dirname, "../.."),
    env: { ...home.environment, TMPDIR: home.path },
  });

  expect(JSON.parse(stdout).means).toEqual([
    { text: "gate", size: SHORT.length, edits: 1, turns: 3 },
    { text: "bare", size: LONG.length - "Filler. ".length, edits: 2, turns: 5 },
  ]);
  expect(textOf(model.requests[0].messages[0].content)).toContain("Give it steps");
});
