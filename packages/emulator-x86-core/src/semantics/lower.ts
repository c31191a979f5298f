import { Operation } from '@callframe/emulator-core/tree';
import { type DecodedInstruction, Mnemonic, sseMnemonic } from '@callframe/isa-x86';
import type { X86Processor } from '../processor/processor.ts';
import { checkAlignment } from './alignment.ts';
import { arithmetic } from './arithmetic.ts';
import { bitFields } from './bit-fields.ts';
import { bits } from './bits.ts';
import { Builder, type Semantics, type SemanticsTable } from './builder.ts';
import { control, jumpIf } from './control.ts';
import { decimal } from './decimal.ts';
import { moveIf, moves, setIf } from './moves.ts';
import { savedState } from './saved-state.ts';
import { strings } from './strings.ts';
import { system } from './system.ts';
import { vectorCryptography } from './vector/cryptography.ts';
import { vectorFloats } from './vector/floats.ts';
import { vectorFused } from './vector/fused.ts';
import { vectorIntegers } from './vector/integers.ts';
import { laterFloats } from './vector/later-floats.ts';
import { vectorMasked } from './vector/masked.ts';
import { vectorMoves } from './vector/moves.ts';
import { vectorShuffles } from './vector/shuffles.ts';
import { vectorText } from './vector/text.ts';
import { x87 } from './x87/unit.ts';

const tables: readonly SemanticsTable[] = [
  moves,
  arithmetic,
  bits,
  bitFields,
  decimal,
  control,
  strings,
  system,
  vectorMoves,
  vectorIntegers,
  vectorFloats,
  vectorShuffles,
  vectorMasked,
  vectorText,
  vectorCryptography,
  laterFloats,
  vectorFused,
  savedState,
  x87,
];

const byMnemonic = new Map<Mnemonic, Semantics | undefined>();

function findSemantics(mnemonic: Mnemonic): Semantics | undefined {
  if (mnemonic >= Mnemonic.Jo && mnemonic <= Mnemonic.Jg) return jumpIf;
  if (mnemonic >= Mnemonic.Seto && mnemonic <= Mnemonic.Setg) return setIf;
  if (mnemonic >= Mnemonic.Cmovo && mnemonic <= Mnemonic.Cmovg) return moveIf;
  const name = Mnemonic[sseMnemonic(mnemonic) ?? mnemonic] as keyof typeof Mnemonic;
  return tables.find((table) => name in table)?.[name];
}

/** The meaning of an instruction, if this processor has it. */
export function lower(
  cpu: X86Processor,
  instruction: DecodedInstruction,
  address: number,
): Operation<DecodedInstruction> | undefined {
  const { mnemonic, operands, length } = instruction;
  if (!byMnemonic.has(mnemonic)) byMnemonic.set(mnemonic, findSemantics(mnemonic));
  const semantics = byMnemonic.get(mnemonic);
  if (!semantics) return undefined;
  const operation = new Operation(address, length, instruction);
  const build = new Builder(cpu, operation);
  if (cpu.needs.alignmentChecks) checkAlignment(build);
  semantics(build, ...operands);
  return operation;
}
