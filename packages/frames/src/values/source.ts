// A value as its source would write it: `{x: 1, y: 2.5}`, `[1, 2, 3]`, `4000000000`, `0x402000 "text"`.
import type { DataLayout, SourceMember, SourceType } from '@callframe/ir';
import type { Machine } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import { formatAddress, formatValue, readBits } from './scalars.ts';
import { bare, floatOfWidth, isAggregate, isCharacter, nameOfType, sizeOfSource } from './types.ts';
import { formatElements, formatMembers, MOST_ELEMENTS, type Value } from './value.ts';

/** Where a value is held: in memory, or in `bits`, least significant unit first. With neither it is unavailable. */
export interface Storage {
  readonly address?: number;
  readonly bits?: bigint;
  /** A mask of the bits that are known, if some are not. */
  readonly known?: bigint;
  /** For a bit-field: its first bit, counted from the address or in `bits`, and its width. */
  readonly field?: { readonly start: number; readonly width: number };
}

/** How many elements are shown of an array whose length is not known. */
const UNCOUNTED_ELEMENTS = 8;
const UNAVAILABLE = 'optimised away';
const UNREADABLE = '?';

export class SourceValue implements Value {
  readonly address: number | undefined;
  readonly size: number;
  private readonly form: SourceType | undefined;
  private readonly machine: Machine;
  private readonly layout: DataLayout;

  constructor(
    private readonly functions: FunctionTable,
    readonly name: string,
    private readonly declared: SourceType | undefined,
    private readonly storage: Storage,
  ) {
    this.machine = functions.machine;
    this.layout = functions.program.backend.layout;
    this.form = bare(declared);
    this.address = storage.address;
    this.size = sizeOfSource(declared, this.layout);
  }

  get type(): string {
    return nameOfType(this.declared);
  }

  text(room: number): string {
    const { form, storage } = this;
    if (storage.address === undefined && (storage.bits === undefined || this.knownBits() === 0n)) return UNAVAILABLE;
    if (form?.kind === 'array')
      return this.asString(room) ?? formatElements(this.parts(), room, (form.length ?? Infinity) > MOST_ELEMENTS);
    if (form?.kind === 'struct' || form?.kind === 'union') {
      const isOpaque = form.members.length === 0 && this.size > 0;
      if (isOpaque) return formatValue(this.bits() ?? 0n, undefined, this.size, this.layout.unitBits);
      return formatMembers(this.parts(), room);
    }
    const bits = this.bits();
    return bits === undefined ? UNREADABLE : this.scalarText(bits, room);
  }

  /** The members that lie in a stretch of it, as one register of a struct holds them. */
  textOfPiece(offset: number, size: number, room: number): string {
    const { form, layout } = this;
    if (form?.kind !== 'struct' && form?.kind !== 'union') return this.text(room);
    const members = this.parts().filter((part, index) => {
      const { offset: at, width } = form.members[index];
      const start = width === undefined ? at : Math.floor(at / layout.unitBits);
      return start < offset + size && offset < start + (width === undefined ? part.size : 1);
    });
    return formatMembers(members, room, members.length < form.members.length);
  }

  parts(): SourceValue[] {
    const { form } = this;
    if (form?.kind === 'struct' || form?.kind === 'union') return form.members.map((member) => this.member(member));
    if (form?.kind === 'array') {
      const stride = sizeOfSource(form.of, this.layout);
      const length = Math.min(form.length ?? UNCOUNTED_ELEMENTS, MOST_ELEMENTS);
      return Array.from({ length }, (_, index) => this.part(`[${index}]`, form.of, index * stride));
    }
    const target = this.target();
    return !target ? [] : isAggregate(target.form) ? target.parts() : [target];
  }

  pointsTo(): number | undefined {
    const { form } = this;
    const object = form?.kind === 'basic' ? form.object : undefined;
    const held = object || form?.kind === 'pointer' ? Number(this.bits() ?? 0n) : 0;
    if (held === 0 || object?.within === undefined) return held || undefined;
    const array = this.functions.addressOfData(object.within);
    return array === undefined ? undefined : array + held * this.size;
  }

  target(): SourceValue | undefined {
    const { form } = this;
    const address = this.pointsTo();
    const type = form?.kind === 'basic' ? form.object?.type : form?.kind === 'pointer' ? form.of : undefined;
    if (address === undefined || !this.machine.readMemory(address, 1)) return undefined;
    const name = form?.kind === 'basic' ? form.name : `*${this.name}`;
    const length = isCharacter(type) ? this.lengthOfString(address) : undefined;
    const shown: SourceType | undefined = length === undefined ? type : { kind: 'array', of: type, length };
    const isShown = sizeOfSource(shown, this.layout) > 0 || bare(shown)?.kind === 'array';
    return isShown ? new SourceValue(this.functions, name, shown, { address }) : undefined;
  }

  private knownBits(): bigint | undefined {
    const { known } = this.storage;
    return known === undefined ? undefined : BigInt.asUintN(this.size * this.layout.unitBits, known);
  }

  private get width(): number {
    return this.storage.field?.width ?? this.size * this.layout.unitBits;
  }

  private bits(): bigint | undefined {
    const { address, bits, field: { start = 0 } = {} } = this.storage;
    const units = Math.ceil((start + this.width) / this.layout.unitBits);
    const held = address === undefined ? bits : readBits(this.machine, address, units);
    const known = this.knownBits();
    if (held === undefined || (known !== undefined && BigInt.asUintN(Math.min(this.width, 80), ~known) !== 0n))
      return undefined;
    return BigInt.asUintN(this.width, held >> BigInt(start));
  }

  private scalarText(bits: bigint, room: number): string {
    const { form, width, layout } = this;
    if (form?.kind === 'enum') {
      const named = form.values.find(({ value }) => BigInt.asUintN(width, value) === bits);
      return named?.name ?? `${BigInt.asIntN(width, bits)}`;
    }
    if (form?.kind === 'pointer') return this.pointerText(bits, formatAddress(bits, layout.unitBits), room);
    if (form?.kind !== 'basic') return UNREADABLE;
    if (form.object) return this.pointerText(bits, `${bits}`, room);
    if (form.encoding === 'float') return formatValue(bits, floatOfWidth(layout, width), this.size, layout.unitBits);
    const signed = BigInt.asIntN(width, bits);
    if (form.encoding === 'boolean')
      return bits === 0n ? 'false' : bits === 1n || signed === -1n ? 'true' : `${signed}`;
    const number = `${form.encoding.startsWith('signed') ? signed : bits}`;
    const isPrintable = isCharacter(form) && bits >= 32n && bits < 127n;
    return isPrintable ? `${number} '${String.fromCharCode(Number(bits))}'` : number;
  }

  private pointerText(bits: bigint, address: string, room: number): string {
    const { form, functions, machine } = this;
    if (bits === 0n) return 'null';
    // Only a processor's function pointers are code addresses.
    if (form?.kind === 'pointer' && bare(form.of)?.kind === 'function' && machine.calls?.kind === 'processor') {
      const place = functions.locate(Number(bits));
      return place.offset === 0 ? `${address} (${functions.nameOf(place)})` : address;
    }
    const text = this.target()?.asString(room - address.length);
    return text ? `${address} ${text}` : address;
  }

  /** The text that it holds, if it is an array of printable characters or a struct that counts such an array. */
  private asString(room: number): string | undefined {
    const { form } = this;
    if (form?.kind === 'struct') {
      const counted = form.members.find(({ countedBy }) => countedBy !== undefined);
      return counted && this.member(counted).asString(room);
    }
    if (form?.kind !== 'array' || !isCharacter(form.of) || form.length === undefined) return undefined;
    const codes = this.parts().map((part) => Number(part.bits() ?? 1));
    const end = codes.indexOf(0);
    const own = end < 0 ? codes : codes.slice(0, end);
    const text =
      this.layout.unitBits === 8 ? new TextDecoder().decode(new Uint8Array(own)) : String.fromCharCode(...own);
    if ((text === '' && codes.length > 1) || /[^\P{Cc}\t\n\r]|\ufffd/u.test(text)) return undefined;
    const longest = Math.max(room, 16);
    const isCut = text.length > longest || (end < 0 && form.length > codes.length);
    return JSON.stringify(text.slice(0, longest)) + (isCut ? '…' : '');
  }

  /** With the 0 that ends it. A string that goes on for longer than can be shown counts as one element longer than that. */
  private lengthOfString(address: number): number {
    let length = 0;
    for (let unit = 1; unit !== 0 && length <= MOST_ELEMENTS; length++) {
      const units = this.machine.readMemory(address + length, 1);
      if (!units) break;
      [unit] = units;
    }
    return length;
  }

  private member({ name = '', type, offset, width, countedBy }: SourceMember): SourceValue {
    const { unitBits } = this.layout;
    if (width !== undefined)
      return this.part(name, type, Math.floor(offset / unitBits), { start: offset % unitBits, width });
    const array = bare(type);
    if (array?.kind !== 'array' || array.length !== undefined) return this.part(name, type, offset);
    const counter =
      this.form?.kind === 'struct' ? this.form.members.find((each) => each.name === countedBy) : undefined;
    const length = countedBy !== undefined && counter ? Number(this.member(counter).bits() ?? 0n) : 0;
    return this.part(name, { ...array, length }, offset);
  }

  private part(name: string, type: SourceType | undefined, offset: number, field?: Storage['field']): SourceValue {
    const { address, bits, known } = this.storage;
    const shifted = (mask: bigint | undefined): bigint | undefined =>
      mask && mask >> BigInt(offset * this.layout.unitBits);
    const storage =
      address === undefined ? { bits: shifted(bits), known: shifted(known) } : { address: address + offset };
    return new SourceValue(this.functions, name, type, { ...storage, field });
  }
}
