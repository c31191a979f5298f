// Converts arguments and results between JavaScript and a module.
import { alignUp } from '@callframe/ir';
import { PAGE } from '../program/memory-map.ts';
import { arrivesAsString, type Passed } from './interface.ts';

/** A value as WebAssembly takes and gives it. */
export type Raw = number | bigint;

/** The UTF-8 text at an address, up to its zero. */
export function readString(memory: WebAssembly.Memory, address: number): string {
  const bytes = new Uint8Array(memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function toJavaScript(passed: Passed, raw: Raw, memory: WebAssembly.Memory): unknown {
  if (passed.kind === 'boolean') return ((raw as number) & 0xff) !== 0;
  if (arrivesAsString(passed)) return raw === 0 ? null : readString(memory, raw as number);
  if (passed.kind !== 'integer') return raw;
  if (typeof raw === 'bigint') return passed.isUnsigned ? BigInt.asUintN(64, raw) : raw;
  const unused = 32 - passed.bits;
  return passed.isUnsigned ? (raw << unused) >>> unused : (raw << unused) >> unused;
}

/** Converts a number, a bigint, a boolean or null. `subject` names the value in an error. */
export function toRaw(passed: Passed, value: unknown, subject: () => string): Raw {
  const kind = typeof value;
  if (value === null && passed.kind === 'pointer') return 0;
  if (kind !== 'number' && kind !== 'bigint' && kind !== 'boolean') {
    throw new TypeError(
      `${subject()} must be ${passed.kind === 'pointer' ? 'an address' : 'a number'}, not ${value === null ? 'null' : kind}`,
    );
  }
  if (passed.kind === 'boolean') return value ? 1 : 0;
  if (passed.kind === 'float') return Number(value);
  if (passed.kind === 'integer' && passed.bits === 64)
    return typeof value === 'bigint' ? value : BigInt(Math.trunc(Number(value)));
  return Number(typeof value === 'bigint' ? BigInt.asIntN(32, value) : value);
}

/** Memory for the copies of strings and arrays during calls. It is a stack, since calls can nest through imports. */
export class Scratch {
  /** The next free address. It is saved before a call and restored after it. */
  top = 0;
  private start = 0;
  private end = 0;

  constructor(private readonly memory: WebAssembly.Memory) {}

  /** Gives the address of a copy. */
  push(bytes: Uint8Array): number {
    if (this.top < this.start) this.top = this.start;
    if (this.top + bytes.length >= this.end) {
      // A new area is added, and the copies of outer calls stay in the old one. Each area is twice the last, so all the
      // old ones together are smaller than the new one.
      const pages = Math.ceil(Math.max(bytes.length + 1, 2 * (this.end - this.start)) / PAGE);
      this.start = this.top = this.memory.grow(pages) * PAGE;
      this.end = this.start + pages * PAGE;
    }
    const address = this.top;
    new Uint8Array(this.memory.buffer).set(bytes, address);
    this.top = alignUp(address + bytes.length, 16);
    return address;
  }
}

/** The copies of one call's arrays. Arrays that overlap or touch share a copy, so that the function sees them do so. */
export class ArrayCopies {
  private readonly addresses = new Map<ArrayBufferView, number>();

  constructor(scratch: Scratch, values: readonly unknown[]) {
    const views = values.filter(ArrayBuffer.isView).sort((left, right) => left.byteOffset - right.byteOffset);
    for (const first of views) {
      if (this.addresses.has(first)) continue;
      const { buffer, byteOffset } = first;
      let end = byteOffset;
      const group = views.filter((view) => {
        const joins = view.buffer === buffer && view.byteOffset >= byteOffset && view.byteOffset <= end;
        if (joins) end = Math.max(end, view.byteOffset + view.byteLength);
        return joins;
      });
      // Starting at a multiple of 8 keeps the elements of every array in the group aligned.
      const start = byteOffset - (byteOffset % 8);
      const address = scratch.push(new Uint8Array(buffer, start, end - start));
      for (const view of group) this.addresses.set(view, address + view.byteOffset - start);
    }
  }

  addressOf(view: ArrayBufferView): number {
    return this.addresses.get(view) ?? 0;
  }

  copyBack(view: ArrayBufferView, memory: WebAssembly.Memory): void {
    const { buffer, byteOffset, byteLength } = view;
    new Uint8Array(buffer, byteOffset, byteLength).set(new Uint8Array(memory.buffer, this.addressOf(view), byteLength));
  }
}
