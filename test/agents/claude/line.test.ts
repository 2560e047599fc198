import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { foldLines as fold } from "../../support/lines";
import * as t from "../../support/transcript";

const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom('"', "\\", "{", "}", "]", ",", ":", "é", "\u2028", "a") }),
  fc.constantFrom("Step 1 is done.", "See p.md", JSON.stringify(t.prompt("Quoted")), "1 failed"),
);
const file = fc.constantFrom("/a.ts", "/p.md");
const failing = (call, output) => [call, t.failure(call, output)];

const exchange = fc.oneof(
  fc
    .tuple(fc.constantFrom(t.prompt, t.say, t.reply, t.title, t.apiError, t.planMode), text)
    .map(([make, said]) => make(said)),
  fc.tuple(file, text, text).map(([name, a, b]) => [t.write(name, a), t.edit(name, a, b)]),
  fc
    .tuple(fc.constantFrom("npm test | tail", "git push", "gh pr view 7", "ls"), text)
    .map(([run, out]) => t.bash(run, out)),
  fc
    .tuple(fc.constantFrom("npm test", "npm test | tail"), text)
    .map(([command, out]) => [
      t.tool("Bash", { command }, "", { backgroundTaskId: "b1" }),
      t.tool("TaskOutput", { task_id: "b1" }, `<status>failed</status><exit_code>1</exit_code><output>${out}</output>`),
      t.tool("Bash", { command }, out, { interrupted: true }),
    ]),
  text.map((said) => [t.approval(said, "/p.md"), t.continuation(said, "x"), t.handoff({ summary: said })]),
  text.map((said) => failing(t.call("Read", { file_path: said }), said)),
  text.map((said) => failing(t.present(said, "/p.md"), `The user doesn't want to proceed. the user said: ${said}`)),
  text.map((subject) => [t.tool("TaskCreate", { subject }, "", { task: { id: "1" } }), t.ask(subject, "A")]),
  fc.record({
    type: fc.constantFrom("user", "assistant"),
    isMeta: fc.boolean(),
    isCompactSummary: fc.boolean(),
    message: fc.record({ content: text }),
  }),
  text.map((said) => ({ type: "progress", data: { message: t.prompt(said) } })),
  fc.constant([t.bash("gh pr create", "https://github.com/a/b/pull/1"), t.pullLink("https://github.com/a/b/pull/2")]),
);

/** What can become of an entry on its way to the disk. */
const mishap = fc.oneof(
  { weight: 6, arbitrary: fc.constant((entry) => `${JSON.stringify(entry)}\n`) },
  fc.constant((entry) => `${JSON.stringify(Object.fromEntries(Object.entries(entry).reverse()))}\r\n`),
  fc.constant((entry) => `${JSON.stringify(entry, null, 1).replaceAll("\n", "")}\n`),
  fc.constant((entry) => `${JSON.stringify(entry).replace('"type"', '"\\u0074ype"')}\n`),
  fc.constant((entry) => `\0\0${JSON.stringify(entry)}`),
  fc.tuple(fc.nat(600), fc.constantFrom("", "\n", "\0\0")).map(
    ([cut, end]) =>
      (entry) =>
        JSON.stringify(entry).slice(0, cut) + end,
  ),
  fc.tuple(fc.constantFrom("type", "message", "toolUseResult", "cwd", "attachment", "timestamp"), fc.jsonValue()).map(
    ([key, value]) =>
      (entry) =>
        `${JSON.stringify({ ...entry, [key]: value })}\n`,
  ),
);

const transcript = fc.array(exchange).map((exchanges) =>
  exchanges.flat(3).map((entry, index) => ({
    parentUuid: null,
    ...entry,
    uuid: `u${index}`,
    timestamp: new Date(index),
    cwd: "/é",
  })),
);

test("however a transcript is damaged, no entry is made up and the rest is read", () => {
  fc.assert(
    fc.property(transcript, fc.infiniteStream(mishap), (entries, mishaps) => {
      const damaged = entries.map((entry) => mishaps.next().value(entry)).join("");
      const last = JSON.stringify({ type: "custom-title", customTitle: "Last" });
      const { titles, lineCounts } = fold([...damaged.split("\n"), last]);
      expect(titles.user).toBe("Last");
      expect(lineCounts.entries).toBeLessThanOrEqual(entries.length + 1);
    }),
  );
});

test("entries that are run together, or padded with NULs, read as they do on lines of their own", () => {
  const withoutPlaces = (read) =>
    JSON.parse(JSON.stringify(read, (key, value) => (/^places?$/.test(key) ? undefined : value)));
  fc.assert(
    fc.property(transcript, fc.constantFrom("", "\0\0", " "), (entries, glue) => {
      const lines = entries.map((entry) => JSON.stringify(entry));
      expect(withoutPlaces(fold([lines.join(glue)]))).toEqual(withoutPlaces(fold(lines)));
    }),
  );
});

test("wherever a record is cut, the whole one after it is recovered, and nothing that it quotes", () => {
  const quoted = { parentUuid: null, sessionId: "s", ...t.prompt("Quoted") };
  const cut = JSON.stringify({ type: "progress", data: { message: t.prompt("Nested"), raw: JSON.stringify(quoted) } });
  const whole = JSON.stringify({ parentUuid: null, sessionId: "s", ...t.prompt("Whole") });
  for (let length = 1; length < cut.length; length++) {
    const { titles, lineCounts } = fold([cut.slice(0, length) + whole]);
    expect([titles.prompt, lineCounts.entries, lineCounts.damaged], cut.slice(0, length)).toEqual(["Whole", 1, 1]);
  }
});

test("blank lines and stray text are passed over without a failing parse", () => {
  const parse = vi.spyOn(JSON, "parse");
  const { lineCounts } = fold(["", " ", "$", "<<EOF"]);
  const { length } = parse.mock.calls;
  parse.mockRestore();
  expect([length, lineCounts.damaged]).toEqual([0, 2]);
});

test("a key that is repeated, as when two records are spliced, reads as JSON.parse has it", () => {
  const spliced = `{"type":"progress","version":"2.1.358",${JSON.stringify(t.prompt("Fix the upload")).slice(1)}`;
  expect(fold([spliced])).toMatchObject({ version: "2.1.358", titles: { prompt: "Fix the upload" } });
});
