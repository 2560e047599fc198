import type { SessionWork } from "../../session/work";
import { simpleCommandsIn } from "../../shell";
import type { TouchedFile } from "./touchedFiles";

const withoutEndSlash = (word: string): string => word.replace(/\/$/, "");

/** Whether git put the file back after its last change. After a commit, only an older revision does that. */
export function isRestored({ name, lastEdit, deletedAt }: TouchedFile, work: readonly SessionWork[]): boolean {
  const isNamed = (word: string): boolean =>
    word === "." || `/${name}`.endsWith(`/${word}`) || word.endsWith(`/${name}`);
  let isCommitted = false;
  for (const one of work.slice(Math.max(lastEdit, deletedAt) + 1)) {
    isCommitted ||= one.kind === "commit";
    if (one.kind !== "command" || one.failed || !/\bgit (?:checkout|restore|reset)\b/.test(one.text)) continue;
    const restores = simpleCommandsIn(one.text, one.shell).some(({ words: [program, verb, ...rest] }) => {
      if (program !== "git" || (isCommitted && !rest.some((word) => /[~^]|^--source|^origin\//.test(word))))
        return false;
      if (verb === "reset") return rest.includes("--hard");
      return (
        (verb === "checkout" || (verb === "restore" && !rest.includes("--staged"))) &&
        rest.map(withoutEndSlash).some(isNamed)
      );
    });
    if (restores) return true;
  }
  return false;
}
