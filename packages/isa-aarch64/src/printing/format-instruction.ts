import { type Fixup, formatValue } from '@callframe/object';
import type { Instruction, Memory, Operand } from '../instructions/instruction.ts';
import {
  type Register,
  register,
  registerName,
  registerNumber,
  registerView,
  viewName,
} from '../instructions/register.ts';

function formatAddress(value: number | bigint, fixup: Fixup): string {
  const text = formatValue(value, { symbol: fixup.symbol, minus: fixup.minus });
  return fixup.modifier ? `:${fixup.modifier}:${text}` : text;
}

function formatConstant(value: number | bigint, fixup: Fixup | undefined): string {
  return fixup ? formatAddress(value, fixup) : `#${formatValue(value, undefined)}`;
}

function formatMemory({ base, value, fixup, index, shift, indexing }: Memory): string {
  const start = `[${registerName(base)}`;
  const offset = index === undefined ? formatConstant(value, fixup) : registerName(index);
  if (indexing === 'post') return `${start}], ${offset}`;
  if (indexing === 'pre') return `${start}, ${offset}]!`;
  if (shift) return `${start}, ${offset}, ${formatOperand(shift)}]`;
  return offset === '#0' ? `${start}]` : `${start}, ${offset}]`;
}

/** A vector register with the size of a lane, as in `v1.s`. */
function laneName(scalar: Register): string {
  return `v${registerNumber(scalar)}.${viewName(registerView(scalar))}`;
}

/** An operand in the syntax of GNU as. */
export function formatOperand(operand: Operand): string {
  if (typeof operand === 'number') return registerName(operand);
  if (typeof operand === 'string') return operand;
  switch (operand.kind) {
    case 'immediate':
      return formatConstant(operand.value, operand.fixup);
    case 'memory':
      return formatMemory(operand);
    case 'shift':
      return operand.amount === undefined ? operand.operator : `${operand.operator} #${operand.amount}`;
    case 'lane':
      return `${laneName(operand.register)}[${operand.index}]`;
    case 'list': {
      const { first, count, index } = operand;
      const members = Array.from({ length: count }, (_, step) =>
        register(registerView(first), (registerNumber(first) + step) % 32),
      );
      return index === undefined
        ? `{${members.map(registerName).join(', ')}}`
        : `{${members.map(laneName).join(', ')}}[${index}]`;
    }
    case 'float':
      return `#${Number.isInteger(operand.value) ? operand.value.toFixed(1) : operand.value}`;
    case 'literal':
      return `=${formatValue(operand.value.value, operand.value.fixup)}`;
  }
}

/** An instruction in the syntax of GNU as. */
export function formatInstruction({ mnemonic, operands }: Instruction): string {
  return operands.length === 0 ? mnemonic : `${mnemonic} ${operands.map(formatOperand).join(', ')}`;
}
