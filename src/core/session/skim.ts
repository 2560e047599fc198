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

/** A skim looks at four bytes at a time, so this many must follow a line. */
export const PADDING = 3;
export const INVALID = -1;
/** Only lists in lists get a sieve this deep. */
const DEEPEST = 50;

/** An enum, so that the bundle holds the numbers themselves and not variables. */
export enum Byte {
  Tab = 0x09,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Comma = 0x2c,
  Colon = 0x3a,
  OpenList = 0x5b,
  Backslash = 0x5c,
  CloseList = 0x5d,
  OpenObject = 0x7b,
  CloseObject = 0x7d,
}

const isSpace = (byte: number): boolean => byte === Byte.Space || byte === Byte.Return || byte === Byte.Tab;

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
    if ((this.bytes[start] as number) > Byte.Space) return start;
    let at = start;
    while (at < this.end && isSpace(this.bytes[at] as number)) at++;
    return at;
  }

  read(start: number, sieve: Sieve): number {
    try {
      return this.bytes[start] === Byte.OpenObject ? this.object(start, sieve, 0) : INVALID;
    } catch {
      // A wanted value was not JSON.
      return INVALID;
    }
  }

  /** It follows strings and brackets only. That tells a cut-off value, whose brackets stay open or quotes go astray. */
  private skip(start: number): number {
    const { bytes, view, end } = this;
    for (let at = start, depth = 0; at < end; ) {
      const byte = bytes[at++] as number;
      if (byte === Byte.Quote) {
        for (;;) {
          if (at >= end) return INVALID;
          // Four bytes at a time: a byte that is a quote becomes zero, and borrows when one is taken from it.
          const word = view.getInt32(at, true) ^ 0x22222222;
          const quotes = (word - 0x01010101) & ~word & 0x80808080;
          if (quotes === 0) {
            at += 4;
            continue;
          }
          at += ((31 - Math.clz32(quotes & -quotes)) >> 3) + 1;
          let before = at - 2;
          while (bytes[before] === Byte.Backslash) before--;
          if (((at - before) & 1) === 0) break;
        }
        if (at > end) return INVALID;
        if (depth === 0) return at;
        const next = bytes[at] as number;
        if (next === Byte.Colon || next === Byte.Comma) at++;
        else if (next !== Byte.CloseObject && next !== Byte.CloseList && next > Byte.Space) return INVALID;
      } else if (byte === Byte.OpenObject || byte === Byte.OpenList) depth++;
      else if (byte === Byte.CloseObject || byte === Byte.CloseList || byte === Byte.Comma) {
        if (depth === 0) return at - 1 > start ? at - 1 : INVALID;
        if (byte !== Byte.Comma && --depth === 0) return at;
      }
    }
    return INVALID;
  }

  private spells(start: number, word: string): boolean {
    const { bytes } = this;
    let index = word.length - 1;
    while (index >= 0 && bytes[start + index] === word.charCodeAt(index)) index--;
    return index < 0;
  }

  private fieldAt(start: number, end: number, sieve: Sieve): Field | undefined {
    const fields = sieve[Math.min(end - start, LONGEST_KEY)] as Field[];
    for (let index = 0; index < fields.length; index++)
      if (this.spells(start, (fields[index] as Field).key)) return fields[index];
    return undefined;
  }

  private member(start: number, field: Field, depth: number): number {
    const first = this.bytes[start];
    if (field.inner !== null && first === Byte.OpenObject) return this.object(start, field.inner, depth);
    if (field.inner !== null && first === Byte.OpenList)
      return depth < DEEPEST ? this.list(start, field, depth) : INVALID;
    const end = this.skip(start);
    if (end === INVALID) return end;
    const isShort = first === Byte.Quote && end - start <= LONGEST_REPEAT;
    if (isShort && end - start - 2 === field.last.length && this.spells(start + 1, field.last)) {
      this.value = field.last;
      return end;
    }
    const text = isShort ? this.source.text(start + 1, end - 1) : null;
    if (text === null || text.includes("\\")) this.value = JSON.parse(this.source.text(start, end));
    else this.value = text;
    // Only ASCII has a character for each byte.
    if (this.value === text && text?.length === end - start - 2 && !text.includes("\ufffd")) field.last = text;
    return end;
  }

  private object(start: number, sieve: Sieve, depth: number): number {
    const { bytes } = this;
    const kept: Record<string, unknown> = {};
    let at = this.afterSpace(start + 1);
    for (let more = bytes[at] !== Byte.CloseObject; more; ) {
      if (bytes[at++] !== Byte.Quote) return INVALID;
      const key = at;
      // A key with an escape could be any key.
      for (; bytes[at] !== Byte.Quote; at++) if (at >= this.end || bytes[at] === Byte.Backslash) return INVALID;
      const named = this.fieldAt(key, at, sieve);
      const field = named?.condition?.(kept) === false ? undefined : named;
      at = this.afterSpace(at + 1);
      if (bytes[at] !== Byte.Colon) return INVALID;
      at = this.afterSpace(at + 1);
      at = field ? this.member(at, field, depth + 1) : this.skip(at);
      if (at === INVALID) return at;
      // A repeated key may overturn a condition that has already been acted on.
      if (field && kept[field.key] !== undefined) return INVALID;
      if (field) kept[field.key] = this.value;
      at = this.afterSpace(at);
      more = bytes[at] === Byte.Comma;
      if (more) at = this.afterSpace(at + 1);
    }
    this.value = kept;
    return at < this.end && bytes[at] === Byte.CloseObject ? at + 1 : INVALID;
  }

  private list(start: number, field: Field, depth: number): number {
    const kept: unknown[] = [];
    let at = this.afterSpace(start + 1);
    for (let more = this.bytes[at] !== Byte.CloseList; more; ) {
      at = this.member(at, field, depth + 1);
      if (at === INVALID) return at;
      kept.push(this.value);
      at = this.afterSpace(at);
      more = this.bytes[at] === Byte.Comma;
      if (more) at = this.afterSpace(at + 1);
    }
    this.value = kept;
    return at < this.end && this.bytes[at] === Byte.CloseList ? at + 1 : INVALID;
  }
}
