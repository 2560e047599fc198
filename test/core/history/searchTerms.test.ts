import fc from "fast-check";
import { expect, test } from "vitest";
import { queryTermsOf, termsOf } from "../../../src/core/history/searchTerms";

const SEEDED = { seed: 1, numRuns: 200 };
const textOf = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 30 });
const anyText = fc.oneof(fc.string({ unit: "binary" }), textOf("abÉßøΣж12 ./\\#!-_日本がｶー한ไ่\n"));

test("any text has the terms that it would be searched by", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const terms = termsOf(text);
      expect(terms).not.toContain("");
      for (const term of queryTermsOf(text, true)) expect(terms.some((one) => one.startsWith(term))).toBe(true);
    }),
    SEEDED,
  );
});

test("case, accents and the form of Unicode make no difference", () => {
  fc.assert(
    fc.property(textOf("aeznßéñøłσςжйが한 ./"), (text) => {
      const accented = text.replace(/[ae]/g, "$&\u0301");
      for (const other of [text.toUpperCase(), text.normalize("NFD"), accented])
        expect(queryTermsOf(other, true)).toEqual(queryTermsOf(text, true));
    }),
    SEEDED,
  );
});

test("any part of a text without spaces is found", () => {
  fc.assert(
    fc.property(textOf("認証のバグを直してサーバー𠮷ไทย"), fc.nat(), fc.nat(), (text, from, length) => {
      const letters = [...text];
      const start = from % letters.length;
      const terms = queryTermsOf(letters.slice(start, start + 1 + (length % 8)).join(""), true);
      expect(terms).not.toEqual([]);
      expect(termsOf(`api${text}v2`)).toEqual(expect.arrayContaining(terms));
    }),
    SEEDED,
  );
});
