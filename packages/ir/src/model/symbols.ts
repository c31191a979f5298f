// What every kind of symbol has in common.

/** Who sees a definition: its module alone, every module, or every module unless another defines the name too. */
export type Linkage = 'internal' | 'external' | 'weak';

/** What linkers, loaders and hosts are told of a symbol. A backend refuses an attribute that it cannot honour. */
export interface SymbolAttributes {
  /** In a shared library, a `hidden` symbol is not exported, and a `protected` one is but cannot be interposed. */
  visibility?: 'hidden' | 'protected';
  /** The dynamic linker may put another definition in this one's place, so nothing may rely on its body or content. */
  interposable?: boolean;
  /** The section of the object file that holds the definition. */
  section?: string;
  /** Each thread has its own copy of this global. */
  threadLocal?: boolean;
  /** The name by which the host calls this function. The definition is kept even if nothing else refers to it. */
  exportName?: string;
  /** Although the name may be that of a C library function, calls of it stay calls. */
  noBuiltin?: boolean;
}

/** A function of the host: a WebAssembly import, or a Java class and its method. */
export interface HostName {
  readonly module: string;
  readonly name: string;
}

/** Whether linking or loading may still replace a definition, so that it cannot be inlined, summarised or folded. */
export function isReplaceable(symbol: SymbolAttributes & { readonly linkage: Linkage }): boolean {
  return symbol.linkage === 'weak' || (symbol.interposable === true && symbol.linkage !== 'internal');
}

/** A copy of a symbol's attributes alone. */
export function symbolAttributesOf(symbol: SymbolAttributes): SymbolAttributes {
  const { visibility, interposable, section, threadLocal, exportName, noBuiltin } = symbol;
  return { visibility, interposable, section, threadLocal, exportName, noBuiltin };
}

/**
 * The global that points at the newest frame of roots, or is null. A frame is a row of pointer-sized words: the frame
 * before it, a count, and that many `ref`s.
 */
export const ROOT_FRAMES = '__root_frames';
