import { readFileSync } from "node:fs";
import { signal } from "@preact/signals-core";
import { expect, test, vi } from "vitest";
import { anchorAt, linesOf } from "../../src/core/receipt/review/comment";
import { focusOf } from "../../src/core/view/focus";
import { panelView } from "../../src/core/view/panel/panelView";
import { Forms } from "../../src/extension/model/forms";
import { Reviews } from "../../src/extension/model/reviews";
import { PlanDocuments, registerRequestChanges } from "../../src/extension/review/planReview";
import { planText, scratchHome, windowOn } from "../support/scan";
import * as t from "../support/transcript";

const editor = vi.hoisted(() => ({ commands: {}, copied: "", messages: [] }));
vi.mock("vscode", () => ({
  window: {
    setStatusBarMessage() {},
    showTextDocument() {},
    showInformationMessage: async (message) => void editor.messages.push(message),
    showErrorMessage: (message) => expect.fail(message),
  },
  commands: {
    registerCommand: (name, handler) => Object.assign(editor.commands, { [name]: handler }),
    executeCommand() {},
  },
  env: { clipboard: { writeText: (copied) => Object.assign(editor, { copied }) } },
  workspace: { openTextDocument: ({ fsPath }) => ({ getText: () => readFileSync(fsPath, "utf8") }) },
  Uri: { file: (path) => ({ scheme: "file", path, fsPath: path }) },
  Disposable: { from() {} },
}));

const PLAN = planText("Limiter", "  Bucket", "  Rollout");
const FEEDBACK = "Please revise the plan:\n\nWP2: Rollout (line 5)\n> ### [ ] WP2: Rollout\nSlowly";

/** A window on a plan that waits for approval, with one comment. */
function commented() {
  Object.assign(editor, { copied: "", messages: [] });
  const home = scratchHome();
  const uri = { scheme: "file", fsPath: home.plan(PLAN) };
  const call = t.present(PLAN, uri.fsPath);
  const session = home.session().add(t.prompt("Plan"), call).waiting();
  const window = windowOn(home);
  const [scanned, comments] = [signal(window.snapshot()), signal([])];
  const scan = () => Object.assign(scanned, { value: window.snapshot() });
  const model = {
    get snapshot() {
      return { ...scanned.value, comments: comments.value };
    },
    get focus() {
      return focusOf(scanned.value, { pinned: null, inTerminal: null });
    },
  };
  const setComments = (value) => Object.assign(comments, { value });
  const reviews = Object.assign(new Reviews(model), {
    remove: (gone) => setComments(comments.value.filter((one) => !gone.includes(one))),
  });
  const planDocuments = new PlanDocuments(model);
  setComments([{ ...planDocuments.targetOf(uri), text: "Slowly", anchor: anchorAt(linesOf(PLAN), 4, 1) }]);
  const dialog = { id: "dialog", session: session.id, request: { kind: "approval", plan: PLAN, path: uri.fsPath } };
  const answers = { state: { held: [dialog] }, answer: vi.fn(async () => ({ arrived: true })) };
  const navigator = { goTo: vi.fn() };
  const forms = new Forms(model, null);
  registerRequestChanges(Object.assign(model, { reviews, answers, forms, navigator }), planDocuments);
  const request = editor.commands["waypoint.requestChanges"];
  return {
    uri,
    call,
    session,
    model,
    scan,
    setComments,
    planDocuments,
    dialog,
    answers,
    forms,
    navigator,
    request,
  };
}

test("the comments answer the held dialog, once for a double click", async () => {
  const { request, answers, model, uri } = commented();
  await Promise.all([request(uri), request(uri)]);
  expect(answers.answer.mock.calls).toEqual([["dialog", { kind: "feedback", text: FEEDBACK }]]);
  expect([model.snapshot.comments, editor.messages, editor.copied]).toEqual([[], [], ""]);
});

const TYPED = { attempt: "click", dialog: "dialog", text: "Add tests" };

test.each([
  ["the card", ({ forms }) => forms.answer({ ...TYPED, answer: { kind: "feedback", text: TYPED.text } })],
  ["the command", ({ request }) => request()],
])("%s sends both what was typed and the comments", async (_, act) => {
  const window = commented();
  window.forms.draftFeedback(TYPED);
  await act(window);
  expect(window.answers.answer.mock.calls).toEqual([
    ["dialog", { kind: "feedback", text: `Add tests\n\n${FEEDBACK}` }],
  ]);
  expect([window.model.snapshot.comments, window.forms.outcomes.value]).toEqual([
    [],
    [{ attempt: "click", problem: null }],
  ]);
});

test("the command sends what was typed where there are no comments", async () => {
  const { request, answers, forms, setComments } = commented();
  setComments([]);
  forms.draftFeedback(TYPED);
  await request();
  expect(answers.answer.mock.calls).toEqual([["dialog", { kind: "feedback", text: "Add tests" }]]);
});

test("they are kept if the answer does not arrive", async () => {
  const { request, answers, model } = commented();
  answers.answer.mockResolvedValue({ arrived: false, reason: "The dialog has gone." });
  await request();
  expect(model.snapshot.comments).toHaveLength(1);
  expect(editor.messages).toEqual(["The dialog has gone. Your comments are kept."]);
});

test.each([
  ["lacks their lines", ({ dialog }) => Object.assign(dialog.request, { plan: planText("Limiter", "  Bucket") })],
  ["was presented since", ({ session, call, uri }) => session.add(t.rejection(call), t.present(PLAN, uri.fsPath))],
])("nothing is sent if the held plan %s", async (_, change) => {
  const window = commented();
  change(window);
  window.scan();
  await window.request();
  expect(window.answers.answer).not.toHaveBeenCalled();
  expect(window.model.snapshot.comments).toHaveLength(1);
  expect(editor.messages).toEqual([expect.stringContaining("Nothing was sent")]);
});

test.each([
  ["no dialog", () => []],
  ["only another session's", (dialog) => [{ ...dialog, session: "other" }]],
  ["a permission", (dialog) => [{ ...dialog, request: { kind: "permission" } }]],
])("with %s held they are copied, and kept until the transcript has them", async (_, held) => {
  const { request, answers, dialog, navigator, session, model, call, scan } = commented();
  answers.state.held = held(dialog);
  await request();
  expect(answers.answer).not.toHaveBeenCalled();
  expect([editor.copied, navigator.goTo.mock.calls]).toEqual([FEEDBACK, [[session.id]]]);
  scan();
  expect(model.snapshot.comments).toHaveLength(1);
  session.add(t.rejection(call, FEEDBACK)).live("busy");
  scan();
  expect(model.snapshot.comments).toEqual([]);
});

test("with no comments, nothing is sent or copied", async () => {
  const { request, answers, setComments } = commented();
  setComments([]);
  await request();
  expect([answers.answer.mock.calls, editor.copied]).toEqual([[], ""]);
  expect(editor.messages).toEqual([expect.stringContaining("no comments")]);
});

test("only the plan's own document takes comments, and only while it waits or has some", () => {
  const { planDocuments, uri, session, call, setComments, scan } = commented();
  expect(planDocuments.targetOf({ ...uri, scheme: "git" })).toBeNull();
  session.add(t.rejection(call, "No")).live("busy");
  scan();
  expect(planDocuments.targetOf(uri)).not.toBeNull();
  setComments([]);
  scan();
  expect(planDocuments.targetOf(uri)).toBeNull();
});

test("the card offers them while the plan waits, and the review section after that", () => {
  const { model, session, call, scan } = commented();
  const view = () => panelView(model.snapshot, model.focus, { layout: "auto", home: "", review: model.snapshot });
  expect(view().review).toBeNull();
  expect(view().waits[0].actions[0]).toMatchObject({
    label: "Request changes (1 comment)",
    intent: { name: "requestChanges", plan: model.focus.plan.id },
  });
  session.add(t.result(call, "Approved")).live("busy");
  scan();
  expect(view().review.comments.label).toBe("1 comment");
});
