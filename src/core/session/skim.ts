// Most of a transcript's bytes are file contents and tool output that Waypoint never looks at, and making strings of
// them is most of the cost of reading. A skim builds only the wanted fields, but checks every byte as JSON.parse would.

/** UTF-8 bytes, with the means to read a stretch of them as text. */
export interface Bytes {
  bytes: Uint8Array;
  view: DataView;
  text(start: number, end: number): string;
}

/** The fields to keep: whole, or as far as a further shape says. For a list, it is the shape of each member. */
export interface Shape {
  readonly [key: string]: true | Shape;
}

/** A shape's fields by the length of their key. */
export type Sieve = ({ key: string; inner: Sieve | null }[] | undefined)[];

export function sieveOf(shape: Shape): Sieve {
  const sieve: Sieve = [];
  for (const [key, inner] of Object.entries(shape))
    sieve[key.length] = [...(sieve[key.length] ?? []), { key, inner: inner === true ? null : sieveOf(inner) }];
  return sieve;
}

export const INVALID = -1;
const DEEPEST = 200;

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const LETTER_U = 0x75;

function byteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (const character of characters) set[character.charCodeAt(0)] = 1;
  return set;
}

const SPACE = byteSet(" \t\r");
const ESCAPED = byteSet('"\\/bfnrt');
const HEX = byteSet("0123456789abcdefABCDEF");
const BARE = byteSet("0123456789+-.eEtrufalsn");
const DIGIT = byteSet("0123456789");
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const LITERALS = ["true", "false", "null"];

/** Reads JSON values from a line. Each method takes a value's first index, and gives the index after it or `INVALID`. */
export class Skimmer {
  /** What the last `read` built. */
  value: unknown;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private escaped = false;

  constructor(
    private readonly source: Bytes,
    private readonly end: number,
  ) {
    this.bytes = source.bytes;
    this.view = source.view;
  }

  afterSpace(start: number): number {
    let at = start;
    while (SPACE[this.byteAt(at)]) at++;
    return at;
  }

  /** With no sieve, the whole value. It also gives up on a key with escapes, and on very deep nesting. */
  read(start: number, sieve: Sieve | null, depth = 0): number {
    const first = this.byteAt(start);
    if (sieve !== null && first === OPEN_OBJECT) return this.object(start, sieve, depth);
    if (sieve !== null && first === OPEN_LIST) return this.list(start, sieve, depth);
    const end = this.skip(start, depth);
    if (end === INVALID) return end;
    const isPlain = first === QUOTE && !this.escaped;
    this.value = isPlain ? this.source.text(start + 1, end - 1) : JSON.parse(this.source.text(start, end));
    return end;
  }

  skip(start: number, depth = 0): number {
    const first = this.byteAt(start);
    if (first === QUOTE) return this.string(start);
    if (first === OPEN_OBJECT) return this.object(start, null, depth);
    return first === OPEN_LIST ? this.list(start, null, depth) : this.bare(start);
  }

  private byteAt(at: number): number {
    return at < this.end ? (this.bytes[at] as number) : 0;
  }

  private spells(start: number, word: string): boolean {
    for (let index = 0; index < word.length; index++)
      if (this.byteAt(start + index) !== word.charCodeAt(index)) return false;
    return true;
  }

  private string(start: number): number {
    const { view, end } = this;
    this.escaped = false;
    for (let at = start + 1; ; ) {
      // Four bytes at a time, until one is a quote or a control character (below 0x21 once flipped), or a backslash.
      for (; at + 4 <= end; at += 4) {
        const word = view.getInt32(at, true);
        const low = word ^ 0x02020202;
        const slash = word ^ 0x5c5c5c5c;
        const found = (((low - 0x21212121) & ~low) | ((slash - 0x01010101) & ~slash)) & 0x80808080;
        if (found === 0) continue;
        at += (31 - Math.clz32(found & -found)) >> 3;
        break;
      }
      const byte = this.byteAt(at++);
      if (byte === QUOTE) return at;
      if (byte < 0x20) return INVALID;
      if (byte !== BACKSLASH) continue;
      this.escaped = true;
      const next = this.byteAt(at++);
      if (ESCAPED[next]) continue;
      if (next !== LETTER_U) return INVALID;
      for (const stop = at + 4; at < stop; at++) if (!HEX[this.byteAt(at)]) return INVALID;
    }
  }

  private bare(start: number): number {
    let at = start;
    while (DIGIT[this.byteAt(at)]) at++;
    if (at > start && !BARE[this.byteAt(at)] && (at === start + 1 || !this.spells(start, "0"))) return at;
    for (const literal of LITERALS) if (this.spells(start, literal)) return start + literal.length;
    while (BARE[this.byteAt(at)]) at++;
    return NUMBER.test(this.source.text(start, at)) ? at : INVALID;
  }

  private object(start: number, sieve: Sieve | null, depth: number): number {
    const kept: Record<string, unknown> | null = sieve && {};
    let at = this.afterSpace(start + 1);
    for (let more = this.byteAt(at) !== CLOSE_OBJECT; more; ) {
      const key = at + 1;
      at = this.byteAt(at) === QUOTE && depth < DEEPEST ? this.string(at) : INVALID;
      if (at === INVALID || (sieve !== null && this.escaped)) return INVALID;
      const field = sieve?.[at - 1 - key]?.find((one) => this.spells(key, one.key));
      at = this.afterSpace(at);
      if (this.byteAt(at) !== COLON) return INVALID;
      at = this.afterSpace(at + 1);
      at = field ? this.read(at, field.inner, depth + 1) : this.skip(at, depth + 1);
      if (at === INVALID) return at;
      if (kept && field) kept[field.key] = this.value;
      at = this.afterSpace(at);
      more = this.byteAt(at) === COMMA;
      if (more) at = this.afterSpace(at + 1);
    }
    this.value = kept;
    return this.byteAt(at) === CLOSE_OBJECT ? at + 1 : INVALID;
  }

  private list(start: number, sieve: Sieve | null, depth: number): number {
    const kept: unknown[] | null = sieve && [];
    let at = depth < DEEPEST ? this.afterSpace(start + 1) : this.end;
    for (let more = this.byteAt(at) !== CLOSE_LIST; more; ) {
      at = sieve ? this.read(at, sieve, depth + 1) : this.skip(at, depth + 1);
      if (at === INVALID) return at;
      kept?.push(this.value);
      at = this.afterSpace(at);
      more = this.byteAt(at) === COMMA;
      if (more) at = this.afterSpace(at + 1);
    }
    this.value = kept;
    return this.byteAt(at) === CLOSE_LIST ? at + 1 : INVALID;
  }
}
