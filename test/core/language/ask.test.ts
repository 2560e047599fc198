import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { askIn as ask } from "../../../src/core/language/ask";

/** Each is what comes before the ask, and the ask. */
const ASKS = [
  ["Both stores would do.", "Which one fits your hosting?"],
  ["The cache key omits the locale.", "Want me to fix it?"],
  ["Phase one is done.", "Shall I continue with phase two?"],
  ["Tests pass.", "Want me to squash these, or rebase them one by one?"],
  ["Tests pass.", "Should I drop the old table?"],
  ["The cause is unclear.", "Could you send a trace, e.g. from staging?"],
  ["The token has expired.", "Please sign in again."],
  ["There are two layouts.", "Let me know which you prefer."],
  ["The script is ready.", "Run it on staging and tell me what it prints."],
  ["The draft is above.", 'Reply "go" to publish it.'],
  ["The vault is locked.", "Once you've unlocked it, I'll rerun the job."],
  ["The bucket is private.", "I can't continue without a key."],
  ["Two files need it.", "Want me to draft both and put them in the same PR, or open another?"],
  ["Both would work.", "Your call."],
  ["The migration is written.", "Waiting for your approval."],
];

const NO_ASKS = [
  "",
  "Renamed the flag. Tests pass.",
  "Fixed the typo. Want me to add a changelog line?",
  "The header is right now. Should I go ahead and commit?",
  "Done. Want me to apply the same change to the admin page?",
  "Done. Please let me know if anything looks off.",
  "Done. Anything else?",
  "Tests pass. Want me to open a PR, or tune the query?",
  "Branch created: `retry`. Want me to tidy the imports?",
  "The branch is ready to merge. Want me to reword the comment?",
  "The job is flaky. Want me to also look at the nightly one, or file an issue?",
  "I can read the tracker. Would you like me to look up anything?",
  "Pushed. Want PR opened?",
  "Stopped. Let me know what you'd like to do next.",
  "Should I use Redis or Postgres?\n\nRedis is quick.\n\nPostgres is there already.\n\nI went with Postgres.",
  "Is it the cache or the index?\n\nThe cache is cold.\n\nThe index is unused.",
  "If you want, tell me which other pages need it.",
  "Nothing needed from you.",
  "Action required: none.",
  "I skipped the docs, as was your decision.",
  "Why did it hang? Because the lock was never released.",
  "The loader is elsewhere. (I did not read it. Want me to look?) The parser is sound.",
  "The parser is sound. (Want me to read the loader?)",
  "It prints:\n\n```\nOverwrite the file?\n```",
  "It prints:\n\n````md\n```\nOverwrite?\n```\nSure?\n````",
  "It prints:\n\n~~~\nPlease confirm. Overwrite?",
  "The pattern is `colou?r?`",
  'The dialog reads "Are you sure? Please confirm."',
  "The dialog reads “Are you sure?”",
  "The reviewer wrote:\n\n> Is this safe?",
  "## What changed?\n\nThe timeout.",
  "| Cached? |\n|---|\n| Is it? |",
  "See https://example.com/search?q=which",
  "Is the index used?\n\nI ran the planner.\n\nIt uses the index.",
];

describe.each([
  ["as written", (text) => text],
  ["with CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}\r\n\r\n`],
  ["in capitals", (text) => text.toUpperCase()],
])("%s", (_, saved) => {
  test.each(ASKS)("asks: %s %s", (before, sentence) => {
    expect(ask(saved(`${before}\n\n${sentence}`))).toBe(saved(sentence).trim());
  });

  test.each(NO_ASKS)("does not ask: %j", (message) => expect(ask(saved(message))).toBeNull());
});

test("a question is found above its options", () => {
  expect(ask("Where should it live?\n\n1. In core\n\n2. In the CLI\n\nI lean to core.")).toBe("Where should it live?");
});

test.each([
  "Redis is quick, but one more service to run.\n\nPostgres is there already, but slower.",
  "## Redis\n\nIt is quick.\n\nIt forgets.\n\n## Postgres\n\nIt is there already.\n\nI lean to Postgres.",
])("a choice is found above a paragraph on each alternative (%#)", (alternatives) => {
  const question = "Should I use Redis or Postgres?";
  expect(ask(`I added the limiter. ${question}\n\n${alternatives}`)).toBe(question);
});

test.each(["Should the limit be per user or per IP?", "Redis or Postgres?", "How should I handle expired tokens?"])(
  "so is %j",
  (question) => expect(ask(`${question}\n\nThe first is quick.\n\nThe second is there already.`)).toBe(question),
);

test("a question may lead into a list", () => {
  expect(ask("Want me to write a design with:\n1. The model\n2. The views")).toBe(
    "Want me to write a design with: The model",
  );
});

test("a stated block counts anywhere, and a lead-in is quoted with what follows", () => {
  expect(ask("## Action needed\n\n- Rotate the key.\n\nOne.\n\nTwo.\n\nThree.")).toBe("Action needed: Rotate the key.");
});

test("the quote is plain text, and clipped", () => {
  expect(ask("- **Is `max_age * 2` _right_ for [the API](https://example.com)?**")).toBe(
    "Is max_age * 2 right for the API?",
  );
  expect(ask(`Is it ${"very ".repeat(100)}slow?`)).toHaveLength(300);
});

test("an offer of something to do while its own work runs is no ask, but a question is", () => {
  expect(ask("Waiting for the two reviewers. I'll report back when they finish.")).toBeNull();
  expect(ask("The build is running. Want me to tidy the imports in the meantime?")).toBeNull();
  expect(ask("The build is running. Should I drop Node 18?")).toBe("Should I drop Node 18?");
});

test.each(["``a", "[", "*", " ", "\n", "'a ", "“", "once you ", "? ", "-", "http://"])(
  "an ask is found after a megabyte of %j",
  (piece) => expect(ask(`a${piece.repeat(1e6 / piece.length)}a\n\nWhich port?`)).toBe("Which port?"),
);

describe("for any message", () => {
  const piece = fc.constantFrom(...ASKS.flat(), ...NO_ASKS, "\n", "\n\n", " ", "**", "`", '"', "- ", "# ", "\x1b[1m");
  const message = fc.array(fc.oneof(piece, fc.string({ unit: "binary" }))).map((pieces) => pieces.join(""));

  test("the result is null or one short line", () => {
    fc.assert(fc.property(message, (text) => /^\P{Cc}{1,300}$/u.test(ask(text) ?? "null")));
  });

  test("line endings make no difference", () => {
    const unix = message.map((text) => text.replaceAll("\r", ""));
    fc.assert(fc.property(unix, (text) => ask(text) === ask(text.replaceAll("\n", "\r\n"))));
  });

  test("nothing in a code block or a block quote asks", () => {
    const fence = "~".repeat(20);
    fc.assert(fc.property(message, (text) => ask(`${fence}\n${text}\n${fence}`) === null));
    fc.assert(fc.property(message, (text) => ask(text.replace(/^/gm, "> ")) === null));
  });
});
