import { type DecodedInstruction, Mnemonic, type Mode } from '@callframe/isa-x86';
import { Operation } from '../tree/operation.ts';
import { arithmetic } from './arithmetic.ts';
import { bits } from './bits.ts';
import { Builder, type Semantics, type SemanticsTable } from './builder.ts';
import { control, jumpIf } from './control.ts';
import { moveIf, moves, setIf } from './moves.ts';
import { vectorFloats } from './sse/floats.ts';
import { vectorIntegers } from './sse/integers.ts';
import { vectorMoves } from './sse/moves.ts';
import { strings } from './strings.ts';
import { system } from './system.ts';
import { x87Arithmetic } from './x87/arithmetic.ts';
import { x87Environment } from './x87/environment.ts';
import { x87Moves } from './x87/moves.ts';

const tables: readonly SemanticsTable[] = [
  moves,
  arithmetic,
  bits,
  control,
  strings,
  system,
  vectorMoves,
  vectorIntegers,
  vectorFloats,
  x87Moves,
  x87Arithmetic,
  x87Environment,
];

const byMnemonic = new Map<Mnemonic, Semantics | undefined>();

function findSemantics(mnemonic: Mnemonic): Semantics | undefined {
  if (mnemonic >= Mnemonic.Jo && mnemonic <= Mnemonic.Jg) return jumpIf;
  if (mnemonic >= Mnemonic.Seto && mnemonic <= Mnemonic.Setg) return setIf;
  if (mnemonic >= Mnemonic.Cmovo && mnemonic <= Mnemonic.Cmovg) return moveIf;
  const name = Mnemonic[mnemonic] as keyof typeof Mnemonic;
  return tables.find((table) => name in table)?.[name];
}

/** The meaning of an instruction, if this processor has it. */
export function lower(instruction: DecodedInstruction, address: number, mode: Mode): Operation | undefined {
  const { mnemonic, operands } = instruction;
  if (!byMnemonic.has(mnemonic)) byMnemonic.set(mnemonic, findSemantics(mnemonic));
  const semantics = byMnemonic.get(mnemonic);
  if (!semantics) return undefined;
  const operation = new Operation(address, instruction);
  semantics(new Builder(operation, mode), ...operands);
  return operation;
}
