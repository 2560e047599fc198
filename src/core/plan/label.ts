const STEP_WORD = "step|phase|stage|task|part|milestone|wp|work package|pr|mr|commit";
const NUMBER = String.raw`\d{1,3}[a-z]?(?:\.\d{1,3}[a-z]?)*`;
/** A period or hyphen needs a space after it, or `v2.x` and `2-factor login` would be split. */
const SEPARATOR = "(?: ?[:：–—] ?| ?(?:--?|[.)])(?: |$))";

/** The first that matches wins. Only what can be nothing but a label may go without a separator. */
const LABELS = [
  `((?:${STEP_WORD})[ -]?#?${NUMBER}|(?:${STEP_WORD}) (?:[a-z]|[ivx]{2,4}))(?:${SEPARATOR}|$)`,
  String.raw`((?:\p{L}+[ -]?)?${NUMBER}|[a-z])${SEPARATOR}`,
  String.raw`((?:${STEP_WORD})[ -]?${NUMBER}|\d{1,2}(?:\.\d{1,2})+) `,
].map((pattern) => new RegExp(`^${pattern}`, "iu"));

/** `WP2: Remove the old field` is label `WP2` and title `Remove the old field`. */
export function splitLabel(text: string): { label: string; title: string } {
  for (const pattern of LABELS) {
    const [lead, label] = pattern.exec(text) ?? [];
    if (lead && label) return { label, title: text.slice(lead.length) };
  }
  return { label: "", title: text };
}

/** What the labels of one series share: `step` for `Step 2` and `Step B`, and nothing for `2` or `2.1`. */
export const seriesWord = (label: string): string =>
  label.toLowerCase().replace(/[ -]?#?\d.*|(?:^| )(?:[a-z]|[ivx]+)$/, "");

export const isStepWord = (word: string): boolean => new RegExp(`^(?:${STEP_WORD})$`).test(word);
