import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { originMarkdown } from "../../../src/core/view/why";

const MARKUP = "[run](command:evil) ![](https://example.com/a.png) <b> $(alert)";
const ORIGIN = {
  ...{ session: "s", title: MARKUP, turn: 2, at: 0, prompt: MARKUP, step: MARKUP, commit: null, checks: null },
  pulls: ["command:evil", "https://github.com/acme/shop/pull/40"],
  transcript: { path: "/shop/a (1.ts", cwd: "/shop", configDir: "/config" },
};

const targetsIn = (origin) =>
  fromMarkdown(originMarkdown(origin, 0))
    .children.flatMap(({ children }) => children.flatMap((node) => node.children?.concat(node) ?? node))
    .filter(({ type }) => type !== "text" && type !== "strong")
    .map(({ url }) => url?.split("?")[0]);

test("foreign text makes no link, image or icon in the hover", () => {
  expect(originMarkdown(ORIGIN, 0)).not.toContain("$(alert)");
  expect(targetsIn(ORIGIN)).toEqual([
    "https://github.com/acme/shop/pull/40",
    "command:waypoint.openSessionPage",
    "command:waypoint.why.openDiff",
    "command:waypoint.why.resume",
  ]);
});

test("a session whose transcript is gone offers only its turn", () => {
  expect(targetsIn({ ...ORIGIN, pulls: [], transcript: null })).toEqual(["command:waypoint.openSessionPage"]);
});
