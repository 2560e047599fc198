import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { TwoLines } from "../../webview/list/cells";

vi.mock("../../webview/host", () => ({ savedDrafts: () => ({}) }));

test("a row's bar counts a skipped step as the panel does", () => {
  const segments = ["done", "skipped", "active"].map((status) => ({ status, guessed: false }));
  const row = { icon: {}, state: { lead: "Working" }, context: "", pulls: [], segments };
  expect(renderToStaticMarkup(createElement(TwoLines, { row, showsPlan: true }))).toContain('"2 of 3 done"');
});
