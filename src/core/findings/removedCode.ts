// Whether the code that a test was about has been removed, judged by the names and messages that they share.
import { spelled, stemOf } from "../progress/evidence/files";
import { type DiffLine, hunksOf, isComment, memoizeByEdits, netLinesOf } from "./netLines";
import type { Removal } from "./testChanges";
import { isCode, isProductCode, testNameAt } from "./testIdioms";
import type { TouchedFile } from "./touchedFiles";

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

const declaredIn = (lines: readonly string[]): Set<string> =>
  new Set(lines.flatMap((text) => DECLARATIONS.flatMap((pattern) => pattern.exec(text)?.[1] ?? [])));

/** Rust's own tests, which end a file, are no part of the product. */
function withoutTests(hunk: DiffLine[]): DiffLine[] {
  const start = hunk.findIndex((_, index) => testNameAt(hunk, index) !== undefined);
  return start === -1 ? hunk : hunk.slice(0, start);
}

interface Vocabulary {
  lost: string;
  kept: string;
  lostNames: Set<string>;
  keptNames: Set<string>;
  /** Those that no other line in sight has. */
  lostWords: Set<string>;
}

const vocabularyOf = memoizeByEdits((file): Vocabulary => {
  const { removed } = netLinesOf(file);
  const hunks = file.sources.flatMap(hunksOf);
  const lines = (file.name.endsWith(".rs") ? hunks.map(withoutTests) : hunks)
    .flat()
    .filter(({ text }) => !isComment(text) && !IMPORT.test(text));
  const { counts } = netLinesOf(file);
  const wasUndone = ({ sign, text }: DiffLine): boolean => sign !== " " && counts.get(text) === 0;
  const texts = [...new Set(lines.filter((line) => !wasUndone(line)).map(({ text }) => text))];
  const [lost, kept] = [texts.filter((text) => removed.has(text)), texts.filter((text) => !removed.has(text))];
  const keptWords = new Set(lost.length === 0 ? [] : wordsInName(kept.join("\n")));
  return {
    lost: lost.join("\n"),
    kept: kept.join("\n"),
    lostNames: declaredIn(lost),
    keptNames: declaredIn(kept),
    lostWords: new Set(wordsInName(lost.join("\n")).filter((word) => !keptWords.has(word))),
  };
});

const folderOf = ({ name, base }: TouchedFile): string => name.slice(0, -base.length);

/** `upload` for `upload.ts`, `upload.e2e.test.ts` and `UploadTests.cs`. */
const subjectOf = ({ base }: TouchedFile): string =>
  stemOf(spelled(base.replace(/(?<=[a-z])Tests?(?=\.)/, ""))).replace(/\..*/, "");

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
  const testedBy = (file: TouchedFile): Vocabulary[] =>
    edited.filter((one) => subjectOf(one) === subjectOf(file)).map(vocabularyOf);
  return {
    explains({ name, text }, file) {
      const [all, tested, words] = [edited.map(vocabularyOf), testedBy(file), wordsInName(name)];
      const shrunk = all.filter(({ lost }) => lost !== "");
      const isGoneName = (one: string): boolean =>
        deletedSubjects.has(one.toLowerCase()) ||
        (shrunk.some(({ lostNames }) => lostNames.has(one)) && !all.some(({ keptNames }) => keptNames.has(one)));
      const isGoneLiteral = (one: string): boolean =>
        /[ _-]/.test(one) && shrunk.some(({ lost }) => lost.includes(one)) && !all.some(({ kept }) => kept.includes(one));
      return (
        [subjectOf(file), ...words].some((word) => deletedSubjects.has(word)) ||
        words.some((word) => tested.some(({ lostWords }) => lostWords.has(word))) ||
        [...new Set(text.match(/\w{4,}/g))].some(isGoneName) ||
        [...new Set(text.match(LITERALS))].some(isGoneLiteral)
      );
    },
    explainsFile(file) {
      const words = wordsInName(subjectOf(file));
      const isRelated = (one: TouchedFile): boolean =>
        folderOf(one) === folderOf(file) || wordsInName(one.name).some((word) => words.includes(word));
      const losesAllWords = (one: TouchedFile): boolean => words.every((word) => vocabularyOf(one).lostWords.has(word));
      return (
        deletedSubjects.has(subjectOf(file)) ||
        deleted.some(isRelated) ||
        testedBy(file).some(({ lostNames, keptNames }) => [...lostNames].some((name) => !keptNames.has(name))) ||
        (words.length > 0 && edited.some(losesAllWords))
      );
    },
  };
}
