import { type Fields, fields } from "../../../core/base/fields";
import type { FileText } from "../../../core/session/events";

/** From the structured part of a Read's result, or of an attached file. The plain part has line numbers, and may be cut. */
export function readFileText(details: Fields): FileText | undefined {
  const { content, startLine, numLines, totalLines } = fields(details.file);
  // A file that has not changed since its last Read is not shown again.
  if (typeof content !== "string") return "file" in details ? { text: "", line: 1, isWhole: false } : undefined;
  const line = typeof startLine === "number" && startLine > 1 ? startLine : 1;
  return { text: content, line, isWhole: line === 1 && numLines === totalLines };
}
