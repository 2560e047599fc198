import type { OtherTexts } from "../changes/changedFiles";
import type { CheckRun } from "../checks/runs";
import type { PlanWork } from "../progress/record";
import type { Finding } from "../progress/tracked";
import { maskSecrets } from "../secrets";
import type { Subject } from "../subject";
import { clip, oneLine } from "../text";
import type { TouchedFile } from "./touchedFiles";

const QUOTE_LENGTH = 120;
const NAMES_SHOWN = 3;

export interface ReceiptFacts {
  subject: Subject;
  root: string;
  work: readonly PlanWork[];
  others: OtherTexts;
  files: readonly TouchedFile[];
  runs: readonly CheckRun[];
}

/** Masked before it is cut, since half a secret is not recognised. */
export const quote = (text: string): string => clip(oneLine(maskSecrets(text)), QUOTE_LENGTH);

export const listed = (names: readonly string[]): string =>
  names.slice(0, NAMES_SHOWN).join(", ") +
  (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "");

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
