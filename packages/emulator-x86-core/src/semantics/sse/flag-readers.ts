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

/** Whether the program imports a function that reads the flags, or has a `stmxcsr` or `fxsave` (0F AE) that may. */
export function mayReadExceptionFlags({ segments, sections }: Executable, mode: Mode): boolean {
  const imports = new TextDecoder().decode(sections.find(({ name }) => name === '.dynstr')?.bytes);
  if (/fetestexcept|fegetexceptflag|fegetenv|feholdexcept/.test(imports)) return true;
  return segments.some(({ executable, bytes }) => {
    for (let at = executable ? bytes.indexOf(0xae) : -1; at > 0; at = bytes.indexOf(0xae, at + 1)) {
      const store = bytes[at - 1] === 0x0f ? decode(bytes, at - 1, mode) : undefined;
      if (!store) continue;
      const after = following(bytes, at - 1 + store.length, mode);
      if (store.mnemonic === Mnemonic.Stmxcsr && usesFlags(after, store.operands[0] as Memory)) return true;
      // An image that is soon restored only preserves the registers, as in glibc's dynamic linker.
      if (store.mnemonic === Mnemonic.Fxsave && !after.some(({ mnemonic }) => mnemonic === Mnemonic.Fxrstor))
        return true;
    }
    return false;
  });
}

function following(bytes: Uint8Array, start: number, mode: Mode): DecodedInstruction[] {
  const instructions: DecodedInstruction[] = [];
  for (let at = start; instructions.length < lookAhead; ) {
    const instruction = decode(bytes, at, mode);
    if (!instruction) break;
    instructions.push(instruction);
    at += instruction.length;
  }
  return instructions;
}

/**
 * Follows the code after a store of `mxcsr` up to the first branch. The flags count as used if the value is masked with
 * some of their bits, or may decide a branch or leave the function before it has been narrowed to the modes. A negative
 * mask only clears a mode, on the way to loading `mxcsr` again.
 */
function usesFlags(instructions: readonly DecodedInstruction[], slot: Memory): boolean {
  let isLoaded = false;
  for (const instruction of instructions) {
    const name = Mnemonic[instruction.mnemonic];
    isLoaded ||= instruction.operands.some(
      (operand) => isMemory(operand) && operand.displacement === slot.displacement,
    );
    const mask = isLoaded ? maskOf(instruction) : undefined;
    if (mask !== undefined) return (mask & allExceptions) !== 0 && (name === 'Test' || mask >> 16 === 0);
    if (/^(Ret|Call|Jmp|Fnst[se])/.test(name)) return true;
    if (name === 'Ldmxcsr') return false;
    if (name.startsWith('J')) return isLoaded;
  }
  return false;
}

/** The bits that an `and` or `test` with a constant keeps. */
function maskOf({ mnemonic, operands: [target, source] }: DecodedInstruction): number | undefined {
  if ((mnemonic !== Mnemonic.And && mnemonic !== Mnemonic.Test) || !immediateValue(source)) return undefined;
  const isHighByte = typeof target === 'number' && registerClass(target) === RegisterClass.HighByte;
  return immediateValue(source) << (isHighByte ? 8 : 0);
}
