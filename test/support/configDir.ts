// A scratch Claude Code config dir, with a workspace beside it and sessions that write as Claude Code does.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const CONVERSATION = ["user", "assistant", "attachment", "system"];
let lastTime = 0;
let lastFile = 0;
/** The real time, but never the same twice, so that entries, files and choices keep the order that a test gives them. */
export const tick = () => {
  lastTime = Math.max(lastTime + 1, Date.now());
  return lastTime;
};

/** A file's own time comes from a coarser clock, which may be behind or ahead of the entries'. */
function touch(file) {
  const time = new Date(tick());
  fs.utimesSync(file, time, time);
}

export function put(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  touch(file);
  return file;
}

export class ScratchSession {
  private parentUuid = null;
  private readonly registryFile;
  private readonly startedAt = tick();

  constructor(
    private readonly configDir,
    public cwd,
    readonly id = randomUUID(),
    private readonly fields = {},
  ) {
    this.registryFile = path.join(configDir, "sessions", `${++lastFile}.json`);
  }

  get transcript() {
    return path.join(this.configDir, "projects", this.cwd.replace(/[^A-Za-z0-9]/g, "-"), `${this.id}.jsonl`);
  }

  /** Appends entries, or lists of them, with the fields that Claude Code puts on each. */
  add(...entries) {
    return this.addText(this.lines(entries));
  }

  addText(text, file = this.transcript) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, text);
    touch(file);
    return this;
  }

  addToSubagent(name, ...entries) {
    return this.addText(
      this.lines(entries),
      path.join(this.transcript.slice(0, -6), "subagents", `agent-${name}.jsonl`),
    );
  }

  lines(entries) {
    const stamp = (entry) => {
      const common = { sessionId: this.id, timestamp: new Date(tick()).toISOString() };
      if (!CONVERSATION.includes(entry.type)) return { ...entry, ...common };
      const { parentUuid, cwd } = this;
      const full = {
        parentUuid,
        uuid: randomUUID(),
        cwd,
        version: "2.1.358",
        gitBranch: "main",
        ...common,
        ...this.fields,
        ...entry,
      };
      this.parentUuid = full.uuid;
      return full;
    };
    return entries
      .flat(2)
      .map((entry) => `${JSON.stringify(stamp(entry))}\n`)
      .join("");
  }

  /** Registers the session under this very process, which is certain to be alive. */
  live(status = "idle", fields = {}) {
    const { id: sessionId, cwd, startedAt } = this;
    put(
      this.registryFile,
      JSON.stringify({
        pid: process.pid,
        sessionId,
        cwd,
        entrypoint: "cli",
        startedAt,
        status,
        statusUpdatedAt: tick(),
        ...fields,
      }),
    );
    return this;
  }

  waiting(waitingFor = "permission prompt", fields = {}) {
    return this.live("waiting", { waitingFor, ...fields });
  }

  exit() {
    fs.rmSync(this.registryFile, { force: true });
    return this;
  }
}

export class ScratchHome {
  readonly configDir: string;
  readonly workspace: string;

  constructor(readonly home = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "waypoint-")))) {
    this.configDir = path.join(home, ".claude");
    this.workspace = path.join(home, "shop-api");
    for (const folder of [this.configDir, this.workspace]) fs.mkdirSync(folder, { recursive: true });
  }

  /** Further fields, such as `slug`, go on each of its entries. */
  session({ cwd = this.workspace, id = randomUUID(), ...fields } = {}) {
    return new ScratchSession(this.configDir, cwd, id, fields);
  }

  planPath(slug = "plan") {
    return path.join(this.configDir, "plans", `${slug}.md`);
  }

  /** Writes a plan file, and gives its path. */
  plan(text, slug = "plan") {
    return put(this.planPath(slug), text);
  }

  remove() {
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const scopeOf = (home, scope = {}) => ({
  configDirs: [home.configDir],
  folders: [home.workspace],
  elsewhere: false,
  recentDays: 14,
  keepFinishedDays: 180,
  trusted: true,
  ...scope,
});
