import { compileError } from '../diagnostics/diagnostic.ts';
import type { SourcePosition } from './details.ts';
import type { IrFunction } from './function.ts';
import type { DataLayout } from './layout.ts';
import type { SourceDeclaration } from './source.ts';
import type { HostName, Linkage, SymbolAttributes } from './symbols.ts';
import { bitsOf, type DataType, resultsOf, returnsAggregate, type Signature, Type } from './types.ts';

/** The address of a symbol, moved by some units. */
export interface Address {
  readonly symbol: string;
  readonly addend: number;
}

/** A global's first content as it lies in memory. What `units` does not reach is zero. */
export interface Image {
  readonly kind: 'image';
  /** A `Uint16Array` if the layout's unit is 16 bits wide. */
  readonly units: Uint8Array | Uint16Array;
  /** Pointers to fill in, in ascending order of offset. */
  readonly relocations: readonly (Address & { readonly offset: number })[];
}

/** A portable first content: the bits of each scalar in the global's type, in order. Those left out are zero. */
export interface Scalars {
  readonly kind: 'scalars';
  readonly values: readonly (bigint | Address)[];
}

/** Memory that lasts as long as the program. */
export interface Global extends SymbolAttributes {
  readonly kind: 'global';
  name: string;
  linkage: Linkage;
  readonly type: DataType;
  /** Overrides the type's alignment. */
  readonly alignment?: number;
  /** The program never writes it. */
  readOnly?: boolean;
  /** Something out of the IR's sight, such as assembly code or a debugger, may read or write it. */
  readonly used?: boolean;
  /** All zeros if absent. In a bound module it is always an image. */
  initializer?: Image | Scalars;
  readonly origin?: SourcePosition;
  readonly source?: SourceDeclaration;
}

/** A name that another module or the host defines. */
export interface Import extends SymbolAttributes {
  readonly kind: 'import';
  name: string;
  /** If `weak`, the name may stay undefined, and its address is then null. */
  linkage: 'external' | 'weak';
  /** Present if it is a function. */
  readonly signature?: Signature;
  /** Present if the host supplies the function. Linking then never puts another module's definition in its place. */
  from?: HostName;
  /** Set if the signature may disagree with the definition's, as C allows. Linking then adapts the calls. */
  unchecked?: boolean;
  source?: SourceDeclaration;
}

/** A second name for a function or global that this module defines. */
export interface Alias extends SymbolAttributes {
  readonly kind: 'alias';
  name: string;
  linkage: Linkage;
  target: string;
}

/** Anything with a name in a module. */
export type ModuleSymbol = IrFunction | Global | Import | Alias;

/**
 * How a legal module represents the scalar types that its backend cannot hold: each is split into words, least
 * significant first. Signatures keep the original types, while block parameters, arguments and returned values list
 * the words; a call gives the first word of its result, and `result` instructions give the others.
 * @internal
 */
export interface Splitting {
  readonly word: Type;
  readonly types: readonly Type[];
}

/** Functions and globals that are compiled together. Steps such as `bind` and `legalize` change it in place. */
export class Module {
  /** Usually the path of the source file. */
  name: string;
  /** Absent while the module is portable. */
  layout: DataLayout | undefined;
  /**
   * Set by `legalize`.
   * @internal
   */
  splitting: Splitting | undefined;
  /** Set by `legalize`: the signature that each function and import had before. A host's interface is checked by these. */
  boundSignatures: ReadonlyMap<string, Signature | undefined> | undefined;
  /** In the order of definition. */
  readonly symbols = new Map<string, ModuleSymbol>();
  private readonly lastSuffixes = new Map<string, number>();

  constructor(name = 'module', layout?: DataLayout) {
    this.name = name;
    this.layout = layout;
  }

  /** Whether `legalize` has run. */
  get isLegal(): boolean {
    return this.splitting !== undefined;
  }

  /** A fresh array of the functions that the module defines. */
  get functions(): IrFunction[] {
    return [...this.symbols.values()].filter((symbol) => symbol.kind === 'function');
  }

  /** A fresh array of the globals that the module defines. */
  get globals(): Global[] {
    return [...this.symbols.values()].filter((symbol) => symbol.kind === 'global');
  }

  /** An independent copy, for instance to build one module for several targets. */
  clone(): Module {
    const copy = new Module(this.name, this.layout);
    copy.splitting = this.splitting;
    copy.boundSignatures = this.boundSignatures;
    for (const [name, symbol] of this.symbols)
      copy.symbols.set(name, symbol.kind === 'function' ? symbol.clone() : { ...symbol });
    return copy;
  }

  /** Adds a definition, which takes the place of an import of the same name. */
  define<Definition extends Exclude<ModuleSymbol, Import>>(definition: Definition): Definition {
    const { name } = definition;
    if ((this.symbols.get(name)?.kind ?? 'import') !== 'import') {
      const origin = definition.kind === 'alias' ? undefined : definition.origin;
      throw compileError('duplicate-symbol', `'${name}' is defined twice`, origin);
    }
    this.symbols.delete(name);
    this.symbols.set(name, definition);
    return definition;
  }

  /** Declares a function, or without a signature a global, unless the module already has the name. */
  import(name: string, signature?: Signature, linkage: Import['linkage'] = 'external'): void {
    if (!this.symbols.has(name)) this.symbols.set(name, { kind: 'import', name, linkage, signature });
  }

  /** Declares a function that the host supplies, such as a JavaScript function or a Java method. */
  importFromHost(name: string, signature: Signature, from: HostName): void {
    if ((this.symbols.get(name)?.kind ?? 'import') !== 'import') {
      throw compileError('duplicate-symbol', `'${name}' is both defined and imported`);
    }
    this.symbols.set(name, { kind: 'import', name, linkage: 'external', signature, from });
  }

  /** `stem` itself if no symbol has that name, else `stem.1`, `stem.2` and so on. */
  freshName(stem: string): string {
    let name = stem;
    while (this.symbols.has(name)) {
      const suffix = (this.lastSuffixes.get(stem) ?? 0) + 1;
      this.lastSuffixes.set(stem, suffix);
      name = `${stem}.${suffix}`;
    }
    return name;
  }

  /** The name itself, or its target if it is an alias. */
  resolve(name: string): string {
    const symbol = this.symbols.get(name);
    return symbol?.kind === 'alias' ? symbol.target : name;
  }

  /** The signature of a function that the module defines or imports. */
  signatureOf(name: string): Signature | undefined {
    const named = this.symbols.get(name);
    const symbol = named?.kind === 'alias' ? this.symbols.get(named.target) : named;
    return symbol?.kind === 'function' || symbol?.kind === 'import' ? symbol.signature : undefined;
  }

  /** The types of the values that stand for a parameter or result of this type: one, unless it is split. */
  partsOf(type: DataType): Type[] {
    if (typeof type !== 'number') return [Type.Ptr];
    if (!this.splitting?.types.includes(type)) return [type];
    const { word } = this.splitting;
    return bitsOf(type) < bitsOf(word) ? [Type.I32] : new Array(bitsOf(type) / bitsOf(word)).fill(word);
  }

  /** The types of the values that a function with this signature returns. An aggregate is returned by its address. */
  resultTypes(signature: Signature): Type[] {
    return resultsOf(signature).flatMap(({ type }) => this.partsOf(type));
  }

  /** The types of a call's operands: the callee, the address for an aggregate result, and the arguments. */
  callTypes(signature: Signature): Type[] {
    const leading = returnsAggregate(signature) ? [Type.Ptr, Type.Ptr] : [Type.Ptr];
    return [...leading, ...signature.parameters.flatMap(({ type }) => this.partsOf(type))];
  }
}
