// Replays what sessions did, in order of time, to tell which plans exist and who works on each.
import { baseName, pathKey } from "../paths";
import type { Moment } from "../session/planEvent";
import type { Deed } from "./record";
import { type Gist, isRevision } from "./revision";

export type Stage = "draft" | "approved" | "unknown";

/** A stretch of a session that belongs to a plan. */
export interface Stint {
  session: string;
  from: number;
  until: number;
}

/** The end of a stint that has none. Infinity would not survive JSON. */
export const OPEN = Number.MAX_SAFE_INTEGER;

export const covers = ({ from, until }: Stint, at: number): boolean => from <= at && at < until;

export interface Life {
  /** The deeds that made it, which are all that its record has to keep. The first one's key becomes its id. */
  deeds: [Deed, ...Deed[]];
  path: string | null;
  stage: Stage;
  latest: { text: string; at: number };
  /** The texts that the transcripts give, in order. */
  texts: Life["latest"][];
  /** Plan mode was entered again, so what is written next may be another plan. */
  replanning: boolean;
  /** Its file now belongs to a later plan. */
  superseded: boolean;
  stints: Stint[];
}

type Of<Kind extends Moment["kind"]> = Extract<Moment, { kind: Kind }>;

export const isFrozen = (life: Life): boolean => life.superseded || (life.replanning && life.stage === "approved");

class Chronicle {
  readonly lives: Life[] = [];
  private readonly byPath = new Map<string, Life>();
  private readonly bySlug = new Map<string, Life>();
  private readonly bySession = new Map<string | null, Life>();
  private readonly byKey = new Map<string, Life>();

  constructor(private readonly gistOf: (text: string) => Gist) {}

  add(deed: Deed): void {
    const { moment } = deed;
    // A fork repeats its parent's moments, which happened only once.
    const repeated = this.byKey.get(`${moment.kind} ${moment.key}`);
    const life = repeated ?? this.apply(deed);
    if (life === undefined) return;
    this.byKey.set(`${moment.kind} ${moment.key}`, life);
    if (life.texts.at(-1) !== life.latest) life.texts.push(life.latest);
    const joined = this.join(life, deed);
    const defining = !repeated && moment.kind !== "edited" && moment.kind !== "mentioned" && moment.kind !== "reminded";
    if ((joined || defining) && !life.deeds.includes(deed)) life.deeds.push(deed);
  }

  private apply(deed: Deed): Life | undefined {
    const { moment } = deed;
    switch (moment.kind) {
      case "planning":
        return this.planning(deed, moment);
      case "edited":
        return this.edited(deed, moment);
      case "presented":
        return this.presented(deed, moment);
      case "continued":
        return this.continued(deed, moment);
      case "reminded":
        return this.byPath.get(pathKey(moment.path)) ?? this.begin(deed, moment.path, moment.text ?? "");
      case "tracked":
        return this.byPath.get(pathKey(moment.path)) ?? this.begin(deed, moment.path, "");
      case "mentioned":
        return this.mentioned(moment);
    }
  }

  private planning({ session, slug }: Deed, { on }: Of<"planning">): Life | undefined {
    const life = this.bySession.get(session);
    // A fork, or a session that merely joined the plan, plans in a file of its own.
    if (life === undefined || (slug !== null && life.path !== null && baseName(life.path) !== `${slug}.md`))
      return undefined;
    // A draft that was left behind stays in question: only its next presentation tells what became of it.
    if (on || life.stage === "approved") life.replanning = on;
    return life;
  }

  private edited(deed: Deed, { path, text, draft, at }: Of<"edited">): Life | undefined {
    const known = this.byPath.get(pathKey(path));
    const own = this.bySession.get(deed.session);
    const learntPath = !known && text !== null && !draft && own?.path === null ? own : undefined;
    const life = known ?? learntPath ?? (draft ? this.begin(deed, path, "") : undefined);
    if (life === undefined) return undefined;
    if (learntPath) life.deeds.push(deed);
    this.place(life, path);
    if (text !== null && !isFrozen(life) && this.mayHold(life, text)) life.latest = { text, at };
    return life;
  }

  private presented(deed: Deed, { path, text, verdict, at }: Of<"presented">): Life | undefined {
    const own = this.bySession.get(deed.session);
    const earlier = path === null ? own : (this.byPath.get(pathKey(path)) ?? (own?.path === null ? own : undefined));
    if (verdict.kind === "failed" || (text === "" && earlier === undefined)) return undefined;
    const life = earlier && (text === "" || this.mayHold(earlier, text)) ? earlier : this.begin(deed, path, text);
    this.place(life, path);
    return this.settle(life, deed, verdict.kind === "approved" ? "approved" : "draft", { text, at });
  }

  private continued(deed: Deed, { text, from, at }: Of<"continued">): Life {
    const earlier = (from !== null && this.bySession.get(from)) || this.bySlug.get(deed.slug ?? "");
    const life = earlier && this.mayHold(earlier, text) ? earlier : this.begin(deed, earlier?.path ?? null, text);
    return this.settle(life, deed, "approved", { text, at });
  }

  private mentioned({ path }: Of<"mentioned">): Life | undefined {
    const tail = pathKey(path)
      .replaceAll("\\", "/")
      .replace(/^(?:~|\.{1,2})?\//, "")
      .toLowerCase();
    const matches = [...this.byPath].filter(([known]) => `/${known.toLowerCase()}`.endsWith(`/${tail}`));
    return matches.length === 1 ? matches[0]?.[1] : undefined;
  }

  /** A draft may be rewritten at will. Once approved or left behind, it only takes a text that revises it. */
  private mayHold(life: Life, text: string): boolean {
    if (life.stage === "unknown" || (life.stage === "draft" && !life.replanning) || text === life.latest.text)
      return true;
    return isRevision(this.gistOf(life.latest.text), this.gistOf(text));
  }

  private begin(deed: Deed, path: string | null, text: string): Life {
    const latest = { text, at: text === "" ? 0 : deed.moment.at };
    const life: Life = {
      deeds: [deed],
      path: null,
      stage: "unknown",
      latest,
      texts: [],
      replanning: false,
      superseded: false,
      stints: [],
    };
    this.lives.push(life);
    this.place(life, path);
    return life;
  }

  private place(life: Life, path: string | null): void {
    if (path === null) return;
    const before = this.byPath.get(pathKey(path));
    if (before !== undefined && before !== life) before.superseded = true;
    life.path = path;
    this.byPath.set(pathKey(path), life);
  }

  private settle(life: Life, { slug }: Deed, stage: Stage, latest: Life["latest"]): Life {
    if (slug !== null) this.bySlug.set(slug, life);
    return Object.assign(life, { stage, replanning: false }, latest.text === "" ? {} : { latest });
  }

  private join(life: Life, { session, moment }: Deed): boolean {
    const before = this.bySession.get(session);
    if (session === null || before === life || moment.kind === "planning") return false;
    const open = before?.stints.findLast((stint) => stint.session === session);
    if (open) open.until = moment.at;
    life.stints.push({ session, from: moment.at, until: OPEN });
    this.bySession.set(session, life);
    return true;
  }
}

export function livesOf(deeds: readonly Deed[], gistOf: (text: string) => Gist): Life[] {
  const chronicle = new Chronicle(gistOf);
  for (const deed of deeds.toSorted((a, b) => a.moment.at - b.moment.at)) chronicle.add(deed);
  return chronicle.lives;
}
