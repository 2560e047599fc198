import type { OtherTexts } from "../changes/changedFiles";
import type { CheckRun } from "../checks/runs";
import type { Finding } from "../progress/tracked";
import type { SessionWork } from "../session/work";
import type { Subject } from "../subject";
import type { TouchedFile } from "./touchedFiles";
import { listed, NAMES_SHOWN, quote } from "./wording";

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
