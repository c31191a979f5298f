// Gives each function its index and each global its address. The address of a function is its place in the table,
// which is its index plus `FIRST_FUNCTION`.
import {
  compileError,
  type Import,
  type Module,
  Op,
  placeObjects,
  requireDefinitions,
  resultsOf,
  type Signature,
  sizeOf,
} from '@callframe/ir';
import type { FunctionType } from '@callframe/isa-wasm';
import { layout, valueTypeOf } from '../machine-model.ts';
import { FIRST_ADDRESS, FIRST_FUNCTION, GROW_MEMORY, MEMORY_LIMIT, STACK_TOP, WASI_PREFIX } from './memory-map.ts';

export class Symbols {
  readonly imports: readonly Import[];
  /** By index. */
  readonly functionNames: readonly string[];
  /** The stack is left out if nothing uses it, since an engine is slow to make and collect large memories. */
  readonly stackTop: number;
  readonly dataEnd: number;
  /** One object for each distinct type, in the order of their indices. */
  readonly types: FunctionType[] = [];
  private readonly typeIndices = new Map<string, number>();
  private readonly indices: ReadonlyMap<string, number>;
  private readonly addresses = new Map<string, number>();

  constructor(readonly module: Module) {
    this.imports = [...module.symbols.values()].flatMap((symbol) =>
      symbol.kind === 'import' && symbol.signature && (symbol.from || symbol.name.startsWith(WASI_PREFIX))
        ? [symbol]
        : [],
    );
    this.functionNames = [...this.imports, ...module.functions].map(({ name }) => name);
    this.indices = new Map(this.functionNames.map((name, index) => [name, index]));
    requireDefinitions(module, (name) => this.indices.has(name) || name === GROW_MEMORY);
    for (const [name, index] of this.indices) this.addresses.set(name, FIRST_FUNCTION + index);

    const usesStack = module.functions.some(
      (fn) => fn.slots.length > 0 || fn.attributes.reentered || fn.contains(Op.Alloca),
    );
    this.stackTop = usesStack ? STACK_TOP : FIRST_ADDRESS;
    const { offsets, end } = placeObjects(layout, module.globals, this.stackTop);
    for (const [global, address] of offsets) {
      if (address + sizeOf(layout, global.type) >= MEMORY_LIMIT)
        throw compileError('data-too-large', `'${global.name}' does not fit in 2 GiB of memory`, global.origin);
      this.addresses.set(global.name, address);
    }
    this.dataEnd = end;
  }

  /** Null for a weak import that nothing defines. */
  addressOf(name: string): number {
    return this.addresses.get(this.module.resolve(name)) ?? 0;
  }

  /** The index of a function, if a call with this signature can name it directly. */
  calleeOf(name: string, signature: Signature): number | undefined {
    const declared = this.module.signatureOf(name);
    const matches = declared && this.typeIndexOf(declared) === this.typeIndexOf(signature);
    return matches ? this.indices.get(this.module.resolve(name)) : undefined;
  }

  typeOf(signature: Signature): FunctionType {
    return this.types[this.typeIndexOf(signature)];
  }

  typeIndexOf(signature: Signature): number {
    const [taken, given] = [signature.parameters, resultsOf(signature)].map((list) =>
      list.flatMap(({ type }) => this.module.partsOf(type)).map(valueTypeOf),
    );
    const key = `${taken}:${given}`;
    const index = this.typeIndices.get(key) ?? this.types.push({ parameters: taken, results: given }) - 1;
    this.typeIndices.set(key, index);
    return index;
  }
}
