// The invented sessions of a busy morning, in two repositories, around the one whose story is played.
import { basename, join } from "node:path";
import { DAY, MINUTE } from "../../src/core/base/time";
import { put, type ScratchHome } from "../support/configDir";
import { createFile } from "../support/files";
import type { LoopbackForge } from "../support/forges";
import * as t from "../support/transcript";

const PASSED = " Test Files  9 passed (9)\n      Tests  94 passed (94)";

export function morning(home: ScratchHome, forge: LoopbackForge): void {
  const billing = join(home.home, "billing");
  put(join(billing, "README.md"), "# Billing\n");
  const files = (folder: string, names: string[]) =>
    names.map((name) => createFile(join(folder, `${name}.ts`), `export const name = "${name}";\n`));
  const numbered = (name: string, count: number) => Array.from({ length: count }, (_, index) => `${name}${index + 1}`);
  const approved = (title: string, slug: string, steps: string[]) => {
    const text = `# ${title}\n\n${steps.map((step, index) => `### [${step[0]}] WP${index + 1}: ${step.slice(2)}`).join("\n\n")}\n`;
    return t.approval(text, home.plan(text, slug));
  };

  /** Writes a session whose last entry is `ago` old. With a status it is live. */
  function play(title: string, { ago, cwd = home.workspace, branch, status = null, waitingFor = undefined }, ...work) {
    const entries = [t.prompt(title), t.title(title), ...work].flat(2);
    const end = Date.now() - ago;
    const timeOf = (index: number) => end - (entries.length - 1 - index) * (ago === 0 ? 1 : 2000);
    const session = home.session({ cwd, gitBranch: branch });
    session.add(entries.map((entry, index) => ({ ...entry, timestamp: new Date(timeOf(index)).toISOString() })));
    if (status) session.live(status, { waitingFor, startedAt: timeOf(-1), statusUpdatedAt: end });
  }

  play(
    "Fix the release script’s publish step",
    { ago: 52 * MINUTE, branch: "release-fix", status: "waiting", waitingFor: "input needed" },
    files(join(home.workspace, "scripts"), ["release", "publish", "tags"]),
    t.ask("Bump or retag?", "Bump to 2.4.1", "Retag 2.4.0"),
  );
  play(
    "Move the invoice export to a job queue with retries",
    { ago: 18 * MINUTE, cwd: billing, branch: "invoice-jobs", status: "waiting", waitingFor: "permission prompt" },
    approved("Move the invoice export to a job queue with retries", "invoice-jobs", [
      "x Job table",
      "x Worker",
      "x Retries",
      "~ Switch the export over",
      "  Remove the cron entry",
    ]),
    files(join(billing, "src/jobs"), numbered("job", 11)),
    t.bash("npm test", PASSED),
    t.call("Bash", { command: "git push" }),
  );
  forge.set(52, {
    title: "feat: serve the docs as Markdown",
    branch: "docs-md",
    ci: "passed",
    review: "approved",
    updatedAt: Date.now() - 25 * MINUTE,
  });
  // Another checkout keeps the other sessions' later edits from outdating this one's tests.
  const docs = join(home.home, "docs-md", basename(home.workspace));
  play(
    "Serve the docs as Markdown",
    { ago: 25 * MINUTE, cwd: docs, branch: "docs-md", status: "idle" },
    files(join(docs, "src/docs"), numbered("page", 6)),
    t.bash("npm test", PASSED),
    t.bash("gh pr create --fill", forge.urlOf(52)),
    t.pullLink(forge.urlOf(52)),
    t.reply("Each page of the docs is now also served as Markdown."),
  );
  play(
    "Typed flag parser for the command line tools",
    { ago: 47 * MINUTE, cwd: billing, branch: "typed-flags", status: "busy" },
    files(join(billing, "src/flags"), numbered("flag", 14)),
    t.call("Bash", { command: "bun verify" }),
  );
  // Only a turn that ends after Waypoint was installed is unread.
  play(
    "Rename the package across the repository",
    { ago: 0, branch: "rename", status: "idle" },
    files(join(home.workspace, "src/modules"), numbered("module", 40)),
    t.reply("The package has its new name everywhere."),
  );

  const failing = t.call("Bash", { command: "npm test" });
  play(
    "Try the new bundler on the storefront",
    { ago: 4 * DAY, branch: "bundler" },
    files(join(home.workspace, "build"), ["bundle"]),
    failing,
    t.failure(failing, "Exit code 1\n      Tests  3 failed | 91 passed (94)"),
    t.reply("The new bundler breaks three tests, so I stopped there."),
  );
  for (const [days, title] of [
    "Explain how refunds reach the ledger",
    "Find out why the nightly build takes an hour",
    "List the endpoints that have no authentication",
  ].entries())
    play(title, { ago: (days + 1) * DAY, branch: "main" }, t.reply("Here is what I found."));
}
