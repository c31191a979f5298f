/** The names of warnings: ours, and those of gcc's that build systems ask for. */

export interface Warning {
  /** gcc's other names that turn the warning on or off, the most specific first. */
  readonly under?: readonly string[];
  /** It is off unless a flag or a pragma names it. */
  readonly isOptional?: boolean;
  /** The program breaks a constraint of the standard, so `-pedantic-errors` makes it an error. */
  readonly isViolation?: boolean;
}

const VIOLATION = { isViolation: true };

export const WARNINGS = {
  'argument-count': {},
  'attribute-warning': {},
  attributes: {},
  'compare-distinct-pointer-types': VIOLATION,
  'constant-conversion': { under: ['overflow'] },
  cpp: {},
  'date-time': { isOptional: true },
  'deprecated-declarations': {},
  'discarded-qualifiers': VIOLATION,
  'division-by-zero': { under: ['div-by-zero'] },
  'empty-body': {},
  'empty-range': {},
  'escape-range': VIOLATION,
  'excess-initializers': VIOLATION,
  'extra-tokens': { under: ['endif-labels'], isViolation: true },
  format: {},
  'format-extra-args': { under: ['format'] },
  'format-security': { under: ['format=2'], isOptional: true },
  'ignored-attributes': { under: ['attributes'] },
  'implicit-function-declaration': { under: ['implicit'], isViolation: true },
  'implicit-int': { under: ['implicit'], isViolation: true },
  'implicitly-unsigned-literal': VIOLATION,
  'incompatible-pointer-types': VIOLATION,
  'int-conversion': VIOLATION,
  'invalid-macro': VIOLATION,
  'invalid-noreturn': {},
  'invalid-stringify': {},
  'macro-redefined': { under: ['builtin-macro-redefined'], isViolation: true },
  main: {},
  'missing-declarations': VIOLATION,
  multichar: {},
  overflow: {},
  parentheses: {},
  pedantic: { isOptional: true, isViolation: true },
  'pointer-integer-compare': VIOLATION,
  'pointer-sign': VIOLATION,
  'pointer-to-int-cast': {},
  'pointer-type-mismatch': { under: ['incompatible-pointer-types'], isViolation: true },
  pragma: { under: ['pragmas'] },
  'predefined-identifier': {},
  'return-mismatch': { under: ['return-type'], isViolation: true },
  'return-stack-address': { under: ['return-local-addr'] },
  'return-type': {},
  'shift-count': { under: ['shift-count-overflow', 'shift-count-negative'] },
  'sizeof-array-argument': {},
  'static-in-inline': VIOLATION,
  'string-compare': { under: ['address'] },
  syntax: VIOLATION,
  'tentative-array': {},
  undef: { isOptional: true },
  'undefined-internal': VIOLATION,
  uninitialized: {},
  'unknown-escape': VIOLATION,
  'unknown-pragmas': {},
  'unused-function': { under: ['unused', 'all'], isOptional: true },
  'unused-result': {},
  'unused-value': { under: ['unused'] },
  'unused-variable': { under: ['unused', 'all'], isOptional: true },
  varargs: {},
  visibility: {},
  vla: { isOptional: true },
} as const satisfies Readonly<Record<string, Warning>>;

export type WarningName = keyof typeof WARNINGS;

/** Warnings of gcc's that we never give. Asking for one is harmless, since no warning changes what a program does. */
const NEVER_GIVEN = `abi absolute-value address-of-packed-member aggregate-return aggressive-loop-optimizations
  alloc-size alloc-size-larger-than alloc-zero alloca alloca-larger-than arith-conversion array-bounds array-compare
  array-parameter attribute-alias bad-function-cast bidi-chars bool-compare bool-operation
  builtin-declaration-mismatch c++-compat c11-c2x-compat c90-c99-compat c99-c11-compat calloc-transposed-args cast-align
  cast-function-type cast-qual char-subscripts clobbered comment comments conversion dangling-else dangling-pointer
  declaration-after-statement deprecated designated-init disabled-optimization discarded-array-qualifiers
  double-promotion duplicate-decl-specifier duplicated-branches duplicated-cond enum-compare enum-conversion
  enum-int-mismatch expansion-to-defined extra flex-array-member-not-at-end float-conversion float-equal
  format-contains-nul format-nonliteral format-overflow format-signedness format-truncation format-y2k format-zero-length
  frame-address frame-larger-than free-nonheap-object ignored-qualifiers implicit-fallthrough infinite-recursion
  init-self inline int-in-bool-context int-to-pointer-cast invalid-memory-model invalid-pch jump-misses-init larger-than
  logical-not-parentheses logical-op long-long maybe-uninitialized memset-elt-size memset-transposed-args
  misleading-indentation mismatched-dealloc missing-attributes missing-braces missing-field-initializers
  missing-format-attribute missing-include-dirs missing-noreturn missing-parameter-type missing-prototypes
  missing-variable-declarations multistatement-macros narrowing nested-externs nonnull nonnull-compare normalized
  null-dereference old-style-declaration old-style-definition openmp-simd overlength-strings override-init
  override-init-side-effects packed packed-bitfield-compat packed-not-aligned padded pointer-arith pointer-compare psabi
  redundant-decls restrict sequence-point shadow shift-negative-value shift-overflow sign-compare sign-conversion
  sizeof-array-div sizeof-pointer-div sizeof-pointer-memaccess stack-protector stack-usage strict-aliasing
  strict-flex-arrays strict-overflow strict-prototypes stringop-overflow stringop-overread stringop-truncation
  suggest-attribute suggest-final-methods suggest-final-types switch switch-bool switch-default switch-enum
  switch-outside-range switch-unreachable sync-nand system-headers tautological-compare traditional
  traditional-conversion trampolines trigraphs type-limits unreachable-code unsafe-loop-optimizations
  unsuffixed-float-constants unused-but-set-parameter unused-but-set-variable unused-const-variable unused-label
  unused-local-typedefs unused-macros unused-parameter use-after-free variadic-macros vector-operation-performance
  vla-larger-than vla-parameter volatile-register-var write-strings zero-length-bounds`;

const GIVEN = new Set(Object.entries<Warning>(WARNINGS).flatMap(([name, { under = [] }]) => [name, ...under]));
const KNOWN = new Set([...GIVEN, ...NEVER_GIVEN.split(/\s+/)]);

/** Whether a name switches any warning of ours. Only then can a request to make it an error be honoured. */
export function isGivenWarning(name: string): boolean {
  return GIVEN.has(name.split('=')[0]);
}

/** A level or a limit may follow the name, as in `shadow=local`. */
export function isWarningName(name: string): boolean {
  return KNOWN.has(name.split('=')[0]);
}
