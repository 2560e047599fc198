import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { DAY } from "../../../src/core/base/time";
import { originMarkdown } from "../../../src/core/view/why";

const MARKUP = "[run](command:evil) ![](https://example.com/a.png) <b> $(alert)";
const ORIGIN = {
  ...{ session: "s", title: MARKUP, turn: 2, at: 0, prompt: MARKUP, step: MARKUP, commit: null, checks: null },
  pulls: ["command:evil", "https://github.com/acme/shop/pull/40"],
  transcript: { name: "a (1.ts", cwd: "/shop", configDir: "/config" },
};

const targetsIn = (origin) =>
  fromMarkdown(originMarkdown(origin, 0, new Map()))
    .children.flatMap(({ children }) => children.flatMap((node) => node.children?.concat(node) ?? node))
    .filter(({ type }) => type !== "text" && type !== "strong")
    .map(({ url }) => url?.split("?")[0]);

test("foreign text makes no link, image or icon in the hover", () => {
  expect(originMarkdown(ORIGIN, 0, new Map())).not.toContain("$(alert)");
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

test("the hover names the step, the kinds of check, and a pull request's state where that is known", () => {
  const facts = { title: "Rate limiter", step: "WP2 Config", commit: "a41c9e2f00", checks: "passed" };
  const origin = { ...ORIGIN, ...facts, checkKinds: ["lint", "test"] };
  const known = new Map([["github.com/acme/shop/40", { seen: { need: { name: "merged" } } }]]);
  const [heading, , outcome] = originMarkdown(origin, 6 * DAY, known).split("\n\n");
  expect(heading).toBe("**Rate limiter** · WP2 Config · 6 days ago");
  expect(outcome).toMatch(/^\$\(pass\) Tests and lint passed after it · a41c9e2 · \[\\?#40\]\(\S+\) merged$/);
  expect(originMarkdown(origin, 0, new Map())).not.toContain("merged");
});
