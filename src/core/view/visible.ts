/** What draws nothing, passes for a space or reorders its neighbours. A line feed, a tab and a plain space are honest. */
const HIDDEN = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const nameOf = (character: string): string =>
  `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;

/** The whole text, for a user who is to consent to it. Nothing is taken out. */
export const visible = (text: string): string => text.replace(HIDDEN, nameOf);
