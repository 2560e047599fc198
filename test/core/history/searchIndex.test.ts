import { expect, test } from "vitest";
import { SearchIndex } from "../../../src/core/history/searchIndex";

const TURN = { endedAt: 0, prompt: "", request: null, lastWords: "", step: null, checks: null };
const TRAIL = { title: "Untitled", cwd: "/shop", repository: null, branches: [], from: 0, to: 9, plans: [] };
const file = (path) => ({ path, added: 1, removed: 0, lines: [] });

const trails = new Map();
function trail(session, given, more = {}) {
  const turns = given.map((turn, at) => ({ ...TURN, number: at + 1, at, files: [], commits: [], pulls: [], ...turn }));
  trails.set(session, { ...TRAIL, session, turns, ...more });
  return trails.get(session);
}

function filled() {
  const index = new SearchIndex((session) => trails.get(session));
  const work = {
    files: [file("src/api/user.ts")],
    commits: [{ sha: "9fceb02", subject: "Limit requests" }],
    pulls: ["https://github.com/acme/shop/pull/12"],
  };
  const turns = [{ prompt: "Open the Café" }, { lastWords: "I added a tokenBucket.", ...work }];
  index.put(trail("a", turns, { title: "Throttle", branches: ["fix/login"], planTexts: ["# Plan\n\nUse Redis."] }));
  index.put(trail("b", [{ prompt: "認証のバグを直して" }, { prompt: "The api has 12 user ts in src, see #123" }]));
  return index;
}
const found = (index, query) => index.search(query, () => true, 10).map(({ session, turn }) => `${session} ${turn}`);

test.each([
  ["CAFE", ["a 1"]],
  ["thrott", ["a null"]],
  ["bucket", ["a 2"]],
  ["redis", ["a null"]],
  ["cafe throttle", ["a 1"]],
  ["cafe zebra", []],
  ["api/user.ts", ["a 2"]],
  [".\\src\\api\\user.ts", ["a 2"]],
  ["/home/dev/shop/src/api/user.ts", ["a 2"]],
  ["C:\\code\\shop\\src\\api\\user.ts bucket", ["a 2"]],
  ["user/api", ["a 2", "b 2"]],
  ["fix/login", ["a null"]],
  ["9fceb02d0ae598e95dc970b74767f19372d61af8", ["a 2"]],
  ["#12", ["a 2"]],
  ["!12", ["a 2"]],
  ["12", ["a 2", "b 2"]],
  ["バグ", ["b 1"]],
  ["ハク", []],
  ["???", []],
])("%s finds %j", (query, expected) => expect(found(filled(), query)).toEqual(expected));

test("a session that changed or was removed is no longer found by what it had", () => {
  const index = filled();
  index.put(trail("a", [{ prompt: "Close the bar" }]));
  index.remove("b");
  expect(["cafe", "バグ", "bar"].map((query) => found(index, query))).toEqual([[], [], ["a 1"]]);
});

test("an excerpt starts shortly before the match", () => {
  const index = new SearchIndex((session) => trails.get(session));
  index.put(trail("a", [{ prompt: `${"word\n".repeat(100)}Zèbre ${"more ".repeat(100)}` }]));
  expect(index.search("zebre", () => true, 1)[0]?.excerpt).toMatch(/^…(word ){5}Zèbre more.*…$/);
});
