import { lineExcerpt } from "../secrets";

const QUOTE_LENGTH = 120;
export const NAMES_SHOWN = 3;

export const quote = (text: string): string => lineExcerpt(text, QUOTE_LENGTH);

export const listed = (names: readonly string[]): string =>
  names.slice(0, NAMES_SHOWN).join(", ") +
  (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "");
