// Operands that are words: conditions, barriers, system registers and the like.

import { immediate } from '@callframe/object';
import { CONDITIONS, conditionCode } from '../../instructions/instruction.ts';
import { bitsAt, constantOf, type Field, type FieldMakers, field, maskAt } from './field.ts';

/** Names in the order of their codes, where `-` marks a code without one. Such a code may be written as a number. */
function named(position: number, width: number, list: string, takesNumbers: boolean = false): Field {
  const names = list.split(' ').map((name) => (name === '-' ? undefined : name));
  return field(
    maskAt(position, width),
    (operand) => {
      const code = typeof operand === 'string' ? names.indexOf(operand) : takesNumbers ? constantOf(operand) : -1;
      return code >= 0 && code < 2 ** width ? code << position : undefined;
    },
    (word) => {
      const code = bitsAt(word, position, width);
      return names[code] ?? (takesNumbers ? immediate(code) : undefined);
    },
  );
}

/** An alias such as `cset` names the opposite of the condition that it holds, and "always" has no opposite. */
function condition(isOpposite: boolean): Field {
  const limit = isOpposite ? 14 : 16;
  return field(
    maskAt(12, 4),
    (operand) => {
      const code = typeof operand === 'string' ? conditionCode(operand) : -1;
      return code >= 0 && code < limit ? (code ^ Number(isOpposite)) << 12 : undefined;
    },
    (word) => (bitsAt(word, 12, 4) < limit ? CONDITIONS[bitsAt(word, 12, 4) ^ Number(isOpposite)] : undefined),
  );
}

/** The system registers that a program can use, with their numbers op0, op1, CRn, CRm and op2. */
const SYSTEM_REGISTERS: Readonly<Record<string, string>> = {
  nzcv: 's3_3_c4_c2_0',
  fpcr: 's3_3_c4_c4_0',
  fpsr: 's3_3_c4_c4_1',
  tpidr_el0: 's3_3_c13_c0_2',
  tpidrro_el0: 's3_3_c13_c0_3',
  ctr_el0: 's3_3_c0_c0_1',
  dczid_el0: 's3_3_c0_c0_7',
  cntfrq_el0: 's3_3_c14_c0_0',
  cntpct_el0: 's3_3_c14_c0_1',
  cntvct_el0: 's3_3_c14_c0_2',
  midr_el1: 's3_0_c0_c0_0',
  mpidr_el1: 's3_0_c0_c0_5',
  revidr_el1: 's3_0_c0_c0_6',
  id_aa64pfr0_el1: 's3_0_c0_c4_0',
  id_aa64pfr1_el1: 's3_0_c0_c4_1',
  id_aa64isar0_el1: 's3_0_c0_c6_0',
  id_aa64isar1_el1: 's3_0_c0_c6_1',
};

function systemRegister(): Field {
  const names = new Map(Object.entries(SYSTEM_REGISTERS).map(([name, numbers]) => [numbers, name]));
  return field(
    maskAt(5, 15),
    (operand) => {
      if (typeof operand !== 'string') return undefined;
      const match = /^s([23])_([0-7])_c(\d|1[0-5])_c(\d|1[0-5])_([0-7])$/.exec(SYSTEM_REGISTERS[operand] ?? operand);
      if (!match) return undefined;
      const [op0, op1, n, m, op2] = match.slice(1).map(Number);
      return ((op0 - 2) << 19) | (op1 << 16) | (n << 12) | (m << 8) | (op2 << 5);
    },
    (word) => {
      const at = (position: number, width: number): number => bitsAt(word, position, width);
      const numbers = `s${at(19, 2)}_${at(16, 3)}_c${at(12, 4)}_c${at(8, 4)}_${at(5, 3)}`;
      return names.get(numbers) ?? numbers;
    },
  );
}

const PREFETCHES = ['pld', 'pli', 'pst']
  .map((use) => `${[1, 2, 3].map((level) => `${use}l${level}keep ${use}l${level}strm`).join(' ')} - -`)
  .join(' ');

export const nameFields = (): FieldMakers => [
  [/^(!?)cond$/, (_, not) => condition(not !== '')],
  [/^barrier$/, () => named(8, 4, '- oshld oshst osh - nshld nshst nsh - ishld ishst ish - ld st sy', true)],
  [/^sy$/, () => named(8, 4, `${'- '.repeat(15)}sy`)],
  [/^prefetch$/, () => named(0, 5, PREFETCHES, true)],
  [/^target$/, () => named(6, 2, '- c j jc')],
  [/^dcache$/, () => named(8, 4, '- - - - zva - - - - - cvac cvau - - civac')],
  [/^icache$/, () => named(8, 4, '- - - - - ivau')],
  [/^system$/, systemRegister],
];
