// What the kit needs of x86 to assemble and link, and to run a listing from a book or a debugger.
import type { Call, Toolchain } from '@callframe/codegen/elf';
import type { ElfObject } from '@callframe/elf';
import { assemble, type CodeStream, type Mode, ObjectStream, processorFor } from '@callframe/isa-x86';
import { completeObject } from '@callframe/object';
import { runtimeObject } from './program/runtime.ts';

const ARGUMENT_REGISTERS = ['rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9'];

function objectOf(source: string, mode: Mode): ElfObject {
  const stream = new ObjectStream(mode);
  assemble(source, stream, { file: 'the call', syntax: 'att' });
  return completeObject(stream.finish());
}

/** A `main` that makes a call by C's convention, and returns its result. The callee may pop its own arguments. */
function callingObject({ name, values }: Call, mode: Mode): ElfObject {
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
function exitProcessObject(mode: Mode): ElfObject {
  const exit =
    mode === 64 ? 'mov %ecx, %edi; and $-16, %rsp' : 'mov 4(%esp), %eax; and $-16, %esp; sub $12, %esp; push %eax';
  return objectOf(`.weak ExitProcess; .type ExitProcess, @function; ExitProcess: ${exit}; call exit`, mode);
}

export function toolchainFor(mode: Mode): Toolchain<CodeStream> {
  return {
    processor: processorFor(mode),
    createObjectStream: () => new ObjectStream(mode),
    assemble,
    runtimeObject: (entry) => runtimeObject(mode, entry),
    callingObject: (call) => callingObject(call, mode),
    supportFor: ({ symbols }) =>
      symbols.some(({ name, section }) => name === 'ExitProcess' && section === 'undefined')
        ? [{ name: 'ExitProcess', content: exitProcessObject(mode) }]
        : [],
  };
}
