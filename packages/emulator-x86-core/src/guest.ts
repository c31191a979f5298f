import type { Extent, InstructionFacts, JumpTable, RegisterAccess } from '@callframe/emulator-core';
import { Flow, type Operation } from '@callframe/emulator-core/tree';
import { type DecodedInstruction, decode, formatInstruction, Mnemonic, sseMnemonic } from '@callframe/isa-x86';
import { guessJumpTables } from './jump-tables.ts';
import { findOtherRegister } from './processor/named-registers.ts';
import { X86Processor } from './processor/processor.ts';
import { lower } from './semantics/lower.ts';

type X86Operation = Operation<DecodedInstruction>;

const USES_X87_TOP = /^F(?!n|wait|ldcw|ldenv|xsave|xrstor|rstor)/;
/** These keep the rest of a register whose low part they replace. Compilers use them on registers that hold nothing. */
const REPLACES_PART = /^(Set|Cvt|Sqrts|Rounds|Rcpss|Rsqrtss|Mov(s[sd]|[lh]p[sd]|hlps|lhps)$|Pinsr|Punpck|Bs[fr])/;

/** The x86 processor, with all that the core asks of a guest. */
export class X86Guest extends X86Processor {
  decode(bytes: Uint8Array, address: number): X86Operation | undefined {
    const instruction = decode(bytes, 0, this.mode, address);
    return instruction && lower(this, instruction, address);
  }

  describe({ flow, instruction }: X86Operation): InstructionFacts {
    const name = Mnemonic[sseMnemonic(instruction.mnemonic) ?? instruction.mnemonic];
    const effect = effectOf(flow, name);
    const isPlainStore =
      effect === 'copy' ||
      /^(Set|F|Stos|Stmxcsr|Enter|Maskmov|Vp?maskmov|Pextr|Extract|Vextract|Vcvtps2ph|Call|Syscall|Int)/.test(name);
    return {
      text: formatInstruction(instruction, this.mode, this.syntax === 'att' ? 'att' : 'intel'),
      effect,
      updatesMemory: !isPlainStore,
      ignoresDestination: ignoresDestination(name, instruction),
      others: USES_X87_TOP.test(name) ? { reads: /^Fi?ld/.test(name) ? [] : ['st0'], writes: ['st0'] } : undefined,
    };
  }

  override findRegister(name: string): RegisterAccess | undefined {
    return super.findRegister(name) ?? findOtherRegister(this, name);
  }

  override guessJumpTables(
    jumps: readonly X86Operation[],
    operations: ReadonlyMap<number, X86Operation>,
    tables: Map<X86Operation, JumpTable>,
    extent: Extent,
  ): void {
    guessJumpTables(jumps, operations, tables, extent, this);
  }
}

function effectOf(flow: Flow, name: string): InstructionFacts['effect'] {
  if (flow === Flow.Call || flow === Flow.Return) return flow === Flow.Call ? 'call' : 'return';
  if (/^(Mov|Push|Pop$|Leave|Pinsrw)/.test(name)) return 'copy';
  return /^(And|Or)$/.test(name) ? 'mask' : 'other';
}

function ignoresDestination(name: string, { operands, operandSize }: DecodedInstruction): boolean {
  const [first] = operands;
  if (typeof first !== 'number') return false;
  const last = operands.slice(1).findLast((operand) => typeof operand === 'number' || operand.kind === 'memory');
  if (first === last) return first === operands[1] && /^(Xor|Pxor|Sub$|Sbb|Pcmpeq)/.test(name);
  return REPLACES_PART.test(name) || (/^Mov([sz]x)?$/.test(name) && operandSize < 4);
}
