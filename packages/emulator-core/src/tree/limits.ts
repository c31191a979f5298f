import { Table } from '../memory/layout.ts';
import { type Expression, I32, loadRaw } from './expression.ts';
import { aboveOrEqual, and, convert, shiftRight } from './integers.ts';

/** Whether the last byte of an access of at most a page lies past the limit of the page in which the first lies. */
export function isPastLimit(first: Expression, last: Expression, write: boolean): Expression {
  const entry = and(shiftRight(convert(first, I32), 10), ~3);
  const table = write ? Table.WriteLimits : Table.ReadLimits;
  return aboveOrEqual(last, loadRaw(first.type === I32 ? 'i32.load' : 'i64.load32_u', table, entry));
}
