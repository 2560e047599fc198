import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { ReceiptReader } from "../../src/extension/panel/receiptReader";

function queriesOf(id, kind = "all") {
  const subject = { kind: "session", id };
  return { whole: { subject, span: { kind: "all" } }, inSpan: { subject, span: { kind } } };
}
const [A, B] = [queriesOf("a"), queriesOf("b")];

function setUp() {
  const reads = [];
  const onChange = vi.fn();
  const read = (query) => new Promise((resolve, reject) => reads.push({ query, resolve, reject }));
  const answer = (title) => {
    reads.at(-1).resolve({ title });
    return setImmediate();
  };
  return { reader: new ReceiptReader(read, onChange), reads, onChange, answer };
}

test("reads once for a revision, and shows the last receipt while it reads the next", async () => {
  const { reader, reads, onChange, answer } = setUp();
  expect(reader.receiptsFor(A, "1").whole).toBeNull();
  await answer("first");
  expect(reader.receiptsFor(A, "1").inSpan.title).toBe("first");
  expect(reads).toHaveLength(1);
  expect(reader.receiptsFor(A, "2").whole.title).toBe("first");
  await answer("first");
  expect([reads.length, onChange.mock.calls.length]).toEqual([2, 1]);
});

test("a burst of appends costs one more read, and both queries get their turn", async () => {
  const { reader, reads, answer } = setUp();
  for (const revision of ["1", "2", "3", "4"]) reader.receiptsFor(queriesOf("a", "turn"), revision);
  for (const title of ["old", "turn", "new"]) await answer(title);
  expect(reads.map(({ query }) => query.span.kind)).toEqual(["all", "turn", "all"]);
});

test("never gives one subject's receipt for another", async () => {
  const { reader, answer } = setUp();
  reader.receiptsFor(A, "1");
  await answer("of a");
  reader.receiptsFor(A, "2");
  expect(reader.receiptsFor(B, "2").whole).toBeNull();
  await answer("of a, late");
  expect(reader.receiptsFor(B, "2").whole).toBeNull();
  await answer("of b");
  expect(reader.receiptsFor(B, "2").whole.title).toBe("of b");
});

test("reads nothing while paused, and anew afterwards", async () => {
  const { reader, reads, answer } = setUp();
  reader.receiptsFor(A, "1");
  await answer("first");
  reader.receiptsFor(queriesOf("a", "turn"), "2");
  reader.pause();
  await answer("second");
  expect(reads).toHaveLength(2);
  reader.receiptsFor(A, "1");
  expect(reads).toHaveLength(3);
});

test("a failure is a problem until the next revision is read", async () => {
  const { reader, reads, answer } = setUp();
  reader.receiptsFor(A, "1");
  reads[0].reject(new Error("It is gone."));
  await setImmediate();
  expect(reader.receiptsFor(A, "1").problem).toBe("The receipt could not be read: It is gone.");
  expect(reads).toHaveLength(1);
  reader.receiptsFor(A, "2");
  await answer("back");
  expect(reader.receiptsFor(A, "2").problem).toBeNull();
});
