// An approved plan that a session carries out.
import path from "node:path";
import { scratchHome, statuses, windowOn } from "./scan";
import * as t from "./transcript";

export const UNMARKED = `# Rate limiter

## Changes

### 1. Token bucket
Create \`src/bucket.ts\` and \`src/clock.ts\`, and export them in \`src/index.ts\`.

### 2. Middleware rollout
Create \`src/middleware.ts\`, and export it in \`src/index.ts\`.

### 3. Migrate the quota table
Run \`npm run db:migrate\`.

### 4. Document the limits
Update \`docs/limits.md\`.

## Verification
Run \`npm test\`.
`;

export function carrying(text = UNMARKED, scope = {}) {
  const home = scratchHome();
  const file = home.plan(text);
  const session = home.session().add(t.prompt("Plan it"), t.approval(text, file)).live("busy");
  const window = windowOn(home, scope);
  const plan = () => window.snapshot().plans[0];
  return {
    home,
    file,
    session,
    window,
    plan,
    edit: (...names) => names.flatMap((name) => t.edit(path.join(home.workspace, name))),
    /** The statuses, with `>` before the current step's. */
    progress() {
      const now = plan();
      return now.steps.map(({ line, status }) => (line === now.current ? `>${status}` : status)).join(" ");
    },
    statuses: () => statuses(plan()),
    codes: () => plan().findings.map(({ code }) => code),
  };
}

export const task = (id, subject) => t.tool("TaskCreate", { subject }, "", { task: { id } });
export const taskIs = (taskId, status) => t.tool("TaskUpdate", { taskId, status });

export function failing(command, code = 1) {
  const call = t.call("Bash", { command });
  return [call, t.failure(call, `Exit code ${code}`)];
}
