// Has Claude Code rework the plans that the gate would deny, once under each of two deny texts. It sends those plans and
// your feedback on them to the model, at your cost.
//
//   npm run bench:rework -- --claude PROGRAM [--model NAME] [--plans 5] [--text FILE]... [--config-dir DIR] [--json]
//
// `--plans` takes so many denials, the latest first. In a `--text`, `{reason}` stands for the gate's own. One text is
// compared with the gate's, and two with each other. With none, the gate's is compared with its first sentence, which
// names no fix.
//
// Each run is a fresh `claude -p` in a scratch folder, and gives the plan's size at the end, the successful edits of it,
// and `num_turns`. A plan is left out under both texts if either run fails or times out. A run has neither the original
// conversation nor the repository, and gets the denial as a prompt. It has only been tried on a scripted model.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { print, printJson, warn } from "../../src/cli/command";
import { CONFIG_DIR_OPTION, configDirOf } from "../../src/cli/configDir";
import { scannerOn } from "../../src/cli/tracking";
import { judge } from "../../src/core/plan/gate";
import { sizeOf } from "../../src/core/plan/size";
import { replay } from "../../src/core/progress/gateReplay";
import { readOptions } from "../../src/store/options";

const OPTIONS = {
  claude: { type: "string" },
  model: { type: "string" },
  text: { type: "string", multiple: true, default: [] },
  plans: { type: "string", default: "5" },
  json: { type: "boolean" },
  ...CONFIG_DIR_OPTION,
} as const;

const RUN_TIMEOUT_MS = 600_000;
const HEADLESS = [
  ...["--print", "--output-format", "stream-json", "--verbose", "--no-session-persistence"],
  ...["--permission-mode", "acceptEdits", "--tools", "Read,Edit,Write", "--strict-mcp-config"],
  // Keeps the companion's own notes out of the comparison.
  ...["--settings", '{"disableAllHooks":true}'],
];

/** The latest presentations that the gate would deny, each with its reason and the feedback that it answered. */
function denialsIn(configDir, count) {
  const options = { ...readOptions(configDir, warn), gate: { unchanged: true, appended: true, oversize: true } };
  const all = replay([...scannerOn(configDir).plans.histories.value.values()], options)
    .flatMap(({ presentations }) => presentations)
    .sort((a, b) => b.at - a.at);
  return all
    .filter(({ denial }) => denial)
    .slice(0, count)
    .map(({ text, denial: rule, session, at }) => {
      const seen = all.find((one) => one.session === session && one.at < at && !one.outcome.startsWith("denied"));
      const { reason } = judge(
        text,
        { presented: seen?.text ?? null, fired: [] },
        { ...options, gate: { [rule]: true } },
      );
      return { text, rule, reason, feedback: seen?.remark ?? null };
    });
}

function denyTexts(files) {
  if (files.length > 2) throw new Error("--text takes two files at most.");
  const own = files.map((file) => {
    const template = readFileSync(file, "utf8").trim();
    if (template === "") throw new Error(`${file} is empty.`);
    return { name: file, word: (reason) => template.replaceAll("{reason}", () => reason) };
  });
  const gate = { name: "gate", word: (reason) => reason };
  const bare = { name: "bare", word: (reason) => reason.slice(0, reason.indexOf(". ") + 1) };
  return own.length === 0 ? [gate, bare] : [gate, ...own].slice(-2);
}

function measure(output, folder, plan) {
  const messages = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const result = messages.findLast(({ type }) => type === "result");
  if (result?.is_error !== false) throw new Error(`Claude Code did not finish: ${result?.result ?? "no result"}`);
  const blocks = messages.flatMap(({ message }) => message?.content ?? []);
  const failed = new Set(blocks.filter((block) => block.is_error).map((block) => block.tool_use_id));
  const edits = blocks.filter(
    ({ id, name, input }) =>
      ["Edit", "Write"].includes(name) && !failed.has(id) && resolve(folder, input.file_path) === plan,
  );
  return { size: sizeOf(readFileSync(plan, "utf8")), edits: edits.length, turns: result.num_turns };
}

function rework({ text, feedback }, denyText, { claude, model }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "waypoint-rework-")));
  const plan = join(folder, "plans", "plan.md");
  const prompt = [
    `You wrote the plan in ${plan} and presented it for approval.`,
    feedback && `The user had said of the version before: ${feedback}`,
    `It was sent back with this message: ${denyText}`,
    "Act on the message, and stop when the plan is ready to present again.",
  ];
  try {
    mkdirSync(dirname(plan));
    writeFileSync(plan, text);
    const output = execFileSync(claude, [...HEADLESS, ...(model ? ["--model", model] : [])], {
      cwd: folder,
      input: prompt.filter(Boolean).join("\n\n"),
      encoding: "utf8",
      timeout: RUN_TIMEOUT_MS,
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    return measure(output, folder, plan);
  } catch (error) {
    // A run that fails still prints its result, which names the cause.
    if (error.stdout) measure(error.stdout, folder, plan);
    throw error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function meansOf(runs, name) {
  const own = runs.filter(({ text }) => text === name);
  const mean = (field) => Math.round((10 * own.reduce((sum, run) => sum + run[field], 0)) / own.length) / 10;
  return { text: name, size: mean("size"), edits: mean("edits"), turns: mean("turns") };
}

function main() {
  const { values } = parseArgs({ options: OPTIONS });
  if (!values.claude) throw new Error("Name the program with --claude. Each plan costs two runs of its model.");
  if (!/^[1-9]\d*$/.test(values.plans)) throw new Error("--plans takes a whole number from 1.");
  const claude = /[\\/]/.test(values.claude) ? resolve(values.claude) : values.claude;
  const texts = denyTexts(values.text);
  const denials = denialsIn(configDirOf(values), Number(values.plans));
  if (denials.length === 0) throw new Error("The gate would deny no plan in these transcripts.");

  const runs = [];
  for (const [index, denial] of denials.entries()) {
    const subject = { plan: index + 1, rule: denial.rule, before: sizeOf(denial.text) };
    try {
      const pair = texts.map(({ name, word }) => ({
        ...subject,
        text: name,
        ...rework(denial, word(denial.reason), { claude, model: values.model }),
      }));
      runs.push(...pair);
    } catch (error) {
      warn(`Plan ${subject.plan} is left out. ${error.message}`);
    }
  }
  if (runs.length === 0) throw new Error("No plan was reworked under both texts.");
  const means = texts.map(({ name }) => meansOf(runs, name));
  if (values.json) return printJson({ runs, means });
  console.table(runs);
  print("Means:");
  console.table(means);
}

try {
  main();
} catch (error) {
  warn(error.message);
  process.exitCode = 2;
}
