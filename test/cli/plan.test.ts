import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { jsonOf, UsageError } from "../../src/cli/command";
import { conformCommand, lintCommand, planCommand } from "../../src/cli/plan";

const PULL = "https://github.com/acme/api/pull/41";
const folder = mkdtempSync(join(tmpdir(), "waypoint-"));
vi.stubEnv("CLAUDE_CONFIG_DIR", folder);
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function run(command, ...args) {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  try {
    return { code: command.run(args), output: write.mock.calls.map(([text]) => text).join("") };
  } finally {
    write.mockRestore();
  }
}

const marked = file("marked.md", `# Ti\x1b[2Jtle\n## [~] WP1: A\n- [x] a\n- PR: ${PULL}, #2\n## [~] B`);
const guessed = file("guessed.md", "1. A\n2. B");

test("plan prints the steps for people, without control characters", () => {
  expect(run(planCommand, marked).output.split("\n")).toEqual([
    "Title",
    "2 steps, read from markers, with 1 item and 2 pull requests",
    "  2: WP1 A  (in progress · 1/1 · #41 · #2)",
    "  5: B  (in progress)",
    "",
  ]);
});

test("plan --json gives pull requests as URLs", () => {
  expect(JSON.parse(run(planCommand, marked, "--json").output)).toMatchObject({
    title: "Title",
    steps: [{ line: 2, label: "WP1", title: "A", status: "active", pulls: [PULL] }, { line: 5 }],
  });
});

test("lint opens with what it saw, and passes a plan that has only nits", () => {
  const { code, output } = run(lintCommand, marked);
  expect(code).toBe(0);
  expect(output).toMatch(/^.*marked\.md: 2 steps, read from markers.*\n.*marked\.md:5: nit: /);
});

test("lint exits 1 when any file needs a fix", () => {
  const { code, output } = run(lintCommand, "--json", marked, guessed);
  expect(code).toBe(1);
  expect(JSON.parse(output)[1]).toMatchObject({
    file: guessed,
    findings: [{ code: "guessed-steps", severity: "fix", line: 1 }, { code: "no-title" }],
  });
});

test.each([
  [[], /Name/],
  [[join(folder, "gone.md")], /gone\.md: there is no such file/],
  [[folder], /it is a folder/],
  [[file("big.md", "a".repeat(300_000))], /over 256 KiB/],
])("all refuse bad input (%#)", (args, message) => {
  for (const command of [planCommand, lintCommand, conformCommand]) {
    expect(() => command.run(args)).toThrow(UsageError);
    expect(() => command.run(args)).toThrow(message);
  }
});

test("conform shows a diff, and writes only when told to", () => {
  const path = file("conform.md", "\ufeff# T\r\n## 1. A\r\n## 2. B\r\n");
  expect(run(conformCommand, path).output).toContain("+## [ ] 2. B\nNothing was written");
  run(conformCommand, path, "--write");
  expect(readFileSync(path, "utf8")).toBe("\ufeff# T\r\n## [ ] 1. A\r\n## [ ] 2. B\r\n");
  expect(run(conformCommand, path, "--write").output).toBe("The plan already conforms.\n");
});

test("conform refuses a read-only file, whoever runs it", () => {
  const path = file("locked.md", "## 1. A\n## 2. B");
  chmodSync(path, 0o444);
  expect(() => run(conformCommand, path, "--write")).toThrow("it is read-only");
  expect(readFileSync(path, "utf8")).toBe("## 1. A\n## 2. B");
});

test("JSON escapes the marks that reorder text, and still parses to them", () => {
  const text = "a\u202eb\u2066c\u200fd\x9b";
  expect(jsonOf(text)).toBe(String.raw`"a\u202eb\u2066c\u200fd\u009b"`);
  expect(JSON.parse(jsonOf(text))).toBe(text);
});

test.each([
  ["# Notes", /it has no steps/],
  [Buffer.from("## 1. Caf\xe9\n## 2. B", "latin1"), /not UTF-8/],
])("conform leaves alone what it cannot conform (%#)", (content, message) => {
  const path = file("odd.md", content);
  expect(() => run(conformCommand, path, "--write")).toThrow(message);
  expect(readFileSync(path)).toEqual(Buffer.from(content));
});
