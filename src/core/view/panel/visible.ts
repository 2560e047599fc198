/** What draws nothing, passes for a space or reorders its neighbours. A line feed, a tab and a plain space are honest. */
const HIDDEN = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const nameOf = (character: string): string =>
  `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;

/** The whole text, for a user who is to consent to it. Nothing is taken out. */
export const visible = (text: string): string => text.replace(HIDDEN, nameOf);

/** The marks that make up an emoji, and the spaces of typography. */
const HARMLESS_IN_PROSE =
  /(?<=\p{Emoji})\ufe0f|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d|\p{Zs}/uy;

/** For a question or a plan, which no shell reads. */
export const visibleProse = (text: string): string =>
  text.replace(HIDDEN, (character, offset: number) => {
    HARMLESS_IN_PROSE.lastIndex = offset;
    return HARMLESS_IN_PROSE.test(text) ? character : nameOf(character);
  });
