import type { Operand } from '@callframe/isa-aarch64';
import { atomics } from './atomics.ts';
import { isGeneral, type Semantics, type SemanticsTable } from './builder.ts';
import { control } from './control.ts';
import { floatArithmetic } from './float/arithmetic.ts';
import { floatConversions } from './float/conversions.ts';
import { floatEstimates } from './float/estimates.ts';
import { integers } from './integers.ts';
import { loadsAndStores } from './memory.ts';
import { vectorIntegers } from './vector/integers.ts';
import { vectorMoves } from './vector/moves.ts';
import { saturating } from './vector/saturating.ts';
import { structures } from './vector/structures.ts';

function byMnemonic(...tables: SemanticsTable[]): Map<string, Semantics> {
  const entries = tables.flatMap((table) => Object.entries(table));
  return new Map(entries.flatMap(([names, semantics]) => names.split(' ').map((name) => [name, semantics] as const)));
}

let scalars: Map<string, Semantics> | undefined;
let vectors: Map<string, Semantics> | undefined;

/** The meaning of an instruction that the decoder knows. */
export function semanticsOf(mnemonic: string, first: Operand | undefined): Semantics {
  scalars ??= byMnemonic(integers(), control(), loadsAndStores(), atomics());
  const scalar = scalars.get(mnemonic);
  if (scalar && isGeneral(first)) return scalar;
  vectors ??= byMnemonic(
    vectorIntegers(),
    vectorMoves(),
    saturating(),
    structures(),
    floatArithmetic(),
    floatConversions(),
    floatEstimates(),
  );
  // Some mnemonics, such as `add`, name both kinds. A `2` at the end only says which half, as the operands do.
  return (vectors.get(mnemonic) ?? scalar ?? vectors.get(mnemonic.slice(0, -1))) as Semantics;
}
