// Writes histories with the mix of lines, tools, plans and sizes of public transcripts, from a fixed seed.
import { execFileSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, utimesSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";

const PROJECTS = 17;
const DAY = 86_400_000;
const WORDS =
  "the a session order cart token bucket limit request handler config cache retry error value checkout user route test now let me check update file this that with for is and to of".split(
    " ",
  );

let seed = 1;
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}
const pick = (list) => list[Math.floor(random() * list.length)];
const chance = (share) => random() < share;
const hex = (length) => Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join("");
const uuid = () => `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** Sizes have a long tail, as real ones do. */
const around = (median, spread = 1) =>
  Math.ceil(median * Math.exp(spread * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())));

const sentence = () => `${times(6 + Math.floor(random() * 14), () => pick(WORDS)).join(" ")}.`;
const codeLine = () =>
  pick([
    () => `\tconst ${pick(WORDS)} = await ${pick(WORDS)}.${pick(WORDS)}({ id: "${pick(WORDS)}" });`,
    () => `\tif (${pick(WORDS)} === undefined) {`,
    () => `\t\treturn ${pick(WORDS)}(${pick(WORDS)}, ${pick(WORDS)});`,
    () => `\t// ${sentence()}`,
    () => "\t}",
    () => "",
  ])();
const stock = (text) => (length) => {
  const start = Math.floor(random() * Math.max(0, text.length - length));
  return text.slice(start, start + length);
};
const prose = stock(times(4000, (index) => sentence() + (index % 9 ? " " : " — `it`\n\n")).join(""));
const code = stock(times(40_000, codeLine).join("\n"));
const listing = stock(times(40_000, (index) => `${String(index % 900).padStart(6)}→${codeLine()}`).join("\n"));
const base64 = stock(Buffer.from(times(2_000_000, () => random() * 256)).toString("base64"));

const phrase = () => `${pick(["Add", "Fix", "Update", "Remove", "Move"])} ${times(4, () => pick(WORDS)).join(" ")}`;
const remark = (file) => `**${phrase()}** in \`${file}\`: \`${pick(WORDS)}${hex(3)}()\` ${sentence()}`;
const lead = (file) =>
  pick([
    () => `Now step ${1 + Math.floor(random() * 5)}: ${sentence()}`,
    () => `Now let me update \`${file}\`. ${sentence()}`,
    () => `The tests pass. ${sentence()}`,
    () => prose(around(110)),
  ])();
const report = (files) =>
  [
    prose(around(150)),
    ...times(around(2, 0.7), () => `- ${remark(pick(files))}`),
    pick(["All tests pass.", "The build is clean.", "Should I commit this?", sentence()]),
  ].join("\n");

/** Real commands seldom repeat, and many are chains and pipelines. */
function commandLine(cwd, file) {
  const command = () =>
    pick([
      () => `npm test -- ${file} 2>&1 | tail -${around(30)}`,
      () => `npm run ${pick(["lint", "build", "typecheck"])} 2>&1 | head -${around(30)}`,
      () => `git ${pick(["status --short", "diff --stat", "log --oneline"])} -- ${file}`,
      () => `grep -rn "${pick(WORDS)}\\|${hex(4)}" ${dirname(file)} | head -${around(20)}`,
      () => `sed -n '${around(20)},${around(200)}p' ${file}`,
      () => `ls -la ${join(cwd, dirname(file))} 2>/dev/null`,
    ])();
  if (chance(0.06)) return `node <<'EOF'\n${code(around(600))}\nEOF`;
  return [...(chance(0.25) ? [`cd ${cwd}`] : []), ...times(around(1, 0.8), command)].join(" && ");
}

const planOf = (files) =>
  [
    `# ${sentence()} ${hex(6)}\n\n## Context\n\n${prose(700)}\n\n## Changes`,
    ...files.map(
      (file, index) =>
        `### ${index + 1}. ${sentence()}\n\n**File:** \`${file}\`\n\n- ${remark(file)}\n- ${remark(file)}\n\n\`\`\`ts\n${code(200)}\n\`\`\``,
    ),
    "## Verification\n\n1. Run `npm test`.\n2. Run `npm run lint`.\n3. Check the page by hand.\n",
  ].join("\n\n");

export class Transcript {
  readonly id = uuid();
  readonly path;
  bytes = 0;
  private parentUuid = null;
  private time = Date.now() - (3 + 9 * random()) * DAY;
  private files = times(6, () => `src/${pick(WORDS)}/${pick(WORDS)}-${hex(2)}.ts`);
  private lines = [];
  private tasks = 0;

  constructor(
    private readonly configDir,
    private readonly cwd,
    /** Bytes by kind of line, added to. */
    private readonly mix = {},
  ) {
    this.path = join(configDir, "projects", cwd.replace(/[^A-Za-z0-9]/g, "-"), `${this.id}.jsonl`);
  }

  /** `plans` is the chance that a turn has a plan approved: the first, and any later one. */
  write(size, plans = [0.22, 0.02]) {
    mkdirSync(dirname(this.path), { recursive: true });
    const file = openSync(this.path, "a");
    for (let turn = 0; this.bytes < size; turn++) {
      this.turn(chance(plans[Math.min(turn, 1)]), size);
      writeSync(file, this.lines.splice(0).join(""));
    }
    closeSync(file);
    // Waypoint reads the last day's transcripts whole, so a new file would not stand for history.
    const changedAt = new Date(Math.min(this.time, Date.now() - 2 * DAY));
    utimesSync(this.path, changedAt, changedAt);
    return this;
  }

  private line(kind, entry) {
    const line = `${JSON.stringify(entry)}\n`;
    const bytes = Buffer.byteLength(line);
    this.lines.push(line);
    this.bytes += bytes;
    this.mix[kind] = (this.mix[kind] ?? 0) + bytes;
  }

  private entry(kind, head, tail = {}) {
    const { parentUuid, cwd, id: sessionId } = this;
    this.parentUuid = uuid();
    this.time += around(2000);
    const stamp = { uuid: this.parentUuid, timestamp: new Date(this.time).toISOString() };
    const place = {
      userType: "external",
      cwd,
      sessionId,
      version: "2.1.81",
      gitBranch: "main",
      slug: `plan-${sessionId}`,
    };
    this.line(kind, { parentUuid, isSidechain: false, ...head, ...stamp, ...tail, ...place });
  }

  private message(block, stop_reason = "tool_use") {
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: around(900),
      cache_read_input_tokens: around(50_000),
      cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: around(900) },
      output_tokens: around(200),
      service_tier: "standard",
    };
    const head = { model: "claude-opus-4-6", id: `msg_${hex(24)}`, type: "message", role: "assistant" };
    return { ...head, content: [block], stop_reason, stop_sequence: null, usage };
  }

  private say(block, stopReason?) {
    this.entry("assistant", {
      message: this.message(block, stopReason),
      requestId: `req_${hex(24)}`,
      type: "assistant",
    });
  }

  private tool(name, input, content, toolUseResult) {
    const id = `toolu_${hex(24)}`;
    this.say({ type: "tool_use", id, name, input });
    for (let more = 0.8; chance(more); more = 0.73) this.progress(id);
    const message = { role: "user", content: [{ tool_use_id: id, type: "tool_result", content }] };
    this.entry("tool results", { type: "user", message }, { toolUseResult, sourceToolAssistantUUID: uuid() });
  }

  private progress(toolUseID) {
    const quoted = () => ({
      type: "assistant",
      message: this.message({ type: "text", text: code(around(500)) }),
      uuid: uuid(),
    });
    const data = chance(0.3)
      ? { type: "agent_progress", message: quoted(), prompt: prose(400), agentId: hex(7) }
      : { type: "hook_progress", hookEvent: "PostToolUse", hookName: "PostToolUse:Edit", command: "callback" };
    this.entry("progress", { type: "progress", data, toolUseID, parentToolUseID: toolUseID });
  }

  private bash(command, stdout) {
    this.tool("Bash", { command, description: sentence() }, stdout, { stdout, stderr: "", interrupted: false });
  }

  private work() {
    const filePath = join(this.cwd, pick(this.files));
    const roll = random();
    if (roll < 0.001) {
      const data = base64(around(150_000));
      this.tool("Read", { file_path: "shot.png" }, [{ type: "image", source: { data } }], { file: { base64: data } });
    } else if (roll < 0.2) {
      const size = around(2000);
      this.tool("Read", { file_path: filePath }, listing(1.2 * size), {
        type: "text",
        file: { filePath, content: code(size) },
      });
    } else if (roll < 0.42) {
      const [oldString, newString] = [code(around(150)), code(around(250))];
      const structuredPatch = [{ oldStart: 1, oldLines: 9, lines: `${oldString}${newString}`.split("\n") }];
      const result = { filePath, oldString, newString, originalFile: code(around(6000)), structuredPatch };
      this.tool("Edit", { file_path: filePath, old_string: oldString, new_string: newString }, "Updated.", result);
    } else if (roll < 0.445) {
      const content = code(around(3000));
      this.tool("Write", { file_path: filePath, content }, "Created.", { type: "create", filePath, content });
    } else if (roll < 0.5) {
      const content = code(around(600));
      this.tool("Grep", { pattern: pick(WORDS) }, content, { mode: "content", content });
    } else if (roll < 0.52) {
      const [id, subject] = [String(++this.tasks), phrase()];
      this.tool("TaskCreate", { subject, description: sentence() }, `Task #${id} created`, { task: { id, subject } });
      for (const status of ["in_progress", "completed"])
        this.tool("TaskUpdate", { taskId: id, status }, `Updated task #${id}`, { success: true, taskId: id });
    } else if (roll < 0.555) {
      const content = [{ type: "text", text: report(this.files) }];
      this.tool("Agent", { description: phrase(), prompt: prose(around(700)) }, content, {
        status: "completed",
        content,
      });
    } else if (roll < 0.585) {
      const subject = phrase();
      this.bash(
        `git add ${this.files.join(" ")} && git commit -m "$(cat <<'EOF'\n${subject}\n\n${prose(around(250))}\nEOF\n)"`,
        `[main ${hex(7)}] ${subject}\n 3 files changed, ${around(40)} insertions(+)`,
      );
    } else if (roll < 0.6) {
      const number = around(300);
      if (chance(0.7)) this.bash(`gh pr view ${number} --json title 2>&1 | head`, prose(300));
      else
        this.bash(
          `gh pr create --title "${sentence()}" --body "$(cat <<'EOF'\n${prose(600)}\nEOF\n)"`,
          `https://git.example.com/acme/shop/pull/${number}`,
        );
    } else {
      this.bash(commandLine(this.cwd, pick(this.files)), code(around(450)));
    }
  }

  private turn(planned, size) {
    this.line("other", {
      type: "file-history-snapshot",
      messageId: uuid(),
      snapshot: {
        trackedFileBackups: Object.fromEntries(
          this.files.map((file) => [file, { backupFileName: hex(16), version: 2 }]),
        ),
      },
    });
    this.entry("other user", { type: "user", message: { role: "user", content: prose(around(134, 1.8)) } });
    if (chance(0.11))
      this.entry("other user", { type: "user", isMeta: true, message: { role: "user", content: prose(245) } });
    if (planned) {
      this.files = times(3 + Math.floor(random() * 6), () => `src/${pick(WORDS)}/${hex(4)}.ts`);
      const [plan, filePath] = [planOf(this.files), join(this.configDir, "plans", `plan-${this.id}.md`)];
      mkdirSync(dirname(filePath), { recursive: true });
      writeFileSync(filePath, plan);
      this.tool("ExitPlanMode", { plan, planFilePath: filePath }, "User has approved your plan.", { plan, filePath });
    }
    for (let calls = around(planned ? 25 : 6); calls > 0 && this.bytes < size; calls--) {
      if (chance(0.2)) this.say({ type: "thinking", thinking: prose(around(170)), signature: base64(around(900)) });
      if (chance(0.4)) this.say({ type: "text", text: lead(pick(this.files)) });
      this.work();
      if (chance(0.09))
        this.entry("attachments", {
          attachment: { type: "hook_success", stdout: code(around(850)) },
          type: "attachment",
        });
      if (chance(0.3))
        this.line("other", { type: pick(["last-prompt", "permission-mode", "queue-operation"]), sessionId: this.id });
    }
    this.say({ type: "text", text: `${planned ? "All done. " : ""}${report(this.files)}` }, "end_turn");
    this.entry("other", { type: "system", subtype: "turn_duration", durationMs: around(60_000) });
  }
}

export function repository(folder) {
  mkdirSync(folder, { recursive: true });
  execFileSync("git", ["init", "--quiet", folder]);
  execFileSync("git", ["-C", folder, "remote", "add", "origin", "https://git.example.com/acme/shop.git"]);
  return folder;
}

/** Sessions of a median 0.74 MB, times `stretch`. They are spread over 17 repositories, unless `folders` names others. */
export function writeHistory(home, size, { stretch = 1, folders = repositoriesIn(home) } = {}) {
  const configDir = join(home, ".claude");
  const history = { configDir, sessions: 0, bytes: 0, mix: {} };
  for (; history.bytes < size * stretch; history.sessions++)
    history.bytes += new Transcript(configDir, pick(folders), history.mix).write(
      stretch * Math.min(6e6, around(740_000)),
    ).bytes;
  return history;
}

const repositoriesIn = (home) => times(PROJECTS, (index) => repository(join(home, `project-${index}`)));
