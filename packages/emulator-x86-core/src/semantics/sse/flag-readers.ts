import type { Executable } from '@callframe/elf';
import {
  type DecodedInstruction,
  decode,
  type Memory,
  Mnemonic,
  type Mode,
  RegisterClass,
  registerClass,
} from '@callframe/isa-x86';
import { allExceptions } from '../../processor/float-exceptions.ts';
import { immediateValue, isMemory } from '../builder.ts';

/*
 * Keeping SSE's exception flags makes floating-point code several times slower, so it starts only when a program loads
 * `mxcsr`, as it must to clear a flag or change a mode. But a program can also read the flags without ever clearing
 * them, and then they must have been kept from its first instruction. Such a program is recognised by its code.
 *
 * Having `stmxcsr` is not the sign, since every C library uses that to learn the rounding mode.
 */

const lookAhead = 24;

/** Whether the program imports a function that reads the flags, or has a `stmxcsr` (0F AE /3) that may. */
export function mayReadExceptionFlags({ segments, sections }: Executable, mode: Mode): boolean {
  const imports = new TextDecoder().decode(sections.find(({ name }) => name === '.dynstr')?.bytes);
  if (/fetestexcept|fegetexceptflag|fegetenv|feholdexcept/.test(imports)) return true;
  return segments.some(({ executable, bytes }) => {
    for (let at = executable ? bytes.indexOf(0xae) : -1; at > 0; at = bytes.indexOf(0xae, at + 1)) {
      const store = bytes[at - 1] === 0x0f && (bytes[at + 1] & 0x38) === 0x18 ? decode(bytes, at - 1, mode) : undefined;
      if (store && usesFlags(bytes, at - 1 + store.length, mode, store.operands[0] as Memory)) return true;
    }
    return false;
  });
}

/**
 * Follows the code after a store of `mxcsr` up to the first branch. The flags count as used if the value is masked with
 * some of their bits, or may leave the function, by a return or a call, before it has been narrowed to the modes.
 */
function usesFlags(bytes: Uint8Array, start: number, mode: Mode, slot: Memory): boolean {
  let isLoaded = false;
  for (let at = start, count = 0; count < lookAhead; count++) {
    const instruction = decode(bytes, at, mode);
    if (!instruction) return false;
    const { mnemonic, operands, length } = instruction;
    const name = Mnemonic[mnemonic];
    isLoaded ||= operands.some((operand) => isMemory(operand) && operand.displacement === slot.displacement);
    const mask = isLoaded ? maskOf(instruction) : undefined;
    if (mask !== undefined) return (mask & allExceptions) !== 0 && (mask & 0xffc0) === 0;
    if (/^(Ret|Call|Jmp|Fnst[se])/.test(name)) return true;
    if (/^(J|Ldmxcsr)/.test(name)) return false;
    at += length;
  }
  return false;
}

/** The bits that an `and` or `test` with a constant keeps. */
function maskOf({ mnemonic, operands: [target, source] }: DecodedInstruction): number | undefined {
  if ((mnemonic !== Mnemonic.And && mnemonic !== Mnemonic.Test) || !immediateValue(source)) return undefined;
  const isHighByte = typeof target === 'number' && registerClass(target) === RegisterClass.HighByte;
  return immediateValue(source) << (isHighByte ? 8 : 0);
}
