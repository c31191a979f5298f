// What a listing from a book or a debugger needs to run as a program.

import type { ElfObject } from '@callframe/elf';
import { compileError } from '@callframe/ir';
import { assemble, type Mode, ObjectStream } from '@callframe/isa-x86';
import { completeObject, type ObjectSymbol } from '@callframe/object';

const ARGUMENT = String.raw`-?\d\w*|'(?:[^'\\]|\\.)'|"(?:[^"\\]|\\.)*"`;
const CALL = new RegExp(String.raw`^([\w.$@?]+)\s*(?:\(\s*((?:(?:${ARGUMENT})\s*(?:,\s*|(?=\))))*)\))?$`);
const ARGUMENT_REGISTERS = ['rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9'];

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

function objectOf(source: string, mode: Mode): ElfObject {
  const stream = new ObjectStream(mode);
  assemble(source, stream, { file: 'the call', syntax: 'att' });
  return completeObject(stream.finish());
}

/** A `main` that makes a call by C's convention, and returns its result. The callee may pop its own arguments. */
export function callingObject({ name, values }: Call, mode: Mode): ElfObject {
  const [word, sp, bp] = mode === 64 ? [8, '%rsp', '%rbp'] : [4, '%esp', '%ebp'];
  const registers = mode === 64 ? ARGUMENT_REGISTERS : [];
  const strings = values.map((value, index) => (value[0] === '"' ? `.Ltext${index}: .string ${value}` : ''));
  const operands = values.map((value, index) => (value[0] === '"' ? `$.Ltext${index}` : `$${value}`));
  const stacked = operands.slice(registers.length).reverse();
  // The return address and the frame pointer are on the stack already, and a call needs it aligned to 16 bytes.
  const padding = (-(2 + stacked.length) * word) & 15;
  const lines = [
    `.data; ${strings.join(';')}`,
    '.text; .globl main; .type main, @function; main: .cfi_startproc',
    `push ${bp}; .cfi_def_cfa_offset ${2 * word}; .cfi_offset ${bp}, ${-2 * word}`,
    `mov ${sp}, ${bp}; .cfi_def_cfa_register ${bp}`,
    padding > 0 ? `sub $${padding}, ${sp}` : '',
    ...stacked.map((operand) => (mode === 64 ? `mov ${operand}, %rax; push %rax` : `push ${operand}`)),
    ...operands.slice(0, registers.length).map((operand, index) => `mov ${operand}, %${registers[index]}`),
    `call "${name}"; leave; .cfi_def_cfa ${sp}, ${word}; ret; .cfi_endproc; .size main, . - main`,
  ];
  return objectOf(lines.join('\n'), mode);
}

/** Windows' `ExitProcess`, with which MASM's textbooks end every program. */
export function exitProcessObject(mode: Mode): ElfObject {
  const exit =
    mode === 64 ? 'mov %ecx, %edi; and $-16, %rsp' : 'mov 4(%esp), %eax; and $-16, %esp; sub $12, %esp; push %eax';
  return objectOf(`.weak ExitProcess; .type ExitProcess, @function; ExitProcess: ${exit}; call exit`, mode);
}
