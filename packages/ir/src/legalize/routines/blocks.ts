// Copies and fills of any size. The C library's functions are preferred, as they are tuned and already paid for.
import type { Value } from '../../model/block.ts';
import { bitsOf, integerType, signatureOf, Type } from '../../model/types.ts';
import { bit, type Formulas } from '../formulas.ts';
import { type Routine, routineName } from './routines.ts';

export function callCopy(caller: Formulas, ...values: [to: Value, from: Value, size: Value]): void {
  if (callStandard(caller, 'memcpy', values)) return;
  caller.routines.call(caller, routineName('copy'), Type.Void, values, (routine, to, from, size) => {
    const { builder } = routine;
    storeEach(routine, to, size, (type, offset) => builder.load(type, builder.offset(from, offset)));
    return undefined;
  });
}

export function callFill(caller: Formulas, address: Value, unit: Value, count: Value): void {
  const { layout, word } = caller.support;
  const values = [address, caller.unsigned(unit, layout.c.int), count];
  if (callStandard(caller, 'memset', values)) return;
  caller.routines.call(caller, routineName('fill'), Type.Void, values, (routine, to, value, size) => {
    const repeated = routine.mul(routine.unsigned(value, word), (bit(bitsOf(word)) - 1n) / (bit(layout.unitBits) - 1n));
    storeEach(routine, to, size, (type) => routine.unsigned(repeated, type));
    return undefined;
  });
}

function callStandard({ builder, routines, fn, typeOf }: Formulas, name: string, values: Value[]): boolean {
  if (!routines.offers(name, signatureOf(values.map(typeOf), Type.Ptr), fn)) return false;
  builder.call(name, values);
  return true;
}

/** Covers the block with words, and what is left with units. */
function storeEach(routine: Routine, to: Value, size: Value, content: (type: Type, offset: Value) => Value): void {
  const { builder, support, like, add, and, ne } = routine;
  const { unitBits } = support.layout;
  const offset = builder.variable(like(size, 0));
  for (const type of new Set([support.word, integerType(unitBits)])) {
    const step = BigInt(bitsOf(type) / unitBits);
    const end = and(size, -step);
    builder.while(
      () => ne(offset.get(), end),
      () => {
        builder.store(builder.offset(to, offset.get()), content(type, offset.get()));
        offset.set(add(offset.get(), step));
      },
    );
  }
}
