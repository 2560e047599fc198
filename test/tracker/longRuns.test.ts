import { expect, test } from "vitest";
import { carrying, UNMARKED } from "../support/carrying";
import * as t from "../support/transcript";

// Each run is near the limit of its input, where a quadratic pattern would hold a scan up for many seconds.

test.each([".", "/", "-", "1", " #"])("a file is found beside a long run of %j in its step", (piece) => {
  const run = `The log shows loading${piece.repeat(200_000 / piece.length)}done`;
  const { session, edit, statuses } = carrying(UNMARKED.replace("Update `docs/limits.md`.", `$&\n${run}`));
  session.add(edit("docs/limits.md"));
  expect(statuses()).toBe("pending pending pending active");
});

test("a commit's subject is found after thousands of commits that have none", () => {
  const { session, plan } = carrying();
  session.add(t.bash(`${"git commit --amend --no-edit; ".repeat(3000)}git commit -m "Document the limits"`));
  expect(plan().steps[3].evidence).toMatchObject([{ kind: "commit", text: "Document the limits" }]);
});
