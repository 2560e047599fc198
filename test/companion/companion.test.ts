import { describe, expect, it } from "vitest";
import { onCommand } from "../../src/companion/command";
import { Companion } from "../../src/companion/companion";
import { MANY_FILES, onEdit } from "../../src/companion/edits";
import { onPresented, onPresenting } from "../../src/companion/gating";
import { replyTo, setNote } from "../../src/companion/handoff";
import { onPlanReminder } from "../../src/companion/planMode";
import { joinMentioned, onPrompt, onUserPrompt } from "../../src/companion/prompts";
import { parsePlan } from "../../src/core/plan/parse";
import { feedbackMessage } from "../../src/core/queue/answers/wording";

const PATH = "/home/.claude/plans/limiter.md";
const OWN = "/home/.claude/waypoint";
const PLAN = "# Limiter\n\n### [x] WP1: Bucket\n\n### [~] WP2: Rollout\n";
const DRAFT = "# Limiter\n\n### [ ] WP1: Bucket\n\n### [ ] WP2: Rollout\n";

function session({ options = {}, model = "claude-sonnet", files = {} } = {}) {
  const stored = new Map();
  const seen = { status: undefined, log: [] };
  const disk = { [`${OWN}/options.json`]: JSON.stringify(options), ...files };
  const host = {
    sessionId: async () => "one",
    model: async () => model ?? Promise.reject(new Error("unknown")),
    folders: async () => ({ home: "/home", config: undefined }),
    read: async (path) => disk[path] ?? null,
    store: {
      get: async (key) => stored.get(key),
      set: async (key, value) => void stored.set(key, structuredClone(value)),
      delete: async (key) => void stored.delete(key),
      keys: async () => [...stored.keys()],
    },
    showStatus: (status) => Object.assign(seen, { status }),
    log: (line) => seen.log.push(line),
  };
  const companion = new Companion();
  const run = (reaction, ...args) => companion.react(host, (context) => reaction(context, ...args));
  const write = (path, text = "") => {
    disk[path] = text;
    return run(onEdit, path, true);
  };
  return { seen, run, write, remind: async () => (await run(onPlanReminder, PATH, true)).join("\n") };
}

describe("guidance", () => {
  it.each([
    ["claude-OPUS-5", true],
    ["claude-fable-1", true],
    ["claude-haiku", false],
    [null, false],
  ])("on the model %s has delegation: %s", async (model, expected) => {
    const text = await session({ model }).remind();
    expect(text).toContain("# Planning guidelines");
    expect(text.includes("# Delegation guidance")).toBe(expected);
  });

  it("comes from the user's files, as they were saved", async () => {
    const files = { [`${OWN}/mine.md`]: "\ufeffStay in {limit}.\r\nPlease.\r\n", "/home/team.md": "Delegate." };
    const options = { teachShape: false, guidelinesFile: "mine.md", delegationFile: "~/team.md" };
    expect(await session({ model: "opus", options, files }).remind()).toBe("Stay in 10,000.\nPlease.\nDelegate.");
  });

  it("falls back, visibly, when the user's file is missing", async () => {
    const { remind, seen } = session({ options: { guidelinesFile: "gone.md" } });
    expect(await remind()).toContain("# Planning guidelines");
    expect(seen.log).toEqual([`The built-in text is sent in place of ${OWN}/gone.md: there is no such file.`]);
  });

  it("can be turned off, with the lint note", async () => {
    const { remind, write } = session({ options: { teachShape: false, guidelines: false } });
    expect(await remind()).toBe("");
    expect(await write(PATH, "# Plan\n\n1. One\n2. Two\n")).toEqual([]);
  });

  it.each([DRAFT, "# Limiter\n\n## Step 1: Bucket\n\n## Step 2: Rollout\n"])("asks for no step", (plan) => {
    const delegation = "\n## Delegation\n\n### Step 3: haiku\n\n1. Step 1 first\n2. Step 2 after\n3. Review\n";
    expect(parsePlan(plan + delegation).steps.map(({ title }) => title)).toEqual(["Bucket", "Rollout"]);
  });
});

describe("the status line", () => {
  it.each([
    [8999, undefined],
    [9000, "plan: 9.0k (90%)"],
    [10_299, "plan: 10.2k (102%)"],
  ])("of a draft of %i is %s", async (size, expected) => {
    const { remind, write, seen } = session();
    await remind();
    await write(PATH, DRAFT.padEnd(size, "x"));
    await write("/home/.claude/plans/limiter-notes.md", "x".repeat(20_000));
    expect(seen.status).toBe(expected);
  });

  it("turns to the step on approval, and shows a note until the next prompt", async () => {
    const { remind, write, run, seen } = session();
    await remind();
    await write(PATH, DRAFT.padEnd(9500, "x"));
    await run(onPresented, (await run(onPresenting, PATH)).text, null);
    await run(setNote, replyTo({ summary: "Your turn." }, true).note);
    expect(seen.status).toBe("WP1 0/2 · needs you");
    await run(onPrompt, "Go on", "composer", "/repo");
    expect(seen.status).toBe("WP1 0/2");
  });
});

it("reminds once of markers that do not move, and again only after one has", async () => {
  const { run, write } = session({ files: { [PATH]: PLAN } });
  const reminders = async () => {
    const notes = [];
    for (let index = 0; index < 3 * MANY_FILES; index++) notes.push(...(await write(`/repo/${index}.ts`)));
    return notes;
  };
  await run(onPrompt, `Carry out ${PATH}`, "composer", "/repo");
  expect(await reminders()).toEqual([expect.stringContaining('The current step is "WP2: Rollout"')]);
  expect(await reminders()).toEqual([]);
  await write(PATH, `${PLAN.replace("[~]", "[x]")}\n### [~] WP3: Docs\n`);
  expect(await reminders()).toHaveLength(1);
});

it("takes a note down for a reply from the panel, and not for a plugin's prompt", async () => {
  const { run, seen } = session();
  await run(setNote, replyTo({ summary: "Your turn." }, true).note);
  await run(onPrompt, "Go on", "plugin", "/repo");
  expect(seen.status).toBe("needs you");
  await run(onUserPrompt, "Go on", "/repo");
  expect(seen.status).toBeUndefined();
});

it("remembers a plan that was sent back from the panel as seen, and uses up no rule", async () => {
  const { remind, write, run } = session({ options: { gate: { unchanged: true } } });
  await remind();
  await write(PATH, DRAFT);
  await run(onPresented, (await run(onPresenting, PATH)).text, feedbackMessage("Split it"));
  expect(await run(({ memory }) => memory.gate)).toEqual({ presented: DRAFT, fired: [] });
});

it("refuses a note from a subagent", () => {
  expect(replyTo({ summary: "Done." }, false)).toEqual({ error: expect.stringContaining("main agent") });
});

it("prints a plan's fences and escapes as text", async () => {
  const { run } = session({ files: { [PATH]: "# A ```` \u001b[31mtitle\n\n### [ ] WP1: One\n" } });
  await run(onPrompt, PATH, "composer", "/repo");
  const { text } = await run(onCommand, "");
  expect(text).toMatch(/^\n`{5}\n.*\n`{5}$/s);
  expect(text).not.toContain("\u001b");
});

it("shows a lasting fault once", async () => {
  const { run, seen } = session();
  const broken = () => Promise.reject(new Error("no disk"));
  expect([await run(broken), await run(broken)]).toEqual([undefined, undefined]);
  expect(seen.log).toEqual(["The companion failed: no disk."]);
});

it("a plan that a prompt names through .. is the one that is edited by its real path", async () => {
  const { run, write } = session({ files: { "/repo/plans/x.md": PLAN } });
  await run(joinMentioned, "Carry out ../plans/x.md", "/repo/app");
  expect((await write("/repo/plans/x.md", PLAN)).join()).toMatch(/^Waypoint read the plan/);
});
