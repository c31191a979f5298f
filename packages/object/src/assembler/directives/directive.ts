import type { Context } from '../context.ts';

/** Reads a directive's arguments, and acts on them. */
export type Directive<C = Context> = (context: C) => void;

/** Directives by their names. Several names, with spaces between, may share one. */
export type Directives<Handler = Directive> = Readonly<Record<string, Handler>>;

/** Joins tables into one map. Of two directives with one name, the later wins. */
export function directivesByName<Handler>(...tables: readonly Directives<Handler>[]): Map<string, Handler> {
  const entries = tables.flatMap((table) => Object.entries(table));
  return new Map(entries.flatMap(([names, handler]) => names.split(' ').map((name) => [name, handler] as const)));
}
