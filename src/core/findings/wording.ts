import { maskSecrets } from "../secrets";
import { clip, oneLine } from "../text";

const QUOTE_LENGTH = 120;
export const NAMES_SHOWN = 3;

/** Masked before it is cut, since half a secret is not recognised. */
export const quote = (text: string): string => clip(oneLine(maskSecrets(text)), QUOTE_LENGTH);

export const listed = (names: readonly string[]): string =>
  names.slice(0, NAMES_SHOWN).join(", ") +
  (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "");
