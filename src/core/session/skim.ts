// Most of a transcript's bytes are file contents and tool output that Waypoint never looks at, and making strings of
// them is most of the cost of reading. A skim builds only the wanted fields, and of the rest only finds the end.

/** UTF-8 bytes, with the means to read a stretch of them as text. */
export interface Bytes {
  bytes: Uint8Array;
  view: DataView;
  text(start: number, end: number): string;
}

/** Whether a field is still wanted, given those that came before it. */
export type Condition = (kept: Readonly<Record<string, unknown>>) => boolean;

/** The fields to keep: whole, or as far as a further shape says. For a list, it is the shape of each member. */
export interface Shape {
  readonly [key: string]: true | Condition | Shape;
}

interface Field {
  key: string;
  inner: Sieve | null;
  condition: Condition | null;
  /** Its last short value. Most repeat from line to line, and comparing is cheaper than decoding. */
  last: string;
}

/** A shape's fields by the length of their key. */
export type Sieve = Field[][];

const LONGEST_KEY = 32;
const LONGEST_REPEAT = 128;

export function sieveOf(shape: Shape): Sieve {
  const fields = Object.entries(shape).map(([key, inner]) => ({
    key,
    inner: typeof inner === "object" ? sieveOf(inner) : null,
    condition: typeof inner === "function" ? inner : null,
    last: "",
  }));
  return Array.from({ length: LONGEST_KEY + 1 }, (_, length) => fields.filter(({ key }) => key.length === length));
}

export const INVALID = -1;
/** Only lists in lists get a sieve this deep. */
const DEEPEST = 50;

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const SPACE = 0x20;

const isSpace = (byte: number): boolean => byte === SPACE || byte === 0x0d || byte === 0x09;
const endsValue = (byte: number): boolean => byte === COMMA || byte === CLOSE_OBJECT || byte === CLOSE_LIST;

/** Sets the top bit of the first of a word's four bytes that is a quote. */
function quotesIn(word: number): number {
  const zeroed = word ^ 0x22222222;
  return (zeroed - 0x01010101) & ~zeroed & 0x80808080;
}

/** Reads JSON values from a line. Each method takes a value's first index, and gives the index after it or `INVALID`. */
export class Skimmer {
  /** What the last `read` built. */
  value: unknown = null;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;

  constructor(
    private readonly source: Bytes,
    private readonly end: number,
  ) {
    this.bytes = source.bytes;
    this.view = source.view;
  }

  afterSpace(start: number): number {
    let at = start;
    while (at < this.end && isSpace(this.bytes[at] as number)) at++;
    return at;
  }

  read(start: number, sieve: Sieve): number {
    try {
      return this.bytes[start] === OPEN_OBJECT ? this.object(start, sieve, 0) : INVALID;
    } catch {
      // A wanted value was not JSON.
      return INVALID;
    }
  }

  private string(start: number): number {
    const { bytes, view, end } = this;
    for (let at = start + 1; at < end; at++) {
      while (at + 8 <= end && (quotesIn(view.getInt32(at, true)) | quotesIn(view.getInt32(at + 4, true))) === 0)
        at += 8;
      while (at < end && bytes[at] !== QUOTE) at++;
      let before = at - 1;
      while (bytes[before] === BACKSLASH) before--;
      if (at < end && (at - before) % 2 === 1) return at + 1;
    }
    return INVALID;
  }

  /** It follows strings and brackets only. That tells a cut-off value, whose brackets stay open or quotes go astray. */
  private skip(start: number): number {
    const { bytes, end } = this;
    for (let at = start, depth = 0; at < end; ) {
      const byte = bytes[at] as number;
      if (byte === QUOTE) {
        at = this.string(at);
        if (at === INVALID || depth === 0) return at;
        const next = bytes[at] as number;
        if (next !== COLON && !endsValue(next) && !isSpace(next)) return INVALID;
      } else if (depth === 0 && endsValue(byte)) return at > start ? at : INVALID;
      else {
        at++;
        if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
        else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --depth === 0) return at;
      }
    }
    return INVALID;
  }

  private spells(start: number, word: string): boolean {
    for (let index = 0; index < word.length; index++) {
      const code = word.charCodeAt(index);
      if (this.bytes[start + index] !== code || code > 0x7f) return false;
    }
    return true;
  }

  private fieldAt(start: number, end: number, sieve: Sieve): Field | undefined {
    if (end - start <= LONGEST_KEY)
      for (const field of sieve[end - start] as Field[]) if (this.spells(start, field.key)) return field;
    return undefined;
  }

  private member(start: number, field: Field, depth: number): number {
    const first = this.bytes[start];
    if (field.inner !== null && first === OPEN_OBJECT) return this.object(start, field.inner, depth);
    if (field.inner !== null && first === OPEN_LIST) return depth < DEEPEST ? this.list(start, field, depth) : INVALID;
    const end = this.skip(start);
    if (end === INVALID) return end;
    const isShort = first === QUOTE && end - start <= LONGEST_REPEAT;
    if (isShort && end - start - 2 === field.last.length && this.spells(start + 1, field.last)) {
      this.value = field.last;
      return end;
    }
    const text = isShort ? this.source.text(start + 1, end - 1) : null;
    if (text === null || text.includes("\\")) this.value = JSON.parse(this.source.text(start, end));
    else this.value = field.last = text;
    return end;
  }

  private object(start: number, sieve: Sieve, depth: number): number {
    const { bytes } = this;
    const kept: Record<string, unknown> = {};
    let at = this.afterSpace(start + 1);
    for (let more = bytes[at] !== CLOSE_OBJECT; more; ) {
      if (bytes[at++] !== QUOTE) return INVALID;
      const key = at;
      // A key with an escape could be any key.
      for (; bytes[at] !== QUOTE; at++) if (at >= this.end || bytes[at] === BACKSLASH) return INVALID;
      const named = this.fieldAt(key, at, sieve);
      const field = named?.condition?.(kept) === false ? undefined : named;
      at = this.afterSpace(at + 1);
      if (bytes[at] !== COLON) return INVALID;
      at = this.afterSpace(at + 1);
      at = field ? this.member(at, field, depth + 1) : this.skip(at);
      if (at === INVALID) return at;
      if (field) kept[field.key] = this.value;
      at = this.afterSpace(at);
      more = bytes[at] === COMMA;
      if (more) at = this.afterSpace(at + 1);
    }
    this.value = kept;
    return at < this.end && bytes[at] === CLOSE_OBJECT ? at + 1 : INVALID;
  }

  private list(start: number, field: Field, depth: number): number {
    const kept: unknown[] = [];
    let at = this.afterSpace(start + 1);
    for (let more = this.bytes[at] !== CLOSE_LIST; more; ) {
      at = this.member(at, field, depth + 1);
      if (at === INVALID) return at;
      kept.push(this.value);
      at = this.afterSpace(at);
      more = this.bytes[at] === COMMA;
      if (more) at = this.afterSpace(at + 1);
    }
    this.value = kept;
    return at < this.end && this.bytes[at] === CLOSE_LIST ? at + 1 : INVALID;
  }
}
