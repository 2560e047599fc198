import { join } from "node:path";
import { put, type ScratchHome } from "../support/configDir";
import { createFile, editFile } from "../support/files";
import type { LoopbackForge } from "../support/forges";
import {
  ask,
  bash,
  call,
  edit,
  failure,
  handoff,
  planMode,
  present,
  prompt,
  pullLink,
  reply,
  result,
  title,
  write,
} from "../support/transcript";
import { uploadFix } from "./uploadFix";

const PLAN_NAME = "rate-limiter";

const PLAN = `# Rate limiter for the public API

## Context

One client can use up the whole API. Give each key a token bucket, behind a flag.

## Steps

### [ ] WP1: Token bucket core and tests

- [ ] refill by elapsed time
- [ ] test the burst limit

### [ ] WP2: Config schema and defaults

### [ ] WP3: Middleware rollout

- [ ] register the middleware
- [ ] per-route overrides
- [ ] load test at twice peak traffic
- [ ] turn the default on

### [ ] WP4: Dashboards and alerts

### [ ] WP5: Docs and changelog

### [ ] WP6: Remove the old throttle
`;

const BUCKET = `export function refill({ tokens, burst, rate }, seconds) {
  return Math.min(burst, tokens + rate * seconds);
}
`;
const MIDDLEWARE = `export const limit = (buckets) => (request, response, next) =>
  buckets.take(request.key) ? next() : response.sendStatus(429);
`;

export interface Scene {
  caption: string;
  play(): void;
}

/** Three sessions' work, written scene by scene into the files and the forge that the real tracker reads. */
export function story(home: ScratchHome, forge: LoopbackForge): Scene[] {
  const session = home.session({ slug: PLAN_NAME });
  const other = home.session();
  const path = home.planPath(PLAN_NAME);
  const source = (name: string) => join(home.workspace, "src", name);
  const upload = uploadFix(home);
  let text = PLAN;

  function revise(from: string, to: string): void {
    text = text.replace(from, to);
    put(path, text);
    session.add(edit(path, from, to));
  }
  const mark = (step: string, marker: string) =>
    revise(text.match(`\\[.\\] ${step}:`)?.[0] ?? step, `[${marker}] ${step}:`);
  const tick = (item: string) => revise(`[ ] ${item}`, `[x] ${item}`);
  function openPull(number: number, lastLine: string): void {
    session.add(bash("gh pr create --fill", forge.urlOf(number)), pullLink(forge.urlOf(number)));
    revise(lastLine, `${lastLine}\n- PR: ${forge.urlOf(number)}`);
  }

  const presentation = present(PLAN, path);
  const question = ask("Where should the buckets live?", "In Redis, shared by all nodes", "In each node's memory");
  const loadTest = call("Bash", { command: "npm run load-test -- --rate 2x" });
  const core = {
    title: "feat: token bucket core",
    branch: "bucket",
    review: "approved",
    updatedAt: Date.now(),
  } as const;
  const middleware = { title: "feat: rate limiter middleware", branch: "middleware", check: "load-test" };

  const scenes: Record<string, () => void> = {
    "A session with no plan changes two files, and its tests fail": upload.begin,
    "It reports success, and its receipt says more": upload.finish,
    "Another session presents a plan": () => {
      upload.end();
      other.add(prompt("Upgrade the database to Postgres 18"), title("Upgrade to Postgres 18")).live("busy");
      put(path, PLAN);
      session.add(prompt("Add a rate limiter to the public API"), title("Rate limiter"), planMode(path));
      session.add(write(path, PLAN), presentation).waiting();
    },
    "The plan is approved, and the first step starts": () => {
      session.add(result(presentation, "User has approved your plan.", { plan: PLAN, filePath: path })).live("busy");
      mark("WP1", "~");
      session.add(createFile(source("bucket.ts"), BUCKET));
      tick("refill by elapsed time");
    },
    "The first step becomes a pull request": () => {
      session.add(bash("npm test", "      Tests  52 passed (52)"));
      tick("test the burst limit");
      forge.set(40, { ...core, ci: "running" });
      openPull(40, "test the burst limit");
      mark("WP1", "x");
      mark("WP2", "~");
    },
    "The agent has a question": () => {
      session.add(question).waiting("input needed");
    },
    "It gets its answer and moves on": () => {
      session.add(result(question, "In Redis, shared by all nodes")).live("busy");
      session.add(createFile(source("limits.ts"), "export const defaults = { burst: 50, rate: 10 };\n"));
      mark("WP2", "x");
      mark("WP3", "~");
      session.add(createFile(source("middleware.ts"), MIDDLEWARE));
      tick("register the middleware");
    },
    "A second pull request opens, and the first is ready": () => {
      session.add(editFile(source("middleware.ts"), "request.key", "request.key, request.route"));
      tick("per-route overrides");
      forge.set(40, { ...core, ci: "passed" });
      forge.set(41, { ...middleware, ci: "running" });
      openPull(41, "turn the default on");
    },
    "A command needs permission": () => {
      session.add(loadTest).waiting();
    },
    "The load test fails, and the other session finishes": () => {
      session.add(failure(loadTest, "Exit code 1\n4% of requests were refused")).live("busy");
      forge.set(41, { ...middleware, ci: "failed" });
      other.add(reply("The upgrade is done, and the tests pass.")).live("idle");
    },
    "The agent hands off": () => {
      const note = handoff({
        summary: "The middleware is behind a flag and #41 is open, but its load test fails at the default burst size.",
        items: [
          { kind: "decision", text: "Default burst: 50 or 100?", blocking: true },
          { kind: "action", text: "Merge #40 so that #41 can rebase", pr: "#40" },
        ],
      });
      session.add(note, reply("I have left a note of what I need.")).live("idle");
    },
    "You answer and merge, and it goes on": () => {
      forge.set(40, { ...core, state: "merged" });
      session.add(prompt("Make the default burst 100. The first pull request is merged.")).live("busy");
      session.add(call("Edit", { file_path: source("limits.ts"), old_string: "burst: 50", new_string: "burst: 100" }));
    },
  };
  return Object.entries(scenes).map(([caption, play]) => ({ caption, play }));
}
