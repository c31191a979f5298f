// What a listing from a book or a debugger needs to run as a program.
import type { ElfObject } from '@callframe/elf';
import { compileError } from '@callframe/ir';
import type { ObjectSymbol } from '@callframe/object';

const ARGUMENT = String.raw`-?\d\w*|'(?:[^'\\]|\\.)'|"(?:[^"\\]|\\.)*"`;
const CALL = new RegExp(String.raw`^([\w.$@?]+)\s*(?:\(\s*((?:(?:${ARGUMENT})\s*(?:,\s*|(?=\))))*)\))?$`);

/** A function to run instead of `main`, and its arguments as they were written. */
export interface Call {
  readonly name: string;
  readonly values: readonly string[];
}

export function parseCall(text: string): Call {
  const [, name, list = ''] = CALL.exec(text.trim()) ?? [];
  if (name === undefined || name === 'main')
    throw compileError(
      'invalid-setting',
      `'call' takes a function other than main, with integers or strings, as in 'sum(1, 2)'; not '${text}'`,
    );
  return { name, values: list.match(new RegExp(ARGUMENT, 'g')) ?? [] };
}

/**
 * Lets start-up code find a listing's entry although no `.globl` names it. The new symbols are weak, so that they yield
 * to real definitions. With a `call`, the entry is that function, and the listing's own `main` is set aside.
 */
export function exposeEntry(object: ElfObject, call: Call | undefined): ElfObject {
  const isDefined = (name: string) => (symbol: ObjectSymbol) =>
    symbol.name === name && typeof symbol.section === 'number';
  const symbols = object.symbols.map(
    (symbol): ObjectSymbol =>
      call && (isDefined('main')(symbol) || isDefined('_start')(symbol)) ? { ...symbol, binding: 'local' } : symbol,
  );
  for (const name of call ? [call.name] : ['main', '_start']) {
    // Visual C++ puts an underscore before the names of C.
    const entry = symbols.find(isDefined(name)) ?? symbols.find(isDefined(`_${name}`));
    if (entry && (entry.binding === 'local' || entry.name !== name)) symbols.push({ ...entry, name, binding: 'weak' });
  }
  return { ...object, symbols };
}
