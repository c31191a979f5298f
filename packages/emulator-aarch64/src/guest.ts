import type { Extent, InstructionFacts, JumpTable } from '@callframe/emulator-core';
import { Flow, Operation } from '@callframe/emulator-core/tree';
import { decode, decodeAlias, disassemble } from '@callframe/isa-aarch64';
import { guessJumpTables } from './jump-tables.ts';
import { AArch64Processor, type Decoded } from './processor/processor.ts';
import { Builder } from './semantics/builder.ts';
import { semanticsOf } from './semantics/table.ts';

const COPIES = /^(f?mov|(ld|st)(u?r(s?[bhw])?|n?p))$/;
const UPDATES_MEMORY = /^(cas|swp|ld(add|clr|eor|set|[su]m))/;

/** The AArch64 processor, with all that the core asks of a guest. */
export class AArch64Guest extends AArch64Processor {
  decode(bytes: Uint8Array, address: number): Operation<Decoded> | undefined {
    if (address % 4 !== 0) return undefined;
    const word = bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24);
    const instruction = decode(word);
    if (!instruction) return undefined;
    const { mnemonic, operands } = instruction;
    const operation = new Operation(address, 4, { mnemonic, operands, word });
    semanticsOf(mnemonic, operands[0])(new Builder(this, operation), ...(operands as never[]));
    return operation;
  }

  describe({ flow, address, instruction: { word } }: Operation<Decoded>): InstructionFacts {
    const { mnemonic = '', operands = [] } = decodeAlias(word) ?? {};
    const [target] = operands;
    return {
      text: disassemble(word, address),
      effect: effectOf(flow, mnemonic),
      updatesMemory: UPDATES_MEMORY.test(mnemonic),
      // Compilers fill a register piece by piece, starting from one that holds nothing.
      ignoresDestination:
        /^(bfi|bfxil)$/.test(mnemonic) ||
        (typeof target === 'object' && /^(lane|list)$/.test(target.kind) && mnemonic[0] !== 's'),
    };
  }

  override guessJumpTables(
    jumps: readonly Operation<Decoded>[],
    operations: ReadonlyMap<number, Operation<Decoded>>,
    tables: Map<Operation<Decoded>, JumpTable>,
    extent: Extent,
  ): void {
    guessJumpTables(jumps, operations, tables, extent, this);
  }
}

function effectOf(flow: Flow, mnemonic: string): InstructionFacts['effect'] {
  if (flow === Flow.Call) return 'call';
  if (flow === Flow.Return) return 'return';
  if (COPIES.test(mnemonic)) return 'copy';
  return /^(and|orr|bfi|bfxil|[su]xt[bh]|[su]bfx)$/.test(mnemonic) ? 'mask' : 'other';
}
