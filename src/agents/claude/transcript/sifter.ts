// Most of a transcript's bytes are file contents and tool output that Waypoint never looks at, and making strings of
// them would be most of the cost of reading.

import type { Fields } from "../../../core/fields";
import binary from "./assembly/sift.wasm";
import { IGNORED_TYPES } from "./entries";
import { SHAPES, type Shape } from "./entryShape";
import type { Bytes } from "./line";

/** The exports of `assembly/sift.ts`. Its objects and its memory's contents are addresses here. */
interface Assembly {
  memory: { buffer: ArrayBuffer };
  allocate(length: number): number;
  newSieve(): number;
  addField(sieve: number, key: number, length: number, inner: number): void;
  sift(start: number, end: number, sieve: number, copy: number): number;
  typeAmong(types: number): number;
  endOfValue(start: number, end: number): number;
}

const NONE = 0;

/** A buffer inside WebAssembly's memory, whose pages take up room only once they have been filled. */
export class Sifter implements Bytes {
  readonly bytes: Buffer;
  private readonly assembly = new WebAssembly.Instance<Assembly>(new WebAssembly.Module(binary)).exports;
  private readonly sieves = new Map(SHAPES.map((shape) => [shape, this.sieveOf(shape)]));
  private readonly ignoredTypes = this.sieveOf(Object.fromEntries(IGNORED_TYPES.map((type) => [type, true])));
  private readonly copy: Buffer;
  private readonly address: { bytes: number; copy: number };

  constructor(capacity: number) {
    this.address = { bytes: this.assembly.allocate(capacity), copy: this.assembly.allocate(capacity) };
    // Only now, since the memory's growth detaches all views of it.
    this.bytes = Buffer.from(this.assembly.memory.buffer, this.address.bytes, capacity);
    this.copy = Buffer.from(this.assembly.memory.buffer, this.address.copy, capacity);
  }

  text(start: number, end: number): string {
    return this.bytes.toString(undefined, start, end);
  }

  sifted(start: number, end: number, shape: Shape): string | Fields | null {
    const { bytes, copy } = this.address;
    const copyEnd = this.assembly.sift(bytes + start, bytes + end, this.sieves.get(shape) as number, copy);
    if (copyEnd === NONE) return null;
    const type = IGNORED_TYPES[this.assembly.typeAmong(this.ignoredTypes)];
    return type === undefined ? this.copy.toString(undefined, 0, copyEnd - copy) : { type };
  }

  endOfValue(start: number, end: number): number | null {
    const after = this.assembly.endOfValue(this.address.bytes + start, this.address.bytes + end);
    return after === NONE ? null : after - this.address.bytes;
  }

  private sieveOf(shape: Shape): number {
    const sieve = this.assembly.newSieve();
    for (const [key, inner] of Object.entries(shape)) {
      const address = this.assembly.allocate(key.length);
      Buffer.from(this.assembly.memory.buffer).write(key, address);
      this.assembly.addField(sieve, address, key.length, inner === true ? NONE : this.sieveOf(inner));
    }
    return sieve;
  }
}
