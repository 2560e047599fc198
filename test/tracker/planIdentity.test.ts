import path from "node:path";
import { describe, expect, test } from "vitest";
import { put } from "../support/configDir";
import { editFile } from "../support/files";
import { scratchHome, statuses, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const PARTS = ["model", "service", "route"];
const planOf = (title, folder) =>
  `# ${title}\n\n${PARTS.map((part, index) => `## Step ${index + 1}: Add the ${part}\n\nCreate \`src/${folder}/${part}.ts\`.\n`).join("\n")}`;
const BERTHS = planOf("Berths", "berths");
const DONE = "Done. All three steps are implemented.";

function repository() {
  const home = scratchHome();
  const window = windowOn(home);
  return {
    home,
    save: (text) => put(path.join(home.workspace, "docs/plan.md"), text),
    given(file, content, totalLines = content.split("\n").length) {
      const shown = { content, startLine: 1, numLines: content.split("\n").length, totalLines };
      return [t.prompt(`Implement ${file}`), t.tool("Read", { file_path: file }, "", { type: "text", file: shown })];
    },
    create: (folder, parts = PARTS) =>
      parts.flatMap((part) => {
        const file_path = path.join(home.workspace, `src/${folder}/${part}.ts`);
        return t.tool("Write", { file_path, content: "" }, "", { type: "create" });
      }),
    plans: () =>
      window
        .snapshot()
        .plans.map((plan) => `${plan.title}${plan.stage === "draft" ? " (draft)" : ""}: ${statuses(plan)}`)
        .sort(),
  };
}

function finished() {
  const repo = repository();
  const file = repo.save(BERTHS);
  const session = repo.home.session().add(repo.given(file, BERTHS), repo.create("berths"), t.reply(DONE));
  expect(repo.plans()).toEqual(["Berths: done done done"]);
  return { ...repo, file, session };
}

describe("a file that held a finished plan", () => {
  test("holds a new plan once it has another title and other files", () => {
    const { home, save, given, create, plans } = finished();
    const cards = planOf("Gift cards", "cards");
    home.session().add(given(save(cards), cards), create("cards", ["model"]));
    expect(plans()).toEqual(["Berths: done done done", "Gift cards: active pending pending"]);
  });

  test("holds the same plan under another title with the same files", () => {
    const { save, plans } = finished();
    save(planOf("Moorings", "berths"));
    expect(plans()).toEqual(["Moorings: done done done"]);
  });
});

describe("a finished plan", () => {
  test("starts again when another session carries it out from scratch", () => {
    const { home, file, given, create, plans } = finished();
    const session = home.session().add(given(file, BERTHS), create("berths", ["model"]));
    expect(plans()).toEqual(["Berths: active pending pending"]);
    session.add(create("berths", ["service", "route"]), t.reply(DONE));
    expect(plans()).toEqual(["Berths: done done done"]);
  });

  test("starts again when its own session does", () => {
    const { session, create, plans } = finished();
    session.add(t.prompt("I threw that away. Once more"), create("berths", ["model"]));
    expect(plans()).toEqual(["Berths: active pending pending"]);
  });

  test("stays finished through a fix, and when a later file is written anew", () => {
    const { home, session, create, plans } = finished();
    session.add(t.prompt("Fix it"), t.edit(path.join(home.workspace, "src/berths/model.ts")), t.reply("Fixed."));
    session.add(t.prompt("I lost the route"), create("berths", ["route"]), t.reply("Restored."));
    expect(plans()).toEqual(["Berths: done done done"]);
  });
});

describe.each([
  ["with each file's earlier text", (entries) => entries],
  [
    "with only the hunks, as for large files",
    ([call, result]) => [call, { ...result, toolUseResult: { ...result.toolUseResult, originalFile: null } }],
  ],
])("a finished plan that creates no file, %s", (_how, recorded) => {
  const text = BERTHS.replaceAll("Create", "Change");

  function edited() {
    const repo = repository();
    const pathOf = (part) => path.join(repo.home.workspace, `src/berths/${part}.ts`);
    const reset = (parts = PARTS) => {
      for (const part of parts) put(pathOf(part), `export const ${part} = 1;\n`);
    };
    const change = (parts, from, to) => parts.flatMap((part) => recorded(editFile(pathOf(part), from, to)));
    const carryOut = (...work) => repo.home.session().add(repo.given(repo.save(text), text), ...work);
    reset();
    const session = carryOut(change(PARTS, "1", "2"), t.reply(DONE));
    expect(repo.plans()).toEqual(["Berths: done done done"]);
    return { ...repo, session, reset, change, carryOut };
  }

  test("starts again when a later session finds its first file as it was", () => {
    const { reset, change, carryOut, plans } = edited();
    reset();
    const session = carryOut(change(["model"], "1", "3"));
    expect(plans()).toEqual(["Berths: active pending pending"]);
    session.add(change(["service", "route"], "1", "3"), t.reply(DONE));
    expect(plans()).toEqual(["Berths: done done done"]);
  });

  test("stays finished when a later session builds on the work", () => {
    const { change, carryOut, plans } = edited();
    carryOut(change(["model", "service"], "2", "3"));
    expect(plans()).toEqual(["Berths: done done done"]);
  });

  test("stays finished when one file is put back and changed anew", () => {
    const { session, reset, change, carryOut, plans } = edited();
    reset(["model", "route"]);
    session.add(t.prompt("Do the model another way"), change(["model"], "1", "3"), t.reply("Changed."));
    carryOut(change(["route"], "1", "3"));
    expect(plans()).toEqual(["Berths: done done done"]);
  });
});

describe("a draft is one no longer when another session carries it out", () => {
  test.each([
    ["from its file", ({ given }, file) => given(file, BERTHS)],
    ["from the start of its file", ({ given }, file) => given(file, BERTHS.split("## Step 3")[0], 13)],
    ["from a copy in the repository", ({ given, save }) => given(save(BERTHS), BERTHS)],
  ])("%s", (_how, start) => {
    const repo = repository();
    const file = repo.home.plan(BERTHS);
    const presented = t.present(BERTHS, file);
    repo.home.session().add(t.prompt("Plan it"), t.planMode(file), presented, t.rejection(presented));
    expect(repo.plans()).toEqual(["Berths (draft): pending pending pending"]);
    repo.home.session().add(start(repo, file), repo.create("berths", ["model", "service"]));
    expect(repo.plans()).toEqual(["Berths: done active pending"]);
  });
});
