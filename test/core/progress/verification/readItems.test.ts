import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePlan } from "../../../../src/core/plan/parse";
import { itemKey, readItems } from "../../../../src/core/progress/verification/readItems";
import "../../../support/seed";

const STEPS = "# Export\n\n### Step 1: Encode\n\n### Step 2: Stream\n\n";
const read = (text) => readItems(parsePlan(text));
const shown = (text) => read(text).map(({ kind, text }) => (kind === "command" ? `$ ${text}` : text));
const fence = (language, ...lines) => [`\`\`\`${language}`, ...lines, "```"].join("\n");

test.each([
  ["a list", "1. Run `npm test`\n2. Watch the memory", ["$ npm test", "Watch the memory"]],
  ["checkboxes", "- [ ] Types pass: `tsc`\n- [x] The file opens", ["$ tsc", "The file opens"]],
  ["two commands in one item", "- `make lint` and `make test` pass", ["$ make lint", "$ make test"]],
  ["a chain", "- `cd web && npm test | tail && npm run lint`", ["$ cd web && npm test", "$ cd web && npm run lint"]],
  ["a command that is no check", "- `npm run bench:export`", ["$ npm run bench:export"]],
  ["code that is no command", "- `encode(rows)` keeps `src/a.ts`", ["encode(rows) keeps src/a.ts"]],
  ["a tool that is only named", "- The `jest` config is gone", ["The jest config is gone"]],
  ["a server", "- `npm run dev` shows the button", ["npm run dev shows the button"]],
  ["a command that only looks", "- `grep -r old src` finds nothing", ["grep -r old src finds nothing"]],
  ["a placeholder", "- `pytest <file>`", ["pytest <file>"]],
  ["a command and a look", "- `npm run build`, then open it", ["$ npm run build", "npm run build, then open it"]],
  [
    "details",
    "- Compare the reports:  costs and times\n  - Cost\n  - Time",
    ["Compare the reports: costs and times", "Cost", "Time"],
  ],
  [
    "sub-lists",
    "- Automated:\n  - `pytest`\n- **Manual**\n  - Sign in\n  - Sign out",
    ["$ pytest", "Sign in", "Sign out"],
  ],
  ["subsections", "### Automated\n- `node a.js`\n### Manual\n- `node b.js` beeps", ["$ node a.js", "node b.js beeps"]],
  [
    "a check by hand",
    "**Manual:**\n- `make test` draws a bar that moves",
    ["$ make test", "make test draws a bar that moves"],
  ],
  [
    "a block",
    fence("sh", "cd api", "", "# All of it", "$ go test \\", "  ./... # slow", "lint: go vet", "ok 12"),
    ["$ cd api && go test ./...", "$ cd api && go vet", "ok 12"],
  ],
  ["a block in an item", `1. Tests:\n   ${fence("", "cargo test").replaceAll("\n", "\n   ")}`, ["$ cargo test"]],
  ["a block of another language", `- Look\n\n${fence("python", "pytest")}`, ["Look", "pytest"]],
  ["prose with a command", "Run `npm test`.", ["$ npm test"]],
  ["prose alone", "Export a file\nand read it.", ["Export a file and read it."]],
  ["an item twice", "- `npm test`\n- Look\n- Run `npm test`\n- look", ["$ npm test", "Look"]],
  ["a command with no code span", "1. Run npm test\n2. Run the tests", ["$ npm test", "Run the tests"]],
  ["a command whose output matters", "- `curl localhost/api` returns 429", ["curl localhost/api returns 429"]],
  ["a command not to run", "- Do NOT run `npm run test:e2e`", ["Do NOT run npm run test:e2e"]],
  ["a sentence under a heading", "- `npm test`\n### Manual\nBook a berth.", ["$ npm test", "Book a berth."]],
  ["a heading that asks", "### The banner shows on phones\n- `npm test`", ["The banner shows on phones", "$ npm test"]],
  ["a bold label", "- `npm test`\n\n**Phone:** turn it", ["$ npm test", "Phone: turn it"]],
  ["a bullet under a command", "- `npm test`\n  - No warning", ["$ npm test", "No warning"]],
  ["a comment", fence("sh", "npm test", "# Sign in", "npm run dev"), ["$ npm test", "Sign in", "npm run dev"]],
  ["words that say it passes", "- `npm test` — all packages pass\n- `tsc` — no type errors", ["$ npm test", "$ tsc"]],
  ["a comment that names the check", fence("sh", "tsc   # project-wide type check"), ["$ tsc"]],
  ["words that ask for more", "- `tsc` — no new warnings", ["$ tsc", "tsc — no new warnings"]],
  ["a count to expect", "- `npm test` — all 62 tests pass", ["$ npm test", "npm test — all 62 tests pass"]],
  ["a table", "| Do | See |\n|-|-|\n| `npm test` | Passes |\n| Zoom | Sharp |", ["$ npm test", "Zoom · Sharp"]],
  ["a quote", "> Ask Ann", ["Ask Ann"]],
  ["the rest of a chain", "- `make test && open a.html`", ["$ make test", "make test && open a.html"]],
  ["an expected output", "- `node a.js` → `42`", ["node a.js → 42"]],
  ["a check that is to fail", "- `npm test` fails", ["npm test fails"]],
  ["Japanese", "- `npm test` を実行する\n- `tsc` の後、画面を見る", ["$ npm test", "$ tsc", "tsc の後、画面を見る"]],
  ["nothing", "", []],
])("reads %s", (_, body, items) => {
  expect(shown(`${STEPS}## Verification\n\n${body}\n\n## Risks\n\n- \`npm run lint\` is slow\n`)).toEqual(items);
});

test("reads GSD's tag, but not in a block of code", () => {
  const tagged = "<verification>\n- [ ] `npm run build` succeeds\n- [ ] A frame decodes\n</verification>";
  expect(shown(`${STEPS}${tagged}\n\n- Later`)).toEqual(["$ npm run build", "A frame decodes"]);
  expect(shown(STEPS + fence("xml", tagged))).toEqual([]);
});

test("takes a step's verification, but neither a step nor the tests that it is to write", () => {
  const text = `# Export
## Phase 1: Encode
### Tests
- Quotes are doubled
### Automated Verification:
- [ ] \`npm test\`
## Phase 2: Verification
- Tidy up
## Schema validation
- Reject a short row`;
  expect(shown(text)).toEqual(["$ npm test"]);
});

test("takes criteria only where there is no verification", () => {
  const criteria = `${STEPS}## Success criteria\n- It is fast\n`;
  expect(shown(criteria)).toEqual(["It is fast"]);
  expect(shown(`${criteria}## Testing\n- Time it`)).toEqual(["Time it"]);
});

test("one last item stands for those past 100", () => {
  const items = Array.from({ length: 600 }, (_, index) => `- Look at page ${index}`);
  expect(shown(`${STEPS}## Verification\n${items.join("\n")}`).slice(499)).toEqual([
    "Look at page 499",
    "The rest, in the plan",
  ]);
});

const line = fc.oneof(
  fc.constantFrom(
    ...["", "## Testing", "### Manual", "<verification>", "</verification>", "```", "```sh", "cd web", "npm test \\"],
    ...[
      "- `npm test`",
      "- [x] Look",
      "- Manual:",
      "  - `pytest -k a`",
      "  - Click",
      "1. Run `./check.sh`",
      "make lint",
    ],
  ),
  fc.string({ unit: fc.constantFrom(..."`-*[]x:$&|'\"( \\#é") }),
);
const bodies = fc.array(line, { maxLength: 25 }).map((lines) => `## Verification\n${lines.join("\n")}`);

test("any section gives distinct items in order, each with a text and a line of the section", () => {
  fc.assert(
    fc.property(bodies, (body) => {
      const items = read(STEPS + body);
      const lines = items.map(({ line }) => line);
      expect(new Set(items.map(itemKey)).size).toBe(items.length);
      expect(lines).toEqual(lines.toSorted((a, b) => a - b));
      for (const { line, text } of items) {
        expect(text).not.toBe("");
        expect(body.split("\n")[line - STEPS.split("\n").length].trim()).not.toBe("");
      }
    }),
  );
});

test("line ends, a BOM, front matter and an edit elsewhere change no item", () => {
  fc.assert(
    fc.property(bodies, (body) => {
      const changed = `\ufeff---\nowner: ops\n---\n${STEPS}### Step 3: Tidy\n\n${body}`.replaceAll("\n", "\r\n");
      expect(read(changed).map(itemKey)).toEqual(read(STEPS + body).map(itemKey));
    }),
  );
});

test("a last step that verifies is the plan's verification", () => {
  expect(shown(`${STEPS}### Step 3: Verification\n\n- \`npm test\`\n- Open it\n`)).toEqual(["$ npm test", "Open it"]);
});

const PLACES = [
  (text) => text,
  (text) => `### ${text}`,
  (text) => `**${text}**`,
  (text) => `**Manual:** ${text}`,
  (text) => `> ${text}`,
  (text) => `<p>${text}</p>`,
  (text) => `- [ ] ${text}:\n  - \`tsc\``,
  (text) => `1. Run \`npm test\`, ${text}`,
  (text) => `- ${text}: \`npm test\``,
  (text) => `- \`npm test\`\n  - ${text}`,
  (text) => `- \`npm test\`\n\n  ${text}`,
  (text) => `| A | B |\n|---|---|\n| \`npm test\` | ${text} |`,
  (text) => fence("sh", `# ${text}`, "npm test"),
  (text) => fence("sh", `npm test # ${text}`),
  (text) => fence("", "npm test", text),
  (text) => fence("json", text),
];
const sentence = fc.array(fc.constantFrom("banner", "öffnen", "экран", "画面", "확인"), { minLength: 4, maxLength: 9 });

test("no sentence of the section is dropped, wherever it stands and in whatever script", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...PLACES), sentence), { maxLength: 12 }), (parts) => {
      const sentences = parts.map(([, words], index) => `${words.join(" ")} n${index}n`);
      const body = parts.map(([place], index) => place(sentences[index])).join("\n\n");
      const forUser = read(`${STEPS}## Verification\n\n${body}`).filter(({ kind }) => kind === "manual");
      for (const one of sentences) expect(forUser.map(({ text }) => text).join("\n")).toContain(one);
    }),
  );
});
