// Edits of real files, with the results that Claude Code gives for them.
import { readFileSync } from "node:fs";
import { structuredPatch } from "diff";
import { put } from "./configDir";
import { tool } from "./transcript";

export function createFile(filePath, content) {
  put(filePath, content);
  const details = { type: "create", filePath, content, structuredPatch: [], originalFile: null };
  return tool("Write", { file_path: filePath, content }, "", details);
}

export function editFile(filePath, oldString, newString) {
  const originalFile = readFileSync(filePath, "utf8");
  const after = originalFile.replace(oldString, () => newString);
  put(filePath, after);
  const { hunks } = structuredPatch("", "", originalFile, after, "", "", { context: 3 });
  const details = { filePath, oldString, newString, originalFile, structuredPatch: hunks, replaceAll: false };
  return tool("Edit", { file_path: filePath, old_string: oldString, new_string: newString }, "", details);
}
