import { groupsOf } from "../base/groups";
import { memoizeByObject } from "../base/memoize";
import { enclosing, type Heading } from "./outline";
import { readName } from "./statusSigns";

/**
 * `work` lists what to do and `approach` describes it. `files` lists what it touches, and `progress` how far it is.
 * `background` and `checks` are prose: what surrounds the work, and how to tell that it worked.
 */
export type SectionKind = "background" | "checks" | "progress" | "files" | "approach" | "work";

/**
 * A heading is named by a noun when it ends in it, or goes on only with an aside: `Risks and mitigations`. It is given
 * in lower case, since `\p{L}` takes milliseconds to compile when case is ignored.
 */
const named = (nouns: string): RegExp =>
  new RegExp(String.raw`^(?:[\p{L}-]+ ){0,2}(?:${nouns})s?(?:$| ?[:(/&,–—]| (?:-|and|to|for|of|from) )`, "u");

/** The first that matches wins, so that `Verification steps` is no work section. Other languages go by stems. */
const KINDS: [SectionKind, RegExp][] = [
  [
    "progress",
    /^(?:(?:implementation |current )?(?:progress(?: track\w+)?|status)|task track\w+|進捗|进度)(?:$| ?\()/i,
  ],
  ["checks", named("verification|verify|validation|testing|test plan|test case|criteria|definition of done|gate")],
  ["checks", /^(?:manual )?(?:verification|validation|testing|tests?$|test strategy|how to (?:test|verify))/i],
  ["checks", /検証|確認(?:方法|事項|手順)|验证|驗證|验收|검증|^(?:проверка|верификация|verifica|vérifica|verifi[kz])/i],
  ["work", /^(?:summary|overview) of changes|^plan of work|^what (?:this plan does|to do|(?:needs )?to change)/i],
  [
    "background",
    named(
      "context|background|overview|summary|goal|objective|purpose|problem|motivation|decision|risk|question|note|" +
        "assumption|constraint|requirement|prerequisite|alternative|considered|option|finding|cause|analysis|scope|" +
        "current (?:state|flow|behaviou?r|implementation|architecture)|reference|consideration|edge case|follow-up|" +
        "future \\w+|rollback|rollback plan|non-goal|mitigation|benefit|trade-?off|principle|breaking change|example",
    ),
  ],
  ["background", /^(?:why\b|out of scope|what (?:\S+ ){0,2}(?:not|won't|doesn't|stays)\b|(?:no|not) chang)/i],
  ["background", /背景|概要|概述|目的|目标|現状|现状|原因|リスク|风险|判断|対象外|スコープ|不要|参考|배경|개요/],
  ["background", /^(?:контекст|проблем|цел[ьи]|риск|contexto|contexte|kontext|riesgo|risco|risque|risik)|вопрос/i],
  [
    "files",
    /^(?:\S+ ){0,2}files(?! changes)\b|^file (?:structure|list)|ファイル|文件|파일|файл|archivos|arquivos|fichiers|dateien/i,
  ],
  [
    "work",
    named("step|task|todo|phase|milestone|plan|implementation|change|edit|modification|work|order|sequence|fixe"),
  ],
  [
    "work",
    /実装|手順|ステップ|タスク|作業|変更(?:内容|点|箇所)|修正内容|实施|实现|實作|步骤|步驟|任务|改动|修改|구현|단계|작업|변경/,
  ],
  ["work", /реализаци|изменени|шаги|этапы|задачи|^план|implementa[cçz]|implémentation|umsetzung/i],
  ["work", /^(?:pasos|passos|étapes|schritte|tareas|tarefas|tâches|aufgaben|cambios|mudanças|alterações|änderungen)/i],
  ["approach", named("approach|solution|fix|design|strategy|architecture|proposal|migration path")],
  [
    "approach",
    /方針|設計|方案|设计|설계|^решение|^подход|soluci[oó]n|solução|enfoque|abordagem|approche|lösung|ansatz/i,
  ],
];

/** `Add request context` and `Update release notes` describe work, whatever noun they end in. */
const IMPERATIVE =
  /^(?:add|create|update|remove|delete|fix|implement|write|move|rename|replace|extract|refactor|build|wire|pass|use) (?!(?:plan|steps)$)/i;

function classify({ text }: Heading): SectionKind | null {
  const words = readName(text)
    .title.replace(/^[^\p{L}]+/u, "")
    .toLowerCase();
  if (IMPERATIVE.test(words)) return "approach";
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}

/** Every entry under a heading asks for its kind. */
export const kindOf = memoizeByObject(classify);

export const isProse = (kind: SectionKind | null): boolean => kind === "background" || kind === "checks";

/** A top heading is a title, which may well be `Add request context`, unless it is one word such as `Steps`. */
export const isTitle = (heading: Heading): boolean =>
  heading.depth === 1 && (!/^[a-z]+$/i.test(heading.text) || [null, "approach"].includes(kindOf(heading)));

/** The kind of the nearest heading that has one, from `section` outwards. */
export const kindWithin = (section: Heading | null): SectionKind | null =>
  enclosing(section)
    .filter((heading) => !isTitle(heading))
    .map(kindOf)
    .find((kind) => kind !== null) ?? null;

/** A Delegation section says who does the steps, and so repeats them. */
export const inDelegation = (section: Heading | null): boolean =>
  enclosing(section).some(
    (heading) => !isTitle(heading) && /^[^\p{L}]*delegation(?: plan)?(?:$| ?[:(])/u.test(heading.text.toLowerCase()),
  );

const PART_OF_WORK = /^(?!detailed|high-level|summary|overview|proposed|key).+ (?:changes|tasks)(?:$| \()/i;
const ALTERNATIVE = /^(?:option|alternative)\b/i;

const areSiblings = (one: Heading | null, other: Heading | null, holds: (heading: Heading) => boolean): boolean =>
  one !== null && other !== null && one !== other && one.parent === other.parent && holds(one) && holds(other);

/** `Backend changes` and `Frontend changes` divide the work. `Changes` and `Detailed changes` tell it twice. */
export const areParts = (one: Heading | null, other: Heading | null): boolean =>
  areSiblings(one, other, (part) => kindOf(part) === "work" && PART_OF_WORK.test(part.text));

/** `Server` and `Browser` may each count from `Step 1`. Under numbered sections, such steps are only details. */
export const areTopics = (one: Heading | null, other: Heading | null): boolean =>
  areParts(one, other) ||
  areSiblings(
    one,
    other,
    (topic) => kindOf(topic) === null && readName(topic.text).label === "" && !ALTERNATIVE.test(topic.text),
  );

/** What is in the first section that holds several, and in the other parts of that section's work. */
export function firstWithParts<T>(all: readonly T[], sectionOf: (one: T) => Heading | null): T[] {
  const [first] = groupsOf(all, sectionOf).find((group) => group.length > 1) ?? [];
  if (first === undefined) return [];
  return all.filter((one) => sectionOf(one) === sectionOf(first) || areParts(sectionOf(first), sectionOf(one)));
}

const REPORT =
  /\b(?:research|analysis|review|report|survey|comparison|(?:implementation|session|meeting) (?:summary|notes)|audit|findings|investigation|retrospective|post-?mortem)(?: results)?(?:$| ?[:–—(]| - | of )|(?:总结|總結|报告|報告書?|调研|調査|分析|まとめ|보고서|분석)(?:$| ?[:：（(])/i;
const PLAN = /\b(?:plan|tasks|roadmap|fix(?:es)?\b.)|计划|計画|方案|계획/i;

/** Whether the document's title calls it a report. What such a one numbers is what it found. */
export function isReport(headings: readonly Heading[]): boolean {
  const title = headings.find(({ depth }) => depth === 1)?.text ?? "";
  const [name = ""] = /^[^:–—]*.?/.exec(title) ?? [];
  return REPORT.test(name) && !PLAN.test(title) && !IMPERATIVE.test(title);
}
