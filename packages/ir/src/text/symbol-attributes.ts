// A symbol's attributes, which follow its type or signature:
//
//   attribute = "hidden" | "protected" | "interposable" | "threadlocal" | "nobuiltin" | "section" string | "export" string
import type { SymbolAttributes } from '../model/symbols.ts';
import type { Scanner } from './scanner.ts';
import { quote } from './spelling.ts';

const MARKS = { interposable: 'interposable', threadlocal: 'threadLocal', nobuiltin: 'noBuiltin' } as const;
const TEXTS = { section: 'section', export: 'exportName' } as const;

/** Each attribute with a space before it. */
export function printSymbolAttributes(symbol: SymbolAttributes): string {
  let text = symbol.visibility ? ` ${symbol.visibility}` : '';
  for (const [word, key] of Object.entries(MARKS)) if (symbol[key]) text += ` ${word}`;
  for (const [word, key] of Object.entries(TEXTS))
    if (symbol[key] !== undefined) text += ` ${word} ${quote(symbol[key])}`;
  return text;
}

/** Reads the attributes that come next, if any. */
export function parseSymbolAttributes(scanner: Scanner): SymbolAttributes {
  const attributes: SymbolAttributes = {};
  for (;;) {
    const { token } = scanner;
    if (token === 'hidden' || token === 'protected') attributes.visibility = scanner.oneOf([token]);
    else if (Object.hasOwn(MARKS, token)) attributes[MARKS[scanner.take() as keyof typeof MARKS]] = true;
    else if (Object.hasOwn(TEXTS, token)) attributes[TEXTS[scanner.take() as keyof typeof TEXTS]] = scanner.string();
    else return attributes;
  }
}
