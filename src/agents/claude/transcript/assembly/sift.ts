// AssemblyScript, which the build compiles to WebAssembly for the sake of its vector instructions. It copies a JSON
// object without the fields that nobody wants, and of those it only finds the end, sixteen bytes at a time.
//
// A function that reads something takes its first address, and gives the address after it or INVALID. Arrow functions
// are left out on purpose: they would be called through a table, at three times the cost.

enum Byte {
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

const INVALID: usize = 0;
const VECTOR: usize = 16;
const LONGEST_KEY: usize = 32;
/** Only lists in lists take a sieve this deep. */
const DEEPEST = 50;
/** The bytes of the key `type`, as one number. */
const TYPE: u32 = 0x65707974;

class Field {
  constructor(
    readonly key: usize,
    readonly number: i32,
    /** Null keeps the whole value. */
    readonly inner: Sieve | null,
    /** Another field whose key is as long. */
    readonly next: Field | null,
  ) {}
}

/** The fields to keep of an object, or of each object in a list. */
class Sieve {
  readonly byKeyLength: StaticArray<Field | null> = new StaticArray(i32(LONGEST_KEY + 1));
  size: i32 = 0;
}

let lineEnd: usize = 0;
let copyEnd: usize = 0;
/** Where the copy has the value of the line's own `type`. Of several it is the last, as for `JSON.parse`. */
let typeStart: usize = 0;
let typeEnd: usize = 0;

/** With room to spare, since a vector may start at the last byte. */
export function allocate(length: usize): usize {
  return heap.alloc(length + VECTOR);
}

export function newSieve(): Sieve {
  return new Sieve();
}

export function addField(sieve: Sieve, key: usize, length: i32, inner: Sieve | null): void {
  sieve.byKeyLength[length] = new Field(key, sieve.size++, inner, sieve.byKeyLength[length]);
}

/** Writes what the sieve keeps of a line to `copy`, and gives the end of that. The line must be one object. */
export function sift(start: usize, end: usize, sieve: Sieve, copy: usize): usize {
  lineEnd = end;
  copyEnd = copy;
  typeStart = typeEnd = 0;
  const after = start < end && byteAt(start) === Byte.OpenObject ? siftMembers(start, sieve, 0) : INVALID;
  return after !== INVALID && skipSpace(after) === end ? copyEnd : INVALID;
}

/** The number of the field that the last sifted line's `type` names, or -1 if the sieve has none. */
export function typeAmong(types: Sieve): i32 {
  const field = byteAt(typeStart) === Byte.Quote ? fieldOf(types, typeStart + 1, typeEnd - typeStart - 2) : null;
  return field === null ? -1 : field.number;
}

export function endOfValue(start: usize, end: usize): usize {
  lineEnd = end;
  return skipValue(start);
}

function byteAt(at: usize): i32 {
  return load<u8>(at);
}

/** A bit for each of the next sixteen bytes, set where it is `byte`. */
function placesOf(byte: i32, at: usize): i32 {
  return i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(i8(byte))));
}

function isSpace(byte: i32): bool {
  return byte <= Byte.Space && (byte === Byte.Space || byte === Byte.Return || byte === Byte.Tab);
}

function skipSpace(start: usize): usize {
  let at = start;
  while (isSpace(byteAt(at)) && at < lineEnd) at++;
  return at;
}

function skipString(start: usize): usize {
  for (let at = start + 1; at < lineEnd; at += VECTOR) {
    let quotes = placesOf(Byte.Quote, at);
    if (quotes === 0) continue;
    // Most quotes in a long string follow a single backslash.
    quotes &= ~placesOf(Byte.Backslash, at - 1) | placesOf(Byte.Backslash, at - 2);
    for (; quotes !== 0; quotes &= quotes - 1) {
      const quote = at + ctz(quotes);
      let before = quote - 1;
      while (byteAt(before) === Byte.Backslash) before--;
      if ((quote - before) % 2 === 1) return quote < lineEnd ? quote + 1 : INVALID;
    }
  }
  return INVALID;
}

/** It follows strings and brackets only. That tells a cut-off value, whose brackets stay open or quotes go astray. */
function skipValue(start: usize): usize {
  let depth = 0;
  for (let at = start; at < lineEnd; ) {
    const byte = byteAt(at);
    if (byte === Byte.Quote) {
      at = skipString(at);
      if (at === INVALID || depth === 0) return at;
      const next = byteAt(at);
      if (next === Byte.Colon || next === Byte.Comma) at++;
      else if (next !== Byte.CloseObject && next !== Byte.CloseList && next > Byte.Space) return INVALID;
      continue;
    }
    if (byte === Byte.OpenObject || byte === Byte.OpenList) depth++;
    else if (byte === Byte.CloseObject || byte === Byte.CloseList || byte === Byte.Comma) {
      if (depth === 0) return at > start ? at : INVALID;
      if (byte !== Byte.Comma && --depth === 0) return at + 1;
    }
    at++;
  }
  return INVALID;
}

/** A key with an escape could be any key, and so is left to `JSON.parse`. */
function skipKey(start: usize): usize {
  if (byteAt(start) !== Byte.Quote) return INVALID;
  for (let at = start + 1; at < lineEnd; at += VECTOR) {
    const stops = placesOf(Byte.Quote, at) | placesOf(Byte.Backslash, at);
    const stop = at + ctz(stops);
    if (stops !== 0) return stop < lineEnd && byteAt(stop) === Byte.Quote ? stop + 1 : INVALID;
  }
  return INVALID;
}

function isSame(one: usize, other: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at += VECTOR) {
    const differences = i8x16.bitmask(i8x16.ne(v128.load(one + at), v128.load(other + at)));
    if (differences !== 0) return at + ctz(differences) >= length;
  }
  return true;
}

function fieldOf(sieve: Sieve, key: usize, length: usize): Field | null {
  if (length > LONGEST_KEY) return null;
  let field = unchecked(sieve.byKeyLength[i32(length)]);
  while (field !== null && !isSame(field.key, key, length)) field = field.next;
  return field;
}

function copyByte(byte: i32): void {
  store<u8>(copyEnd++, byte);
}

/** `memory.copy` calls out of WebAssembly, which costs more than these few bytes do. */
function copyBytes(start: usize, end: usize): void {
  for (let at: usize = 0; start + at < end; at += VECTOR) v128.store(copyEnd + at, v128.load(start + at));
  copyEnd += end - start;
}

function siftValue(start: usize, sieve: Sieve | null, depth: i32): usize {
  if (sieve !== null && (byteAt(start) === Byte.OpenObject || byteAt(start) === Byte.OpenList))
    return depth < DEEPEST ? siftMembers(start, sieve, depth + 1) : INVALID;
  const after = skipValue(start);
  if (after === INVALID) return INVALID;
  // A string has no fields to keep, and so only its quotes are copied.
  const isEmptied = sieve !== null && byteAt(start) === Byte.Quote;
  if (isEmptied) copyByte(Byte.Quote);
  copyBytes(isEmptied ? after - 1 : start, after);
  return after;
}

function siftField(start: usize, sieve: Sieve, depth: i32): usize {
  const afterKey = skipKey(start);
  if (afterKey === INVALID) return INVALID;
  const colon = skipSpace(afterKey);
  if (colon >= lineEnd || byteAt(colon) !== Byte.Colon) return INVALID;
  const field = fieldOf(sieve, start + 1, afterKey - start - 2);
  if (field === null) return skipValue(skipSpace(colon + 1));
  copyBytes(start, colon + 1);
  const value = copyEnd;
  const after = siftValue(skipSpace(colon + 1), field.inner, depth);
  if (depth === 0 && afterKey - start === 6 && load<u32>(start + 1) === TYPE) {
    typeStart = value;
    typeEnd = copyEnd;
  }
  return after;
}

/** Of an object or a list. */
function siftMembers(start: usize, sieve: Sieve, depth: i32): usize {
  if (start >= lineEnd) return INVALID;
  const isObject = byteAt(start) === Byte.OpenObject;
  const closing = isObject ? Byte.CloseObject : Byte.CloseList;
  copyByte(byteAt(start));
  let at = skipSpace(start + 1);
  for (let more = byteAt(at) !== closing; more; ) {
    const copied = copyEnd;
    at = isObject ? siftField(at, sieve, depth) : siftValue(at, sieve, depth);
    if (at === INVALID) return INVALID;
    if (copyEnd > copied) copyByte(Byte.Comma);
    at = skipSpace(at);
    more = at < lineEnd && byteAt(at) === Byte.Comma;
    if (more) at = skipSpace(at + 1);
  }
  if (at >= lineEnd || byteAt(at) !== closing) return INVALID;
  if (byteAt(copyEnd - 1) === Byte.Comma) copyEnd--;
  copyByte(closing);
  return at + 1;
}
