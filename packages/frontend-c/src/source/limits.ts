/**
 * Bounds that turn runaway input into a located error. Each is far above what real programs need; docs/c.md lists them.
 * The depths are what keeps every recursive stage within the JavaScript stack.
 */
export const LIMITS = {
  errors: 20,
  includeDepth: 200,
  inclusions: 200_000,
  sourceBytes: 2 ** 30,
  tokens: 2 ** 25,
  /** Tokens that macros may produce for one use in the source, and for the whole file. */
  expansionTokens: 2 ** 24,
  totalExpansionTokens: 2 ** 26,
  /** The length of one token, which `#` and `##` could otherwise double again and again. */
  pastedBytes: 2 ** 24,
  nesting: 512,
  objectSize: 2 ** 31 - 1,
  /** How far into an object its initialiser may reach, in addressable units. */
  initializedSize: 2 ** 28,
  initializerElements: 2 ** 24,
} as const;
