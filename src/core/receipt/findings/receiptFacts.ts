import type { Finding } from "../../base/finding";
import { listed, NAMES_SHOWN, quote } from "../../base/finding";
import type { Subject } from "../../base/subject";
import type { OtherTexts } from "../../changes/changedFiles";
import type { SessionWork } from "../../session/work";
import type { CheckRun } from "../runs";
import type { TouchedFile } from "./touchedFiles";

export interface ReceiptFacts {
  subject: Subject;
  root: string;
  work: readonly SessionWork[];
  others: OtherTexts;
  files: readonly TouchedFile[];
  runs: readonly CheckRun[];
}

/** `how` tells apart the findings of one code about one file. */
export const fileFinding = (
  code: string,
  { subject }: ReceiptFacts,
  { path, name }: TouchedFile,
  { how, message, quotes }: { how: string; message: string; quotes: readonly string[] },
): Finding => ({
  code,
  key: `${code} ${subject.id} ${how} ${name}`,
  message,
  proof: listed(quotes.map((text, index) => (index < NAMES_SHOWN ? quote(text) : text))),
  show: { kind: "change", subject, path },
});
