// A session is one document, so that the words of a query may come from different turns.

import MiniSearch from "minisearch";
import { baseName } from "../base/paths";
import { clip, oneLine, shortSha } from "../base/text";
import { folded, isPrefix, readingsOf, termsOf } from "./searchTerms";
import type { Trail, TrailTurn } from "./trail";

export interface SearchResult {
  session: string;
  title: string;
  project: string;
  /** Null if it was found by its title, branch or plan. */
  turn: number | null;
  at: number;
  excerpt: string;
}

export interface SearchQuery {
  text: string;
  /** Whether the sessions of other repositories count too. */
  everywhere: boolean;
  limit: number;
}

export interface SearchAnswer {
  results: SearchResult[];
  /** The percentage of sessions that the results come from. Null once that is all of them. */
  indexing: number | null;
}

/** In the order in which they make the better excerpt. */
const FIELDS = ["prompt", "work", "title", "reply", "plan"] as const;
type Field = (typeof FIELDS)[number];
const BOOST: Record<Field, number> = { prompt: 2, work: 3, title: 4, reply: 1, plan: 1 };

const EXCERPT_LENGTH = 160;
/** How much of an excerpt comes before the match. A picker cuts a line's end. */
const LEAD_LENGTH = 30;

interface Passage {
  field: Field;
  turn: number | null;
  at: number;
  text: string;
}

interface Hit {
  id: string;
  score: number;
}

const workOf = ({ files, commits, pulls }: TrailTurn): string[] => [
  ...files.map(({ path }) => path),
  ...commits.map(({ sha, subject }) => `${shortSha(sha)} ${subject}`),
  ...pulls.map((url) => `#${baseName(url)} ${url}`),
];

function passagesOf(trail: Trail): Passage[] {
  const passages = (field: Field, texts: readonly string[], turn?: TrailTurn): Passage[] =>
    texts.filter(Boolean).map((text) => ({ field, turn: turn?.number ?? null, at: turn?.at ?? trail.to, text }));
  return [
    ...trail.turns.flatMap((turn) => passages("prompt", [turn.prompt], turn)),
    ...trail.turns.flatMap((turn) => passages("work", workOf(turn), turn)),
    ...passages("title", [trail.title, ...trail.branches, ...trail.plans]),
    ...trail.turns.flatMap((turn) => passages("reply", [turn.lastWords], turn)),
    ...passages("plan", trail.planTexts ?? []),
  ];
}

/** Where a term starts a word, or -1. Only Latin words are told apart, which serves to choose an excerpt. */
function positionOf(term: string, text: string): number {
  const isLetter = (letter = ""): boolean => /[a-z\d]/.test(letter);
  for (let at = text.indexOf(term); at !== -1; at = text.indexOf(term, at + 1)) {
    const startsInside = isLetter(term[0]) && isLetter(text[at - 1]);
    const endsInside = !isPrefix(term) && isLetter(term.at(-1)) && isLetter(text[at + term.length]);
    if (!startsInside && !endsInside) return at;
  }
  return -1;
}

/** The first passage with the most of the terms. A term inside a word, as in camel case, counts for less. */
function bestOf(passages: readonly Passage[], terms: readonly string[]): Passage | undefined {
  let best = { passage: passages[0], score: 0 };
  for (const passage of passages) {
    const text = folded(passage.text);
    const scoreOf = (term: string): number => (text.includes(term) ? (positionOf(term, text) === -1 ? 0.1 : 1) : 0);
    const score = terms.reduce((sum, term) => sum + scoreOf(term), 0);
    if (score > best.score) best = { passage, score };
    if (score === terms.length) break;
  }
  return best.passage;
}

function excerptOf(text: string, terms: readonly string[]): string {
  const line = oneLine(text);
  const plain = folded(line);
  const positions = [...terms.map((term) => positionOf(term, plain)), ...terms.map((term) => plain.indexOf(term))];
  const found = positions.find((at) => at !== -1) ?? 0;
  // Folding changes a text's length, so the position is corrected by what the text before it gained.
  const match = found - (folded(line.slice(0, found)).length - found);
  if (match <= 2 * LEAD_LENGTH) return clip(line, EXCERPT_LENGTH);
  const lead = line.slice(match - LEAD_LENGTH, match).replace(/^\S* |^[\udc00-\udfff]/, "");
  return clip(`…${lead}${line.slice(match)}`, EXCERPT_LENGTH);
}

function resultOf(trail: Trail, terms: readonly string[]): SearchResult {
  const { session, title, repository, cwd, to } = trail;
  const passage = bestOf(passagesOf(trail), terms);
  const { turn, at } = terms.length > 0 && passage ? passage : { turn: null, at: to };
  const excerpt = excerptOf(passage?.text ?? "", terms);
  return { session, title, project: baseName(repository ?? cwd), turn, at, excerpt };
}

/** Holds the terms alone. The texts would be as large again, so a result's trail is read when it is shown. */
export class SearchIndex {
  /** When each session was last active. */
  private readonly times = new Map<string, number>();
  private readonly index = new MiniSearch<{ id: string; passages: Passage[] }>({
    fields: [...FIELDS],
    extractField: ({ id, passages }, name) =>
      name === "id" ? id : passages.flatMap(({ field, text }) => (field === name ? text : [])).join("\n"),
    tokenize: termsOf,
    processTerm: (term) => term,
    searchOptions: { boost: BOOST, combineWith: "AND", prefix: isPrefix, tokenize: (term) => [term] },
  });

  constructor(private readonly trailOf: (session: string) => Trail | null) {}

  put(trail: Trail): void {
    this.remove(trail.session);
    this.times.set(trail.session, trail.to);
    this.index.add({ id: trail.session, passages: passagesOf(trail) });
  }

  remove(session: string): void {
    if (this.times.delete(session)) this.index.discard(session);
  }

  /** The sessions that have every word of the query, the best first. A blank query gives the latest. */
  search(query: string, isWanted: (session: string) => boolean, limit: number): SearchResult[] {
    const all = (): Hit[] => [...this.times.keys()].map((id) => ({ id, score: 0 }));
    let [terms, hits]: [string[], Hit[]] = [[], query.trim() ? [] : all().filter(({ id }) => isWanted(id))];
    for (const queries of readingsOf(query).filter(({ length }) => length > 0)) {
      if (hits.length > 0) break;
      [terms, hits] = [
        queries,
        this.index.search({ queries, combineWith: "AND" }, { filter: ({ id }) => isWanted(id) }),
      ];
    }
    const timeOf = ({ id }: Hit): number => this.times.get(id) ?? 0;
    return hits
      .sort((a, b) => b.score - a.score || timeOf(b) - timeOf(a))
      .slice(0, limit)
      .flatMap(({ id }) => this.trailOf(id) ?? [])
      .map((trail) => resultOf(trail, terms));
  }
}
