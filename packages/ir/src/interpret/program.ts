import { alignmentOf, type DataLayout, sizeOf } from '../model/layout.ts';
import type { Address, Module, ModuleSymbol } from '../model/module.ts';
import { normalize } from '../model/opcode-table.ts';
import { bitsOf, type DataType, isScalar, Type } from '../model/types.ts';
import { Memory } from './memory.ts';

/** A module in memory: every symbol has an address, and every global its first content. */
export class Program {
  readonly memory: Memory;
  private readonly addresses = new Map<string, bigint>();
  private readonly symbols = new Map<bigint, ModuleSymbol>();
  private readonly globals: { name: string; start: number; end: number }[] = [];

  constructor(
    readonly module: Module,
    readonly layout: DataLayout,
  ) {
    const memory = new Memory(layout);
    this.memory = memory;
    for (const symbol of module.symbols.values()) {
      if (symbol.kind === 'alias' || (symbol.kind === 'import' && symbol.linkage === 'weak')) continue;
      const type = symbol.kind === 'global' ? symbol.type : Type.I8;
      const alignment = (symbol.kind === 'global' && symbol.alignment) || alignmentOf(layout, type);
      const address = memory.allocate(Math.max(sizeOf(layout, type), 1), alignment);
      this.addresses.set(symbol.name, address);
      this.symbols.set(address, symbol);
      const start = memory.unsigned(address);
      if (symbol.kind === 'global') this.globals.push({ name: symbol.name, start, end: start + sizeOf(layout, type) });
    }
    for (const { name, initializer } of module.globals) {
      if (initializer?.kind !== 'image') continue;
      const start = this.addressOf(name);
      memory.view(start, initializer.units.length).set(initializer.units);
      for (const { offset, symbol, addend } of initializer.relocations) {
        memory.store(Type.Ptr, start + BigInt(offset), this.addressOf(symbol) + BigInt(addend));
      }
    }
  }

  addressOf(name: string): bigint {
    const symbol = this.module.symbols.get(name);
    return this.addresses.get(symbol?.kind === 'alias' ? symbol.target : name) ?? 0n;
  }

  symbolAt(address: bigint): ModuleSymbol | undefined {
    return this.symbols.get(address);
  }

  /** The global that an address is inside, and how far in. */
  globalAt(address: bigint): Address | undefined {
    const at = this.memory.unsigned(address);
    const global = this.globals.find(({ start, end }) => start <= at && at < end);
    return global && { symbol: global.name, addend: at - global.start };
  }

  /** A value's words: just the value, unless legalisation has split its type. */
  split(type: DataType, bits: bigint): bigint[] {
    return this.module.partsOf(type).map((part, index) => this.memory.wrap(part, bits >> BigInt(index * bitsOf(part))));
  }

  /** Takes the words of one value off the front of a list. */
  join(type: DataType, words: bigint[]): bigint {
    let bits = 0n;
    for (const [index, part] of this.module.partsOf(type).entries()) {
      bits |= BigInt.asUintN(bitsOf(part), words.shift() ?? 0n) << BigInt(index * bitsOf(part));
    }
    return normalize(isScalar(type) ? type : Type.Ptr, bits);
  }
}
