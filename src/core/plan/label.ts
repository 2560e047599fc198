const STEP_WORD =
  "step|phase|stage|task|part|milestone|wp|work package|work item|pr|mr|commit|" +
  "ステップ|フェーズ|タスク|手順|步骤|步驟|步|阶段|階段|任务|단계|шаг|этап|фаза|задача|paso|passo|fase|etapa|étape|schritt";
const NUMBER = String.raw`[\d０-９]{1,3}[a-z]?(?:\.\d{1,3}[a-z]?)*(?:\.[a-z](?=[.:] ))?`;
const HAN_DIGITS = "一二三四五六七八九十";
const HAN_NUMBER = `[${HAN_DIGITS}]{1,3}`;
/** A period or hyphen needs a space after it, or `v2.x` and `2-factor login` would be split. */
const SEPARATOR = "(?: ?[:：–—、．）·] ?| ?(?:--?|[.)])(?: |$))";

/** The first that matches wins. Only what can be nothing but a label may go without a separator. */
const LABELS = [
  `((?:${STEP_WORD})[ -]?#?${NUMBER}(?:-\\d{1,2})?|(?:${STEP_WORD}) [ivx]{2,4}|final (?:${STEP_WORD}))(?:${SEPARATOR}|$)`,
  String.raw`((?:(?:user |bug )?\p{L}+[ -]?#?)?${NUMBER}|(?:(?:${STEP_WORD}) |\p{L}+ (?=. ?[:：–—]))?[a-z]|\p{Script=Han}{0,4}${HAN_NUMBER})${SEPARATOR}`,
  `((?:第 ?)?(?:\\d{1,2}|${HAN_NUMBER}) ?(?:步骤|步|阶段|階段|段階|部分|단계))(?:${SEPARATOR}| |$)`,
  String.raw`((?:${STEP_WORD})[ -]?${NUMBER}|(?:${STEP_WORD}) [a-z](?=$| \()|\d{1,2}(?:(?:\.\d{1,2})+|\.[a-z](?= \())|t\d{3}[a-z]?)(?: |$|(?=（))`,
].map((pattern) => new RegExp(`^${pattern}`, "iu"));
const ONLY_STEP_WORD = new RegExp(`^(?:${STEP_WORD})$`);
const COUNTER = new RegExp(`[\\d０-９]+|${HAN_NUMBER}|(?<=^| )(?:[a-z]|[ivx]+)$`);

/** `WP2: Remove the old field` is label `WP2` and title `Remove the old field`. `Auth: drop it` is all title. */
export function splitLabel(text: string): { label: string; title: string } {
  for (const pattern of LABELS) {
    const [lead, label] = pattern.exec(text) ?? [];
    if (lead && label) return { label, title: text.slice(lead.length) };
  }
  return { label: "", title: text };
}

/** What the labels of one series share: `step` for `Step 2` and `Step B`, and nothing for `2` or `2.1`. */
export function seriesWord(label: string): string {
  const [before = "", after = ""] = label
    .toLowerCase()
    .replace(/^(?:第|final) ?/, "")
    .split(COUNTER);
  return (before || after.replace(/^[a-z.]+/, "")).replace(/^ |(?<![ #-])[ #-]+$/g, "");
}

/** A label's place in its series: 2 for `Step 2`, `2.1`, `Phase B` and `第二步`. Null for `Final phase` or `IV`. */
export function ordinalOf(label: string): number | null {
  const counter = COUNTER.exec(label.toLowerCase())?.[0].normalize("NFKC") ?? "";
  if (/^\d/.test(counter)) return Number(counter);
  if (counter === "i") return 1;
  if (counter.length !== 1) return null;
  return HAN_DIGITS.indexOf(counter) + 1 || Number.parseInt(counter, 36) - 9;
}

export const isStepWord = (word: string): boolean => ONLY_STEP_WORD.test(word);
