import type { Context } from '../context.ts';

/** Reads a directive's arguments, and acts on them. */
export type Directive = (context: Context) => void;

/** Directives by their names. Several names, with spaces between, may share one. */
export type Directives<Handler = Directive> = Readonly<Record<string, Handler>>;

export function byName<Handler>(...tables: readonly Directives<Handler>[]): Map<string, Handler> {
  const entries = tables.flatMap((table) => Object.entries(table));
  return new Map(entries.flatMap(([names, handler]) => names.split(' ').map((name) => [name, handler] as const)));
}

/** For directives that change nothing in a static x86 program. */
export function ignore({ lexer }: Context): void {
  while (!lexer.atEnd) lexer.next();
}
