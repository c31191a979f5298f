import type { Register } from '@callframe/codegen';
import { isFloat, isVector, Type } from '@callframe/ir';
import { generalRegister, type Register as Named, registerName, vectorRegister } from '@callframe/isa-x86';

/** The allocator's numbers for the general registers, whatever their width. The vector registers follow them. */
export enum General {
  Ax,
  Cx,
  Dx,
  Bx,
  Sp,
  Bp,
  Si,
  Di,
  R11 = 11,
}

export const FIRST_VECTOR = 16;
/** The top of the x87 stack, where some results travel. The allocator never sees it. */
export const X87_TOP = 32;

/** Indices into `RegisterFile.classes`. */
export enum Bank {
  General,
  Vector,
  /** An `f80` lives in memory, and is on the x87 stack only within one instruction. */
  Extended,
}

export function bankOfType(type: Type): Bank {
  if (type === Type.F80) return Bank.Extended;
  return isFloat(type) || isVector(type) ? Bank.Vector : Bank.General;
}

export function bankOf(register: Register): Bank {
  if (register === X87_TOP) return Bank.Extended;
  return register < FIRST_VECTOR ? Bank.General : Bank.Vector;
}

/** The register as an instruction names it, for an operand of `size` bytes. */
export function named(register: Register, size: number): Named {
  return register < FIRST_VECTOR ? generalRegister(register, size) : vectorRegister(register - FIRST_VECTOR, size);
}

export function nameOf(register: Register, wordSize: number): string {
  return register === X87_TOP ? 'st0' : registerName(named(register, wordSize));
}

/** The last vector register is never allocated: moves from memory to memory pass through it. */
export function scratchVector(wordSize: number): Register {
  return FIRST_VECTOR + 2 * wordSize - 1;
}

/** Every general and vector register of a machine. */
export function allRegisters(wordSize: number): Register[] {
  const general = Array.from({ length: 2 * wordSize }, (_, number) => number);
  return [...general, ...general.map((number) => FIRST_VECTOR + number)];
}

/** The register that has this name at any width. */
export function registerCalled(name: string, wordSize: number): Register | undefined {
  const sizes = [wordSize, 4, 2, 1];
  const xmmName = name.replace(/^ymm/, 'xmm');
  return allRegisters(wordSize).find((register) => sizes.some((size) => nameOf(register, size) === xmmName));
}

/** On x86-64, DWARF numbers the first eight registers in the order rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp. */
const DWARF_NUMBERS_64 = [0, 2, 1, 3, 7, 6, 4, 5];

/** The number by which unwind tables know a register. */
export function dwarfNumber(register: Register, wordSize: number): number {
  if (wordSize === 4) return register;
  return register >= FIRST_VECTOR ? register + 1 : (DWARF_NUMBERS_64[register] ?? register);
}
