// What JavaScript needs to know to call a module's functions and to be called by it. WebAssembly's own types do not tell
// a string from a number or signed from unsigned, so a module keeps this as JSON in a custom section.
import {
  bitsOf,
  isFloat,
  type Parameter,
  resultsOf,
  type Signature,
  type SourceDeclaration,
  type SourceType,
  Type,
} from '@callframe/ir';

export const INTERFACE_SECTION = 'callframe.interface';

/** One argument or result. */
export type Passed = { readonly name?: string } & (
  | { readonly kind: 'float' | 'boolean' }
  | { readonly kind: 'integer'; readonly bits: number; readonly isUnsigned: boolean }
  /** `array` names the typed array that holds what it points to, if the source says. */
  | { readonly kind: 'pointer'; readonly array?: string; readonly isConstant?: boolean; readonly isText?: boolean }
  /** A struct by value. The function is given an address, and may change what lies there. */
  | { readonly kind: 'struct'; readonly size: number }
);

export interface FunctionInterface {
  readonly name: string;
  readonly parameters: readonly Passed[];
  readonly results: readonly Passed[];
  /** Set if one more result follows, which is an exception or null. */
  readonly throws: boolean;
}

export interface ModuleInterface {
  readonly exports: readonly FunctionInterface[];
  readonly imports: readonly (FunctionInterface & { readonly module: string })[];
  /** The address of the global that points at the newest frame of roots, if the module has `ref`s. */
  readonly rootFrames?: number;
}

/** Describes a legal signature, with the source's types where they can be matched to its parameters. */
export function describeFunction(name: string, signature: Signature, source?: SourceDeclaration): FunctionInterface {
  const declared = unqualified(source?.type).type;
  const typed = declared?.kind === 'function' ? declared : undefined;
  // Legalisation puts the address for a struct result first, and that of the variadic arguments last.
  const legal = [
    ...(typed?.result && !signature.result ? [undefined] : []),
    ...(typed?.parameters ?? []),
    ...(typed?.isVariadic ? [undefined] : []),
  ];
  const types = legal.length === signature.parameters.length ? legal : [];
  const results = resultsOf(signature);
  return {
    name,
    parameters: signature.parameters.map((parameter, index) => describe(parameter, types[index])),
    results: results.filter(({ isException }) => !isException).map((result) => describe(result, typed?.result)),
    throws: results.some(({ isException }) => isException),
  };
}

function unqualified(given: SourceType | undefined): { type: SourceType | undefined; isConstant: boolean } {
  let [type, isConstant] = [given, false];
  while (type?.kind === 'alias' || type?.kind === 'const' || type?.kind === 'volatile') {
    isConstant ||= type.kind === 'const';
    type = type.of;
  }
  return { type, isConstant };
}

function describe({ name, type, extension }: Parameter, source: SourceType | undefined): Passed {
  const { type: declared } = unqualified(source);
  if (isFloat(type)) return { name, kind: 'float' };
  if (type !== Type.Ptr) {
    const encoding = declared?.kind === 'basic' ? declared.encoding : undefined;
    if (encoding === 'boolean') return { name, kind: 'boolean' };
    const isUnsignedEnum = declared?.kind === 'enum' && declared.values.every(({ value }) => value >= 0n);
    const isUnsigned = extension === 'zero' || isUnsignedEnum || encoding?.startsWith('unsigned') === true;
    return { name, kind: 'integer', bits: bitsOf(type as Type), isUnsigned };
  }
  if (declared?.kind === 'struct' || declared?.kind === 'union')
    return { name, kind: 'struct', size: declared.size ?? 0 };
  const { type: element, isConstant } = unqualified(declared?.kind === 'pointer' ? declared.of : undefined);
  if (element?.kind !== 'basic') return { name, kind: 'pointer', isConstant };
  return {
    name,
    kind: 'pointer',
    array: arrayFor(element.encoding, element.size),
    isConstant,
    isText: element.name === 'char',
  };
}

function arrayFor(encoding: string, size: number): string | undefined {
  if (size > 8) return undefined;
  if (encoding === 'float') return `Float${8 * size}Array`;
  return `${size === 8 ? 'Big' : ''}${encoding.startsWith('signed') ? 'Int' : 'Uint'}${8 * size}Array`;
}

/** Whether JavaScript is given a string for this value: it is for C's `const char *`. Other pointers are addresses. */
export function arrivesAsString(passed: Passed): boolean {
  return passed.kind === 'pointer' && passed.isText === true && passed.isConstant === true;
}
