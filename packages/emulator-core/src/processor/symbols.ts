import type { CodeSymbol, StackFrame } from '@callframe/machine';

/** A program's functions, by address. */
export class Symbols {
  readonly all: readonly CodeSymbol[];

  /** Of several names for one address, the first is used. */
  constructor(symbols: readonly CodeSymbol[]) {
    this.all = symbols.toSorted((first, second) => first.address - second.address);
  }

  containing(address: number): CodeSymbol | undefined {
    const { all } = this;
    let after = 0;
    for (let end = all.length; after < end; ) {
      const middle = (after + end) >> 1;
      if (all[middle].address <= address) after = middle + 1;
      else end = middle;
    }
    while (after > 1 && all[after - 2].address === all[after - 1].address) after--;
    return after > 0 && address < all[after - 1].address + all[after - 1].size ? all[after - 1] : undefined;
  }

  frameAt(address: number): StackFrame {
    const symbol = this.containing(address);
    return symbol ? { function: symbol.name, address, offset: address - symbol.address } : { address };
  }
}
