import { expect, test } from "vitest";
import { abbreviateHome, isWithin, pathKey, relativeTo } from "../../../src/core/base/paths";
import { trackKey } from "../../../src/core/progress/choice";

const [COMPOSED, DECOMPOSED] = ["/Users/zo\u00eb/caf\u00e9", "/Users/zoe\u0308/cafe\u0301"];

test("an accented path is the same in either Unicode form, and not the same without its accents", () => {
  expect(pathKey(DECOMPOSED)).toBe(pathKey(COMPOSED));
  expect(isWithin("/Users/zoe/cafe/a.ts", DECOMPOSED)).toBe(false);
});

test.each([
  [COMPOSED, `${DECOMPOSED}/src/a.ts`, "src/a.ts"],
  [DECOMPOSED, `${COMPOSED}/src/a.ts`, "src/a.ts"],
  [`${DECOMPOSED}/`, `${DECOMPOSED}/e\u0301.ts`, "e\u0301.ts"],
  [COMPOSED, DECOMPOSED, ""],
  [COMPOSED, `${DECOMPOSED}s/a.ts`, `${DECOMPOSED}s/a.ts`],
  ["/", "/src/a.ts", "src/a.ts"],
  ["/a\\b", "/a\\b/c.ts", "c.ts"],
  ["c:\\", "C:\\Src\\a.ts", "Src\\a.ts"],
  ["c:/İş", "C:\\İş\\src\\a.ts", "src\\a.ts"],
  ["\\\\server\\share", "\\\\Server\\Share\\a.ts", "a.ts"],
])("from %s, %s is %s", (folder, path, expected) => expect(relativeTo(folder, path)).toBe(expected));

test("the home folder is abbreviated in either form", () => {
  expect(abbreviateHome(`${DECOMPOSED}/a.md`, COMPOSED)).toBe("~/a.md");
  expect(abbreviateHome(`${COMPOSED}/a.md`, DECOMPOSED)).toBe("~/a.md");
});

test("a plan that was tracked by a decomposed path keeps its stored key", () => {
  expect(trackKey(`${DECOMPOSED}/plan.md`)).toBe(`track ${DECOMPOSED}/plan.md`);
});
