// The macros of GNU as. A body is kept as text, and its arguments replace `\name` before it is assembled. `\@` is a
// number that differs in each expansion, and `\()` ends a name without leaving anything.

import { compileError } from '@callframe/ir/diagnostics';
import type { Context, Macro, MacroParameter } from '../context.ts';
import { MACRO, REPETITION, readBlock, type StatementReader } from './blocks.ts';
import { skipToEndOfFile } from './control.ts';
import type { Directive, Directives } from './directive.ts';

/** A string, a bracket, a run of spaces, a comma, or a run of anything else. */
const PIECE = /"(?:[^"\\]|\\.)*"|[()[\],]|\s+|[^\s"()[\],]+|"/g;
const OPERATOR_AT_END = /[-+*/|&^<>=:]$/;
const OPERATOR_AT_START = /^[-+*/|&^<>=:]/;

/** Splits arguments at commas and spaces, but not inside brackets or strings, nor at spaces beside an operator. */
function splitArguments(text: string): { value: string; start: number }[] {
  const found: { value: string; start: number }[] = [];
  let depth = 0;
  let previous = ',';
  for (const { 0: piece, index } of text.trim().matchAll(PIECE)) {
    const last = found[found.length - 1];
    if (depth === 0 && (piece === ',' || piece.trim() === '')) {
      if (piece === ',' && previous === ',') found.push({ value: '', start: index });
      if (previous !== ',') previous = piece === ',' ? ',' : ' ';
      continue;
    }
    const isJoined =
      previous === ' ' ? OPERATOR_AT_END.test(last.value) || OPERATOR_AT_START.test(piece) : previous !== ',';
    if (isJoined) last.value += piece;
    else found.push({ value: piece, start: index });
    previous = '';
    if ('(['.includes(piece)) depth++;
    else if (')]'.includes(piece) && depth > 0) depth--;
  }
  return found;
}

function unquoted(argument: string): string {
  return /^"(.*)"$/.exec(argument)?.[1] ?? argument;
}

/** `name`, `name=default`, `name:req` or `name:vararg` */
function parseParameter(text: string): MacroParameter {
  const [, name, qualifier, fallback = ''] = /^([\w.$]+)(?::(req|vararg))?(?:=(.*))?$/.exec(text) ?? [];
  if (name === undefined) throw compileError('syntax-error', `'${text}' cannot be a parameter of a macro`);
  return { name, fallback: unquoted(fallback), isRequired: qualifier === 'req', takesRest: qualifier === 'vararg' };
}

/** `.macro name parameters` statements `.endm` */
function define(context: Context): void {
  const { lexer, macros } = context;
  const name = lexer.name().toLowerCase();
  lexer.accept(',');
  const written = splitArguments(lexer.restOfStatement());
  const body = readBlock(context, MACRO);
  if (macros.has(name)) throw compileError('duplicate-macro', `the macro '${name}' is already defined`);
  macros.set(name, { name, parameters: written.map(({ value }) => parseParameter(value)), body });
}

function substitute(body: string, values: ReadonlyMap<string, string>, serial: number): string {
  return body.replace(/\\(\(\)|@|[\w.$]+)/g, (whole, name: string) =>
    name === '()' ? '' : name === '@' ? String(serial) : (values.get(name) ?? whole),
  );
}

/** Reads a macro's arguments, which are given in order or as `name=value`, and assembles its body. */
export function invokeMacro(reader: StatementReader, { name, parameters, body }: Macro): void {
  const { context } = reader;
  const text = context.lexer.restOfStatement().trim();
  const values = new Map<string, string>();
  let position = 0;
  for (const { value, start } of splitArguments(text)) {
    const named = parameters.find(
      (parameter) => value.startsWith(`${parameter.name}=`) && !value.startsWith(`${parameter.name}==`),
    );
    const parameter = named ?? parameters[position++];
    if (!parameter)
      throw compileError('invalid-arguments', `the macro '${name}' takes ${parameters.length} arguments, and no more`);
    const given = parameter.takesRest ? text.slice(start) : value;
    const argument = named ? given.slice(named.name.length + 1) : given;
    values.set(parameter.name, parameter.takesRest ? argument : unquoted(argument));
    if (parameter.takesRest) break;
  }
  for (const parameter of parameters) {
    if (values.get(parameter.name)) continue;
    if (parameter.isRequired)
      throw compileError('invalid-arguments', `the macro '${name}' needs the argument '${parameter.name}'`);
    values.set(parameter.name, parameter.fallback);
  }
  context.macroConditions.push(context.openConditions.length);
  try {
    reader.expand(substitute(body, values, context.macroCount++));
  } finally {
    context.macroConditions.pop();
  }
}

/** `.irp name, values` statements `.endr` assembles the statements once for each value. */
function repeatOver(split: (text: string) => string[]): Directive<StatementReader> {
  return (reader) => {
    const { context } = reader;
    const name = context.lexer.name();
    context.lexer.accept(',');
    const values = split(context.lexer.restOfStatement().trim());
    const body = readBlock(context, REPETITION);
    for (const value of values.length > 0 ? values : [''])
      reader.expand(substitute(body, new Map([[name, value]]), context.macroCount));
  };
}

export const macroDirectives = (): Directives<Directive<StatementReader>> => ({
  '.macro': ({ context }) => define(context),
  '.purgem': ({ context }) => void context.macros.delete(context.lexer.name().toLowerCase()),
  '.exitm': ({ context }) => {
    const outerConditions = context.macroConditions.at(-1);
    if (outerConditions === undefined) throw compileError('syntax-error', '.exitm can stand only in a macro');
    context.openConditions.length = outerConditions;
    skipToEndOfFile(context);
  },
  '.irp': repeatOver((text) => splitArguments(text).map(({ value }) => unquoted(value))),
  '.irpc': repeatOver((text) => [...unquoted(text)]),
});
