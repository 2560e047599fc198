import fc from "fast-check";
import { expect, test } from "vitest";
import { promptTitle, TITLE_LIMIT } from "../../../src/core/language/promptTitle";

test.each([
  "commit this",
  "git status",
  "Continue from where you left off.",
  "Done, continue.",
  "OK",
  "2",
  "can you fix the failing tests?",
  "/review",
  "",
  "<a>b c</a>",
])("%j says nothing", (prompt) => expect(promptTitle(prompt)).toBe(""));

test.each([
  ["Fix the login\r\nredirect", "Fix the login redirect"],
  ["/review 167", "/review 167"],
  ["修复登录", "修复登录"],
  ["OK, can you please rename the limiter", "rename the limiter"],
  ["Take a look at this. Uploads time out", "Uploads time out"],
  ["<app_rules>\nBe brief\n</app_rules>\n<files>a</files> Add a cache", "Add a cache"],
  ["<div> is not centred", "<div> is not centred"],
  ["/tools:carry-out docs/team/plans/2026-rate-limits.md", "/carry-out 2026-rate-limits.md"],
  ["Split @C:\\Users\\dev\\shop\\source\\limiter.ts", "Split limiter.ts"],
  ["Add GET /api/v1/users", "Add GET /api/v1/users"],
  ["See https://example.com/acme/shop/pull/41", "See https://example.com/acme/shop/pull/41"],
])("%j gives %j", (prompt, title) => expect(promptTitle(prompt)).toBe(title));

test("a title is one short line", () => {
  const isShortLine = (title) => title.length <= TITLE_LIMIT && !/\p{Cc}/u.test(title);
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 600, size: "max" }), (text) => isShortLine(promptTitle(text))),
  );
});
