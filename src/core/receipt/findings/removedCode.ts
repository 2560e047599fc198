// Whether the code that a test was about has been removed, judged by the names and messages that they share.

import { isCode, isProductCode, spelled, stemOf } from "../../base/fileKinds";
import { groupBy } from "../../base/groups";
import { memoizeByObject, memoizeRecent } from "../../base/memoize";
import { type DiffLine, hunksOf, isComment, memoizeByEdits, netLinesOf } from "./netLines";
import type { Removal } from "./testChanges";
import { testNameAt } from "./testIdioms";
import { PATHS_CACHED, type TouchedFile } from "./touchedFiles";

/** Beside its namesakes, a test is compared with so many files, the last edited first. */
const FILES_COMPARED = 100;

const DECLARATIONS = [
  /\b(?:func(?: \([^()]*\))?|function|def|fn|fun|class|struct|interface|type|enum|export (?:const|let))\s(?:self\.)?(\w{4,})/,
  // A method of Java, C# or TypeScript.
  /^(?:public|private|protected|internal|static|async) [^=(]*\b(\w{4,})\(/,
  // A field, key or constant, if its name has several words.
  /^(?:(?:pub|readonly|const|val|var) )?["']?([A-Za-z][a-z\d]*[A-Z_]\w*)["']?(?:\??:| +[\w*[=])/,
];
/** A flag or a message, which is not shared by chance. */
const LITERALS = /--[a-z][\w-]+|(?<=["'`])\w[^"'`\n]{5,80}(?=["'`])/g;
const IMPORT = /^(?:import|from|use|using|require)\b|^\} from /;

/** `parseHTTPDate` and `parse_http_date` give the same. */
export const wordsInName = (name: string): string[] =>
  (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [])
    .map((word) => word.toLowerCase().replace(/s$/, ""))
    .filter((word) => word.length > 3 && word !== "test");

const literalsIn = (text: string): string[] => (text.match(LITERALS) ?? []).filter((one) => /[ _-]/.test(one));

/** Rust's own tests, which end a file, are no part of the product. */
function withoutTests(hunk: DiffLine[]): DiffLine[] {
  const start = hunk.findIndex((_, index) => testNameAt(hunk, index) !== undefined);
  return start === -1 ? hunk : hunk.slice(0, start);
}

const termsIn = (lines: readonly string[]): Set<string> =>
  new Set(
    lines.flatMap((text) => [...DECLARATIONS.flatMap((pattern) => pattern.exec(text)?.[1] ?? []), ...literalsIn(text)]),
  );

/** The product's lines that went, and the others in sight. */
const linesOf = memoizeByEdits((file): { lost: string[]; kept: string[] } => {
  const { removed, counts } = netLinesOf(file);
  const hunks = file.sources.flatMap(hunksOf);
  const lines = (file.name.endsWith(".rs") ? hunks.map(withoutTests) : hunks).flat();
  const wasUndone = ({ sign, text }: DiffLine): boolean => sign !== " " && counts.get(text) === 0;
  const texts = [...new Set(lines.filter((line) => !wasUndone(line)).map(({ text }) => text))].filter(
    (text) => !isComment(text) && !IMPORT.test(text),
  );
  return { lost: texts.filter((text) => removed.has(text)), kept: texts.filter((text) => !removed.has(text)) };
});

const keptTextOf = memoizeByEdits((file): string => linesOf(file).kept.join("\n"));
const keptTermsOf = memoizeByEdits((file) => termsIn(linesOf(file).kept));

const lostTermsOf = memoizeByEdits(
  (file) => new Set([...termsIn(linesOf(file).lost)].filter((term) => !keptTermsOf(file).has(term))),
);

const lostWordsOf = memoizeByEdits((file) => {
  const kept = new Set(wordsInName(keptTextOf(file)));
  return new Set(wordsInName(linesOf(file).lost.join("\n")).filter((word) => !kept.has(word)));
});

const mentionsOf = memoizeByObject(({ name, text }: Removal) => {
  const literals = literalsIn(text);
  const terms = [...new Set([...(text.match(/\w{4,}/g) ?? []), ...literals])];
  return {
    words: wordsInName(name),
    literals,
    inLowerCase: new Set(terms.map((term) => term.toLowerCase())),
    among: memoizeByObject((all: ReadonlySet<string>) => terms.filter((term) => all.has(term))),
  };
});

export const folderOf = ({ name, base }: TouchedFile): string => name.slice(0, -base.length);

/** `upload` for `upload.ts`, `upload.e2e.test.ts` and `UploadTests.cs`. */
const subjectIn = memoizeRecent(
  (base) => stemOf(spelled(base.replace(/(?<=[a-z])Tests?(?=\.)/, ""))).replace(/\..*/, ""),
  PATHS_CACHED,
);

export const subjectOf = ({ base }: TouchedFile): string => subjectIn(base);

export interface RemovedCode {
  explains(removal: Removal, file: TouchedFile): boolean;
  /** For a file of tests whose text is not known. */
  explainsFile(file: TouchedFile): boolean;
}

export function removedCodeIn(files: readonly TouchedFile[]): RemovedCode {
  const edited = files.filter(({ name, isDeleted }) => !isDeleted && isProductCode(name));
  const isFolder = ({ name, base }: TouchedFile): boolean => !isCode(name) && !base.includes(".");
  const deleted = files.filter((file) => file.isDeleted && !file.isNew && (isProductCode(file.name) || isFolder(file)));
  const deletedSubjects = new Set(deleted.map(subjectOf));
  const bySubject = groupBy(edited, subjectOf);
  const testedBy = (file: TouchedFile): TouchedFile[] => bySubject.get(subjectOf(file)) ?? [];
  const lately = edited.toSorted((a, b) => b.lastEdit - a.lastEdit).slice(0, FILES_COMPARED);
  const lostTerms = lately.map(lostTermsOf).filter(({ size }) => size > 0);
  const keptTerms = lostTerms.length === 0 ? [] : lately.map(keptTermsOf);
  return {
    explains(removal, file) {
      const [{ words, literals, inLowerCase, among }, tested] = [mentionsOf(removal), testedBy(file)];
      const lost = [...tested.map(lostTermsOf), ...lostTerms];
      const isGone = (term: string): boolean => !keptTerms.some((all) => all.has(term));
      // A test often quotes only a part of a message.
      const isGoneMessage = (text: string): boolean =>
        tested.some((one) => linesOf(one).lost.some((line) => line.includes(text))) &&
        ![...tested, ...lately].some((one) => keptTextOf(one).includes(text));
      return (
        [subjectOf(file), ...words].some((word) => deletedSubjects.has(word)) ||
        words.some((word) => tested.some((one) => lostWordsOf(one).has(word))) ||
        [...deletedSubjects].some((subject) => inLowerCase.has(subject)) ||
        lost.some((all) => among(all).some(isGone)) ||
        literals.some(isGoneMessage)
      );
    },
    explainsFile(file) {
      const words = wordsInName(subjectOf(file));
      const isRelated = (one: TouchedFile): boolean =>
        folderOf(one) === folderOf(file) || wordsInName(one.name).some((word) => words.includes(word));
      return (
        deletedSubjects.has(subjectOf(file)) ||
        deleted.some(isRelated) ||
        testedBy(file).some((one) => lostTermsOf(one).size > 0) ||
        (words.length > 0 && lately.some((one) => words.every((word) => lostWordsOf(one).has(word))))
      );
    },
  };
}
