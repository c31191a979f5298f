import type { CodeSymbol, DataSymbol, StackFrame } from '@callframe/machine';

/** A function. The code of an indirect one only chooses among implementations, and returns the address of one. */
export interface FunctionSymbol extends CodeSymbol {
  readonly isIndirect?: boolean;
}

/** The functions and variables of a program and of the libraries that it has loaded so far. */
export class Symbols {
  /** In order of address. Of several names for one address, the first is used. */
  all: readonly FunctionSymbol[] = [];
  data: readonly DataSymbol[] = [];
  private readonly byName = new Map<string, FunctionSymbol>();

  /** As in dynamic linking, the first definition of a name wins. */
  add(functions: readonly FunctionSymbol[], data: readonly DataSymbol[]): void {
    // A run that has been rewound to a snapshot loads its libraries again, so they may be known already.
    const [first] = functions;
    if (first && this.all.some(({ name, address }) => name === first.name && address === first.address)) return;
    this.all = [...this.all, ...functions].sort((left, right) => left.address - right.address);
    this.data = [...this.data, ...data];
    for (const symbol of [...functions, ...data])
      if (!this.byName.has(symbol.name)) this.byName.set(symbol.name, symbol);
  }

  named(name: string): FunctionSymbol | undefined {
    return this.byName.get(name);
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
