// Whether the code that a test was about has been removed, judged by the names and messages that they share.
import { spelled, stemOf } from "../progress/evidence/files";
import { hunksOf, isComment, memoizeByEdits, netLinesOf } from "./netLines";
import type { Removal } from "./testChanges";
import { isCode, isProductCode, testNameAt } from "./testIdioms";
import type { TouchedFile } from "./touchedFiles";

const DECLARED =
  /\b(?:func(?: \([^()]*\))?|function|def|fn|fun|class|struct|interface|type|enum|export (?:const|let))\s(\w{4,})/g;
/** A name of several words, a flag, or a quoted text: none is shared by chance. */
const DISTINCTIVE = /\b[A-Za-z][a-z\d]*(?:[A-Z_][a-z\d]*)+\b|--[a-z][\w-]+|(?<=["'`])[\w][^"'`\n]{5,80}(?=["'`])/g;

/** `parseHTTPDate` and `parse_http_date` give the same. */
export const wordsInName = (name: string): string[] =>
  (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [])
    .map((word) => word.toLowerCase())
    .filter((word) => word.length > 3 && word !== "test");

const namesIn = (text: string): string[] => [
  ...(text.match(DISTINCTIVE) ?? []),
  ...[...text.matchAll(DECLARED)].flatMap(([, name]) => name ?? []),
];

const vocabularyOf = memoizeByEdits((file) => {
  const { removed, added } = netLinesOf(file);
  const lines = file.sources.flatMap(hunksOf).flat();
  // Rust's own tests are no part of the product.
  const inTests = new Set<string>();
  for (const hunk of file.name.endsWith(".rs") ? file.sources.flatMap(hunksOf) : []) {
    const start = hunk.findIndex((_, index) => testNameAt(hunk, index) !== undefined);
    for (const { text } of start === -1 ? [] : hunk.slice(start)) inTests.add(text);
  }
  const code = (texts: Iterable<string>): string =>
    [...texts].filter((text) => !isComment(text) && !inTests.has(text)).join("\n");
  const [lost, gained] = [code(removed), code(added)];
  const kept = `${gained}\n${code(lines.flatMap(({ sign, text }) => (sign === " " && !removed.has(text) ? text : [])))}`;
  const gainedWords = new Set(wordsInName(gained));
  return {
    lost,
    gained,
    lostNames: new Set(namesIn(lost)),
    keptNames: new Set(namesIn(kept)),
    lostWords: new Set(wordsInName(lost).filter((word) => !gainedWords.has(word))),
  };
});

const folderOf = ({ name, base }: TouchedFile): string => name.slice(0, -base.length);
const subjectOf = ({ base }: TouchedFile): string =>
  stemOf(spelled(base.replace(/(?<=[a-z])Tests?(?=\.)/, ""))).replace(/\..*/, "");

export interface RemovedCode {
  explains(removal: Removal, file: TouchedFile): boolean;
  /** For a file of tests whose text is not known. */
  explainsFile(file: TouchedFile): boolean;
}

export function removedCodeIn(files: readonly TouchedFile[]): RemovedCode {
  const edited = files.filter(({ name, isDeleted }) => isProductCode(name) && !isDeleted);
  const deleted = files.filter(
    ({ name, base, isDeleted, isNew }) =>
      isDeleted && !isNew && (isProductCode(name) || (!isCode(name) && !base.includes("."))),
  );
  const deletedSubjects = new Set(deleted.map(subjectOf));
  const all = (): ReturnType<typeof vocabularyOf>[] => edited.map(vocabularyOf);
  const isGone = (name: string): boolean => {
    const vocabularies = all();
    if (vocabularies.some(({ keptNames }) => keptNames.has(name))) return false;
    if (vocabularies.some(({ lostNames }) => lostNames.has(name))) return true;
    return name.includes(" ") && vocabularies.some(({ lost, gained }) => lost.includes(name) && !gained.includes(name));
  };
  const tested = (file: TouchedFile): TouchedFile[] => edited.filter((one) => subjectOf(one) === subjectOf(file));
  return {
    explains({ name, text }, file) {
      const words = wordsInName(name);
      const called = text.match(/\b\w{4,}(?=\()/g) ?? [];
      const isLostWord = (word: string): boolean => tested(file).some((one) => vocabularyOf(one).lostWords.has(word));
      return (
        deletedSubjects.has(subjectOf(file)) ||
        words.some((word) => deletedSubjects.has(word)) ||
        [...new Set([...namesIn(text), ...called])].some(
          (one) => isGone(one) || deletedSubjects.has(one.toLowerCase()),
        ) ||
        2 * words.filter(isLostWord).length >= Math.max(words.length, 1)
      );
    },
    explainsFile(file) {
      const words = wordsInName(subjectOf(file));
      return (
        deleted.some(
          (one) => folderOf(one) === folderOf(file) || wordsInName(one.name).some((word) => words.includes(word)),
        ) ||
        deletedSubjects.has(subjectOf(file)) ||
        tested(file).some((one) => vocabularyOf(one).lostNames.size > 0) ||
        all().some(({ lostWords }) => words.length > 0 && words.every((word) => lostWords.has(word)))
      );
    },
  };
}
